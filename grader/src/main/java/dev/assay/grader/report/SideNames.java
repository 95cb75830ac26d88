package dev.assay.grader.report;

import dev.assay.grader.model.Results;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Gives the sides of a timing report the names that the user chose. */
public final class SideNames {
    private SideNames() {}

    /** The names for which these results have no side. */
    public static List<String> surplus(Results results, List<String> names) {
        return names.stream().skip(sides(results).size()).toList();
    }

    private static Set<String> sides(Results results) {
        Set<String> sides = new LinkedHashSet<>();
        results.comparisons().forEach(one -> sides.add(one.baseline()));
        results.comparisons().forEach(one -> sides.add(one.candidate()));
        if (sides.isEmpty()) {
            results.measurements().forEach(one -> sides.add(one.program()));
        }
        return sides;
    }

    /**
     * The names go to the baseline and then to each candidate; where nothing was compared, to the programs. A side whose
     * own name was given to another gets a number, so that the two stay apart.
     */
    public static Results rename(Results results, List<String> names) {
        Map<String, String> renamed = new HashMap<>();
        for (String side : sides(results)) {
            String given = renamed.size() < names.size() ? names.get(renamed.size()) : side;
            String unique = given;
            for (int n = 2; renamed.containsValue(unique); n++) {
                unique = given + " (" + n + ")";
            }
            renamed.put(side, unique);
        }
        UnaryOperator<String> name = side -> renamed.getOrDefault(side, side);
        return results.with()
                .comparisons(results.comparisons().stream()
                        .map(one ->
                                one.withBaseline(name.apply(one.baseline())).withCandidate(name.apply(one.candidate())))
                        .toList())
                .measurements(results.measurements().stream()
                        .map(one -> one.withProgram(name.apply(one.program())))
                        .toList())
                .build();
    }
}
