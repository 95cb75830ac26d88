package dev.assay.grader.report.view;

import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import java.util.ArrayList;
import java.util.List;

/** Sums a run up in a line. It holds no text of the user's. */
final class Headline {
    private Headline() {}

    static String of(ReportModel model) {
        Results results = model.results();
        List<SolutionView> solutions = model.solutions();
        long failed = solutions.stream().filter(SolutionView::fails).count();
        List<String> parts = new ArrayList<>();
        if (failed > 0) {
            parts.add(
                    solutions.size() == 1
                            ? alone(solutions.get(0))
                            : Numbers.number(failed) + " of " + Numbers.count(solutions.size(), "solution")
                                    + " failed");
        }
        addCount(parts, model.findings(Finding.Severity.ERROR).size(), "error");
        boolean sound = parts.isEmpty();
        if (!results.comparisons().isEmpty()) {
            addComparisons(parts, model);
        } else if (!results.measurements().isEmpty()) {
            long names = results.measurements().stream()
                    .map(Measurement::name)
                    .distinct()
                    .count();
            parts.add(Numbers.count(names, "benchmark") + " measured");
        } else if (sound && results.complete() && ExitCode.of(results) != ExitCode.OK) {
            parts.add("strict check failed");
        } else if (sound && results.complete()) {
            parts.add(allWell(model, solutions.size()));
        }
        addCount(parts, model.worsenedTrends().size(), "worsened trend");
        addCount(parts, model.findings(Finding.Severity.WARNING).size(), "warning");
        String line = String.join(", ", parts);
        if (!results.complete()) {
            return line.isEmpty() ? "Incomplete run" : "Incomplete run: " + line;
        }
        return Character.toUpperCase(line.charAt(0)) + line.substring(1);
    }

    /** With one solution, its cases are the news. */
    private static String alone(SolutionView solution) {
        long failed = solution.results().stream()
                .filter(result -> result.verdict().isFailure())
                .count();
        if (solution.verdict() == Verdict.CE) {
            return "the solution did not build";
        }
        if (failed == 0) {
            return solution.verdict() == Verdict.SKIPPED ? "the solution was not run in full" : "the solution failed";
        }
        return Numbers.number(failed) + " of " + Numbers.count(solution.cases(), "case") + " failed";
    }

    private static String allWell(ReportModel model, int solutions) {
        if (model.results().kind() == RunKind.VALIDATE) {
            return "no errors in " + Numbers.count(model.suites().size(), "suite");
        }
        int cases = model.results().results().size();
        if (solutions == 1) {
            return cases == 1 ? "the case passed" : "all " + Numbers.count(cases, "case") + " passed";
        }
        return solutions == 0 ? "nothing was run" : "all " + Numbers.count(solutions, "solution") + " passed";
    }

    /** The inconclusive ones are counted even when there are none: silence about them would read as a clean bill. */
    private static void addComparisons(List<String> parts, ReportModel model) {
        int regressions = model.comparisons(Status.REGRESSION).size();
        String none =
                ComparisonCounts.comparesNothing(model.comparisons()) ? "nothing was compared" : "no regression found";
        parts.add(regressions == 0 ? none : Numbers.count(regressions, "regression"));
        int missing = model.comparisons(Status.MISSING).size();
        if (missing > 0) {
            parts.add(missing + " missing");
        }
        addCount(parts, model.comparisons(Status.IMPROVEMENT).size(), "improvement");
        parts.add(model.comparisons(Status.INCONCLUSIVE).size() + " inconclusive");
    }

    static String scope(ReportModel model) {
        Results results = model.results();
        List<String> parts = new ArrayList<>();
        if (results.shard() != null) {
            parts.add("shard " + results.shard().index() + " of "
                    + results.shard().count());
        }
        addCount(parts, model.suites().size(), "suite");
        addCount(parts, model.suites().stream().mapToInt(s -> s.cases().size()).sum(), "case");
        long examples = results.solutions().stream()
                .filter(one -> one.expectation() != null)
                .count();
        if (examples > 0) {
            long met = results.solutions().stream()
                    .filter(one -> Boolean.TRUE.equals(one.asExpected()))
                    .count();
            parts.add(met + " of " + Numbers.count(examples, "example solution") + " as expected");
        } else if (!results.results().isEmpty()) {
            long passed = results.results().stream()
                    .filter(result -> result.verdict() == Verdict.AC)
                    .count();
            parts.add(Numbers.number(passed) + " of "
                    + Numbers.count(results.results().size(), "result") + " accepted");
        }
        addCount(parts, ComparisonCounts.distinct(results.comparisons()).size(), "comparison");
        for (Status status : List.of(Status.UNCHANGED, Status.NEW)) {
            int count = model.comparisons(status).size();
            if (count > 0) {
                parts.add(count + " " + status.label());
            }
        }
        addCount(parts, model.history().size(), "earlier run");
        return String.join(" · ", parts);
    }

    private static void addCount(List<String> parts, int count, String noun) {
        if (count > 0) {
            parts.add(Numbers.count(count, noun));
        }
    }
}
