package dev.assay.grader.report.terminal;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.sections.CauseSection;
import dev.assay.grader.report.sections.ComparisonTable;
import dev.assay.grader.report.sections.GroupSection;
import dev.assay.grader.report.sections.MeasurementTable;
import dev.assay.grader.report.sections.TimingSummary;
import dev.assay.grader.report.view.BenchmarkGroup;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.Scope;
import dev.assay.grader.report.view.SolutionView;
import java.util.Comparator;
import java.util.List;

/** The results of benchmarks: failed runs, measurements, comparisons, advice on inconclusive ones, and the headline. */
final class BenchSection extends TerminalSection {
    private static final int MAX_INCONCLUSIVE_NOTES = 3;

    BenchSection(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    @Override
    void print(ReportModel model) {
        printBody(model);
        Line details = new Line();
        Scope.otherComparisons(model).forEach(count -> details.add(", " + count));
        printHeadline(model, details);
    }

    /** Everything except the headline. */
    void printBody(ReportModel model) {
        Results results = model.results();
        if (ComparisonCounts.comparesNothing(results.comparisons())) {
            screen.print(Line.of(Style.YELLOW, "Nothing was compared: no benchmark ran on both sides."));
            screen.blank();
        }
        printFailures(model);
        boolean compared = !results.comparisons().isEmpty();
        // JMH's measurements would only repeat the values in the comparisons, so they need --verbose.
        List<BenchmarkGroup> groups = GroupSection.shown(model, false);
        GroupSection.write(groups, out);
        MeasurementTable.write(
                (groups.isEmpty() ? results.measurements() : model.groups().rest())
                        .stream()
                                .filter(one -> verbose
                                        || !compared
                                        || one.suite() != null
                                        || one.name().equals(one.program()))
                                .toList(),
                model.shortNames(),
                out,
                compared && !verbose);
        ComparisonTable.writeBySides(model, out);
        CauseSection.write(model, out);
        TimingSummary.writeMethod(model, out);
        printNotes(model);
        TimingSummary.writeAnswer(model, out);
        printErrors(model);
    }

    private void printFailures(ReportModel model) {
        FailureDetails failures = new FailureDetails(screen, verbose);
        for (SolutionView solution : model.solutions()) {
            failures.print(solution);
            if (solution.verdict() == Verdict.SKIPPED && solution.message() != null) {
                screen.print(Line.of(Style.RED, "✗ ")
                        .add(Style.BOLD, solution.name())
                        .add(" was skipped: " + solution.message()));
            }
        }
    }

    private void printNotes(ReportModel model) {
        Results results = model.results();
        String schedule = results.environment().method().get("schedule");
        if (schedule != null) {
            screen.print(Line.of(Style.DIM, "Schedule: " + schedule + "."));
        }
        String counter = results.environment().method().get(Metric.INSTRUCTIONS.jsonName());
        if (counter != null) {
            screen.print(Line.of(Style.DIM, "Instructions: " + counter + ", in runs that were not timed."));
        }

        List<Comparison> inconclusive = ComparisonCounts.distinct(results.comparisons()).stream()
                .filter(one -> one.status() == Status.INCONCLUSIVE && !one.isNotRun())
                .sorted(Comparator.comparing((Comparison one) -> !one.likelyRegression())
                        .thenComparing(one -> one.caseName() != null))
                .toList();
        int shown = verbose ? inconclusive.size() : Math.min(MAX_INCONCLUSIVE_NOTES, inconclusive.size());
        for (Comparison comparison : inconclusive.subList(0, shown)) {
            screen.print(Line.of(comparison.likelyRegression() ? Style.RED : Style.YELLOW, "? ")
                    .add(model.shortNames().of(comparison.name()) + ", " + Metric.labelOf(comparison.metric()) + ": "
                            + requireNonNullElse(comparison.note(), "more measurements would settle it")));
        }
        if (!inconclusive.isEmpty() && inconclusive.get(0).pairs() != null) {
            screen.print(Line.of(
                    Style.DIM,
                    "  " + (shown < inconclusive.size() ? "and " + (inconclusive.size() - shown) + " more; " : "")
                            + "raise --budget, --runs or --threshold to settle "
                            + (inconclusive.size() == 1 ? "it" : "them")));
        }
    }
}
