package dev.assay.grader.report.digest;

import dev.assay.grader.results.Comparison.Status;
import dev.assay.grader.results.ExitCode;
import dev.assay.grader.results.Finding;
import dev.assay.grader.results.Measurement;
import dev.assay.grader.results.Results;
import dev.assay.grader.results.Tally;
import dev.assay.grader.results.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Sums a run up in a line. It holds no text of the user's. */
final class Headline {
    private Headline() {}

    static String of(Overview overview) {
        Results results = overview.results();
        List<Row> rows = overview.rows();
        long failed = rows.stream().filter(Row::fails).count();
        List<String> parts = new ArrayList<>();
        if (failed > 0) {
            parts.add(
                    rows.size() == 1
                            ? alone(rows.get(0))
                            : Figures.number(failed) + " of " + Figures.count(rows.size(), "solution") + " failed");
        }
        addCount(parts, overview.findings(Finding.Severity.ERROR).size(), "error");
        boolean sound = parts.isEmpty();
        if (!results.comparisons().isEmpty()) {
            addComparisons(parts, overview);
        } else if (!results.measurements().isEmpty()) {
            long names = results.measurements().stream()
                    .map(Measurement::name)
                    .distinct()
                    .count();
            parts.add(Figures.count(names, "benchmark") + " measured");
        } else if (sound && results.complete() && ExitCode.of(results) != ExitCode.OK) {
            parts.add("strict check failed");
        } else if (sound && results.complete()) {
            parts.add(allWell(overview, rows.size()));
        }
        addCount(parts, overview.worsened().size(), "worsened trend");
        addCount(parts, overview.findings(Finding.Severity.WARNING).size(), "warning");
        String line = String.join(", ", parts);
        if (!results.complete()) {
            return line.isEmpty() ? "Incomplete run" : "Incomplete run: " + line;
        }
        return Character.toUpperCase(line.charAt(0)) + line.substring(1);
    }

    /** With one solution, its cases are the news. */
    private static String alone(Row row) {
        long failed = row.results().stream()
                .filter(result -> result.verdict().isFailure())
                .count();
        if (row.verdict() == Verdict.CE) {
            return "the solution did not build";
        }
        if (failed == 0) {
            return row.verdict() == Verdict.SKIPPED ? "the solution was not run in full" : "the solution failed";
        }
        return Figures.number(failed) + " of " + Figures.count(row.cases(), "case") + " failed";
    }

    private static String allWell(Overview overview, int solutions) {
        if (overview.results().command().equals("validate")) {
            return "no errors in " + Figures.count(overview.sheets().size(), "suite");
        }
        int cases = overview.results().results().size();
        if (solutions == 1) {
            return cases == 1 ? "the case passed" : "all " + Figures.count(cases, "case") + " passed";
        }
        return solutions == 0 ? "nothing was run" : "all " + Figures.count(solutions, "solution") + " passed";
    }

    /** The inconclusive ones are counted even when there are none: silence about them would read as a clean bill. */
    private static void addComparisons(List<String> parts, Overview overview) {
        int regressions = overview.comparisons(Status.REGRESSION).size();
        String none = Tally.comparesNothing(overview.comparisons()) ? "nothing was compared" : "no regression found";
        parts.add(regressions == 0 ? none : Figures.count(regressions, "regression"));
        int missing = overview.comparisons(Status.MISSING).size();
        if (missing > 0) {
            parts.add(missing + " missing");
        }
        addCount(parts, overview.comparisons(Status.IMPROVEMENT).size(), "improvement");
        parts.add(overview.comparisons(Status.INCONCLUSIVE).size() + " inconclusive");
    }

    static String scope(Overview overview) {
        Results results = overview.results();
        List<String> parts = new ArrayList<>();
        if (results.shard() != null) {
            parts.add("shard " + results.shard().index() + " of "
                    + results.shard().count());
        }
        addCount(parts, overview.sheets().size(), "suite");
        addCount(
                parts,
                overview.sheets().stream().mapToInt(s -> s.cases().size()).sum(),
                "case");
        long examples = results.solutions().stream()
                .filter(one -> one.expectation() != null)
                .count();
        if (examples > 0) {
            long met = results.solutions().stream()
                    .filter(one -> Boolean.TRUE.equals(one.asExpected()))
                    .count();
            parts.add(met + " of " + Figures.count(examples, "example solution") + " as expected");
        } else if (!results.results().isEmpty()) {
            long passed = results.results().stream()
                    .filter(result -> result.verdict() == Verdict.AC)
                    .count();
            parts.add(Figures.number(passed) + " of "
                    + Figures.count(results.results().size(), "result") + " accepted");
        }
        addCount(parts, Tally.distinct(results.comparisons()).size(), "comparison");
        for (Status status : List.of(Status.UNCHANGED, Status.NEW)) {
            int count = overview.comparisons(status).size();
            if (count > 0) {
                parts.add(count + " " + status.label());
            }
        }
        addCount(parts, overview.history().size(), "earlier run");
        return String.join(" · ", parts);
    }

    private static void addCount(List<String> parts, int count, String noun) {
        if (count > 0) {
            parts.add(Figures.count(count, noun));
        }
    }
}
