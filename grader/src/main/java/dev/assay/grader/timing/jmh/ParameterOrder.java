package dev.assay.grader.timing.jmh;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Puts first the few combinations of a method that hold every value of every parameter. One value often chooses the code
 * that is timed, and in JMH's order a budget would spend itself on the sizes of the first one.
 */
final class ParameterOrder {
    private ParameterOrder() {}

    /** @param benchmarks all of one method */
    static <B> List<B> spread(List<B> benchmarks, Function<B, Map<String, String>> parameters) {
        Set<B> ordered = new LinkedHashSet<>();
        Set<Map.Entry<String, String>> seen = new HashSet<>();
        for (int least = parameters.apply(benchmarks.get(0)).size(); least >= 0; least--) {
            for (B benchmark : benchmarks) {
                Set<Map.Entry<String, String>> values =
                        parameters.apply(benchmark).entrySet();
                if (values.stream().filter(value -> !seen.contains(value)).count() >= least) {
                    ordered.add(benchmark);
                    seen.addAll(values);
                }
            }
        }
        return List.copyOf(ordered);
    }

    /** How many of the first combinations it takes to hold every value. */
    static int holdingEveryValue(List<Map<String, String>> combinations) {
        Set<Map.Entry<String, String>> seen = new HashSet<>();
        int count = 1;
        for (int i = 0; i < combinations.size(); i++) {
            count = seen.addAll(combinations.get(i).entrySet()) ? i + 1 : count;
        }
        return count;
    }
}
