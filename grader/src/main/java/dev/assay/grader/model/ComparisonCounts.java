package dev.assay.grader.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a summary of comparisons counts. */
public final class ComparisonCounts {
    private ComparisonCounts() {}

    /** The comparisons in their order, less each total that only repeats its suite's one case. */
    public static List<Comparison> distinct(List<Comparison> comparisons) {
        Map<List<String>, List<Comparison>> cases = new HashMap<>();
        for (Comparison comparison : comparisons) {
            if (comparison.caseName() != null) {
                cases.computeIfAbsent(suitePair(comparison), unused -> new ArrayList<>())
                        .add(comparison);
            }
        }
        return comparisons.stream()
                .filter(one -> one.caseName() != null || !repeats(one, cases.getOrDefault(suitePair(one), List.of())))
                .toList();
    }

    private static List<String> suitePair(Comparison comparison) {
        return List.of(Objects.toString(comparison.suite(), ""), comparison.candidate(), comparison.metric());
    }

    /** A total with another old value holds ignored cases too. */
    private static boolean repeats(Comparison total, List<Comparison> cases) {
        return cases.size() == 1
                && cases.get(0).status() == total.status()
                && Objects.equals(cases.get(0).oldValue(), total.oldValue());
    }

    /** Whether there are comparisons, and each lacks a side, so that no slowdown could have shown. */
    public static boolean comparesNothing(List<Comparison> comparisons) {
        return !comparisons.isEmpty()
                && comparisons.stream()
                        .allMatch(one -> !one.isSameCode() && (one.oldValue() == null || one.newValue() == null));
    }
}
