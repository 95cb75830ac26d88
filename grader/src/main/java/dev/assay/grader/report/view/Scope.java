package dev.assay.grader.report.view;

import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.List;

/** The line below the headline, which says how much the run covered. */
public final class Scope {
    private Scope() {}

    static String of(ReportModel model) {
        Results results = model.results();
        List<String> parts = new ArrayList<>();
        if (results.shard() != null) {
            parts.add("shard " + results.shard().index() + " of "
                    + results.shard().count());
        }
        if (results.bisection() != null) {
            parts.add(new BisectionView(results.bisection()).range());
        }
        addCount(parts, model.suites().size(), "suite");
        addCount(
                parts,
                model.suites().stream().mapToInt(suite -> suite.cases().size()).sum(),
                "case");
        long references = results.solutions().stream()
                .filter(one -> one.expectation() != null)
                .count();
        if (references > 0) {
            int met = model.suites().stream()
                    .mapToInt(SuiteView::solutionsAsExpected)
                    .sum();
            parts.add(met + " of " + Numbers.count(references, "reference solution") + " as expected");
        } else if (!results.results().isEmpty()) {
            long passed = results.results().stream()
                    .filter(result -> result.verdict() == Verdict.AC)
                    .count();
            parts.add(Numbers.number(passed) + " of "
                    + Numbers.count(results.results().size(), "result") + " accepted");
        }
        addCount(parts, ComparisonCounts.distinct(results.comparisons()).size(), "comparison");
        parts.addAll(otherComparisons(model));
        addCount(parts, model.history().size(), "earlier run");
        return String.join(" · ", parts);
    }

    /** Counts of the comparisons that the headline leaves out, such as {@code 3 unchanged}. */
    public static List<String> otherComparisons(ReportModel model) {
        List<String> parts = new ArrayList<>();
        for (Status status : List.of(Status.UNCHANGED, Status.NEW)) {
            int count = model.comparisons(status).size();
            if (count > 0) {
                parts.add(count + " " + status.label());
            }
        }
        return parts;
    }

    private static void addCount(List<String> parts, int count, String noun) {
        if (count > 0) {
            parts.add(Numbers.count(count, noun));
        }
    }
}
