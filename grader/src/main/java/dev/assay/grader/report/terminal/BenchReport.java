package dev.assay.grader.report.terminal;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The results of benchmarks: failed runs, absolute figures, comparisons, what is still open, and one line that sums up. */
final class BenchReport {
    private static final int OPEN_SHOWN = 3;

    private BenchReport() {}

    static void print(Results results, Screen screen, boolean verbose) {
        Map<String, Map<String, List<CaseResult>>> rows = results.bySolution();
        Failures failures = new Failures(screen, verbose);
        for (SolutionResult solution : results.solutions()) {
            failures.print(
                    solution,
                    rows.getOrDefault(solution.suite(), Map.of()).getOrDefault(solution.solution(), List.of()));
            if (solution.verdict() == Verdict.SKIPPED && solution.message() != null) {
                screen.print(Line.of(Style.RED, "✗ ")
                        .add(Style.BOLD, solution.solution())
                        .add(" was skipped: " + solution.message()));
            }
        }
        boolean compared = !results.comparisons().isEmpty();
        // Without a suite or a command line of their own, as with JMH, the figures would only repeat the comparisons'.
        MeasurementTable.print(
                results.measurements().stream()
                        .filter(row -> verbose
                                || !compared
                                || row.suite() != null
                                || row.name().equals(row.program()))
                        .toList(),
                screen,
                compared && !verbose);
        Map<List<String>, List<Comparison>> groups = new LinkedHashMap<>();
        for (Comparison comparison : results.comparisons()) {
            groups.computeIfAbsent(
                            List.of(
                                    requireNonNullElse(comparison.suite(), ""),
                                    comparison.baseline(),
                                    comparison.candidate()),
                            key -> new ArrayList<>())
                    .add(comparison);
        }
        groups.values().forEach(group -> ComparisonTable.print(group, screen, verbose));
        printNotes(results, screen, verbose);
        screen.print(closingLine(results));
    }

    private static void printNotes(Results results, Screen screen, boolean verbose) {
        String schedule = results.environment().method().get("schedule");
        if (schedule != null) {
            screen.print(Line.of(Style.DIM, "Schedule: " + schedule + "."));
        }

        List<Comparison> open = ComparisonCounts.distinct(results.comparisons()).stream()
                .filter(row -> row.status() == Status.INCONCLUSIVE)
                .sorted(Comparator.comparing(row -> row.caseName() != null))
                .toList();
        int shown = verbose ? open.size() : Math.min(OPEN_SHOWN, open.size());
        for (Comparison comparison : open.subList(0, shown)) {
            screen.print(Line.of(Style.YELLOW, "? ")
                    .add(comparison.name() + ", " + Figures.metric(comparison.metric()) + ": "
                            + requireNonNullElse(comparison.note(), "more measurements would settle it")));
        }
        if (!open.isEmpty() && open.get(0).pairs() != null) {
            screen.print(Line.of(
                    Style.DIM,
                    "  " + (shown < open.size() ? "and " + (open.size() - shown) + " more; " : "")
                            + "raise --budget, --runs or --threshold to settle " + (open.size() == 1 ? "it" : "them")));
        }
        for (Finding finding : results.findings()) {
            if (finding.severity() == Finding.Severity.ERROR) {
                screen.print(finding);
            }
        }
    }

    private static Line closingLine(Results results) {
        Map<Status, Integer> counts = new EnumMap<>(Status.class);
        for (Comparison comparison : ComparisonCounts.distinct(results.comparisons())) {
            counts.merge(comparison.status(), 1, Integer::sum);
        }
        boolean blind = ComparisonCounts.comparesNothing(results.comparisons());
        List<Line> parts = new ArrayList<>();
        long failed = results.results().stream()
                .filter(row -> row.verdict().isFailure())
                .count();
        if (failed > 0) {
            parts.add(Line.of(Style.RED, Text.count(failed, "case") + " failed"));
        }
        if (counts.isEmpty()) {
            long timed = results.measurements().stream()
                    .filter(row -> row.suite() == null || row.caseName() != null)
                    .map(row -> List.of(row.name(), row.program()))
                    .distinct()
                    .count();
            parts.add(Line.of(Style.BOLD, Text.count(timed, "benchmark") + " timed"));
        } else if (!counts.containsKey(Status.REGRESSION) && failed == 0) {
            parts.add(Line.of(Style.BOLD, blind ? "Nothing was compared" : "No regression found"));
        }
        counts.forEach((status, count) -> parts.add(Line.of(
                status == Status.UNCHANGED ? Style.PLAIN : ComparisonTable.style(status),
                status == Status.REGRESSION || status == Status.IMPROVEMENT
                        ? Text.count(count, status.label())
                        : count + " " + status.label())));
        Line line = ExitCode.of(results) != ExitCode.OK
                ? Line.of(Style.RED, "✗ ")
                : blind || counts.containsKey(Status.INCONCLUSIVE)
                        ? Line.of(Style.YELLOW, "? ")
                        : Line.of(Style.GREEN, "✓ ");
        line.add(Style.BOLD, results.complete() ? "" : "Incomplete: ");
        for (int i = 0; i < parts.size(); i++) {
            line.add(i == 0 ? "" : ", ").add(parts.get(i));
        }
        Double elapsed = results.environment().elapsedSeconds();
        return line.add(Style.DIM, elapsed == null ? "" : " · " + Units.time(elapsed));
    }
}
