package dev.assay.grader.report.view;

import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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
        List<SolutionResult> references = results.solutions().stream()
                .filter(one -> one.expectation() != null)
                .toList();
        if (!references.isEmpty()) {
            parts.add(asExpected(
                    references.stream().map(SolutionResult::asExpected).toList(), "reference solution"));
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

    /**
     * Such as {@code 3 of 4 solutions as expected, 2 not checked}.
     *
     * @param outcomes the {@link SolutionResult#asExpected} of each solution
     */
    static String asExpected(List<@Nullable Boolean> outcomes, String noun) {
        long checked = outcomes.stream().filter(Objects::nonNull).count();
        long unchecked = outcomes.size() - checked;
        if (checked == 0) {
            return Numbers.count(unchecked, noun) + " not checked";
        }
        return outcomes.stream().filter(Boolean.TRUE::equals).count() + " of " + Numbers.count(checked, noun)
                + " as expected" + (unchecked == 0 ? "" : ", " + unchecked + " not checked");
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
