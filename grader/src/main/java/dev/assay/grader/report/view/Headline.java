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

    static String of(ReportModel reportModel) {
        Results results = reportModel.results();
        List<SolutionView> rows = reportModel.rows();
        long failed = rows.stream().filter(SolutionView::fails).count();
        List<String> parts = new ArrayList<>();
        if (failed > 0) {
            parts.add(
                    rows.size() == 1
                            ? alone(rows.get(0))
                            : Numbers.number(failed) + " of " + Numbers.count(rows.size(), "solution") + " failed");
        }
        addCount(parts, reportModel.findings(Finding.Severity.ERROR).size(), "error");
        boolean sound = parts.isEmpty();
        if (!results.comparisons().isEmpty()) {
            addComparisons(parts, reportModel);
        } else if (!results.measurements().isEmpty()) {
            long names = results.measurements().stream()
                    .map(Measurement::name)
                    .distinct()
                    .count();
            parts.add(Numbers.count(names, "benchmark") + " measured");
        } else if (sound && results.complete() && ExitCode.of(results) != ExitCode.OK) {
            parts.add("strict check failed");
        } else if (sound && results.complete()) {
            parts.add(allWell(reportModel, rows.size()));
        }
        addCount(parts, reportModel.worsened().size(), "worsened trend");
        addCount(parts, reportModel.findings(Finding.Severity.WARNING).size(), "warning");
        String line = String.join(", ", parts);
        if (!results.complete()) {
            return line.isEmpty() ? "Incomplete run" : "Incomplete run: " + line;
        }
        return Character.toUpperCase(line.charAt(0)) + line.substring(1);
    }

    /** With one solution, its cases are the news. */
    private static String alone(SolutionView row) {
        long failed = row.results().stream()
                .filter(result -> result.verdict().isFailure())
                .count();
        if (row.verdict() == Verdict.CE) {
            return "the solution did not build";
        }
        if (failed == 0) {
            return row.verdict() == Verdict.SKIPPED ? "the solution was not run in full" : "the solution failed";
        }
        return Numbers.number(failed) + " of " + Numbers.count(row.cases(), "case") + " failed";
    }

    private static String allWell(ReportModel reportModel, int solutions) {
        if (reportModel.results().kind() == RunKind.VALIDATE) {
            return "no errors in " + Numbers.count(reportModel.suiteViews().size(), "suite");
        }
        int cases = reportModel.results().results().size();
        if (solutions == 1) {
            return cases == 1 ? "the case passed" : "all " + Numbers.count(cases, "case") + " passed";
        }
        return solutions == 0 ? "nothing was run" : "all " + Numbers.count(solutions, "solution") + " passed";
    }

    /** The inconclusive ones are counted even when there are none: silence about them would read as a clean bill. */
    private static void addComparisons(List<String> parts, ReportModel reportModel) {
        int regressions = reportModel.comparisons(Status.REGRESSION).size();
        String none = ComparisonCounts.comparesNothing(reportModel.comparisons())
                ? "nothing was compared"
                : "no regression found";
        parts.add(regressions == 0 ? none : Numbers.count(regressions, "regression"));
        int missing = reportModel.comparisons(Status.MISSING).size();
        if (missing > 0) {
            parts.add(missing + " missing");
        }
        addCount(parts, reportModel.comparisons(Status.IMPROVEMENT).size(), "improvement");
        parts.add(reportModel.comparisons(Status.INCONCLUSIVE).size() + " inconclusive");
    }

    static String scope(ReportModel reportModel) {
        Results results = reportModel.results();
        List<String> parts = new ArrayList<>();
        if (results.shard() != null) {
            parts.add("shard " + results.shard().index() + " of "
                    + results.shard().count());
        }
        addCount(parts, reportModel.suiteViews().size(), "suite");
        addCount(
                parts,
                reportModel.suiteViews().stream()
                        .mapToInt(s -> s.cases().size())
                        .sum(),
                "case");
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
            int count = reportModel.comparisons(status).size();
            if (count > 0) {
                parts.add(count + " " + status.label());
            }
        }
        addCount(parts, reportModel.history().size(), "earlier run");
        return String.join(" · ", parts);
    }

    private static void addCount(List<String> parts, int count, String noun) {
        if (count > 0) {
            parts.add(Numbers.count(count, noun));
        }
    }
}
