package dev.assay.grader.report.sections;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Overall;
import dev.assay.grader.report.chart.Axis;
import dev.assay.grader.report.chart.Chart;
import dev.assay.grader.report.chart.Ink;
import dev.assay.grader.report.chart.Mark;
import dev.assay.grader.report.chart.RowPanel;
import dev.assay.grader.report.view.ChangeWords;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import java.util.ArrayList;
import java.util.List;

/** One picture of all the changes in a comparison: the largest by name, and the others as swarms of dots. */
public final class ChangesChart {
    private static final int NAMED = 10;

    private final ReportModel model;
    private final List<RowPanel.Row> rows = new ArrayList<>();

    private ChangesChart(ReportModel model) {
        this.model = model;
    }

    /** Empty if nothing has a ratio. */
    public static List<Chart> of(ReportModel model) {
        return new ChangesChart(model).charts();
    }

    private List<Chart> charts() {
        add(model.comparisons(Comparison.Status.REGRESSION), Ink.BAD, "worse", NAMED);
        add(model.undecided(true), Ink.BAD, "probably worse", NAMED / 2);
        add(model.comparisons(Comparison.Status.ACCEPTED), Ink.DOUBTFUL, "accepted", NAMED / 2);
        add(model.comparisons(Comparison.Status.IMPROVEMENT), Ink.GOOD, "better", NAMED);
        add(model.undecided(false), Ink.DOUBTFUL, "inconclusive", NAMED / 3);
        // A difference below the noise floor can have any ratio, and is no change.
        List<Comparison> unchanged = model.comparisons(Comparison.Status.UNCHANGED).stream()
                .filter(one -> ChangeWords.ofUnit(one.unit()) == ChangeWords.TIME
                        && !new ComparisonView(one).isBelowNoiseFloor())
                .toList();
        add(unchanged, Ink.QUIET, "unchanged", unchanged.size() <= NAMED / 2 ? NAMED : 0);
        if (rows.isEmpty()) {
            return List.of();
        }
        Overall overall = model.results().overall();
        if (overall != null && overall.benchmarks() > 1) {
            String text = ChangeWords.TIME.of(overall.ratio());
            rows.add(new RowPanel.Row(
                    "geometric mean",
                    Ink.TEXT,
                    List.of(new Mark(overall.ratio(), overall.low(), overall.high(), text)),
                    text));
        }
        List<Mark> marks = rows.stream().flatMap(row -> row.marks().stream()).toList();
        boolean uncertain = rows.stream()
                .anyMatch(row -> row.marks().size() == 1 && !row.marks().get(0).isCertain());
        return List.of(new Chart(
                "changes",
                requireNonNullElse(model.sides(), "Changes"),
                "Each dot is a change, and each line its 99% interval."
                        + (uncertain ? " A dashed line stands for an interval that is not known." : ""),
                List.of(),
                List.of(new RowPanel("", Axis.ofRatios(marks), rows))));
    }

    private void add(List<Comparison> comparisons, Ink ink, String state, int named) {
        List<Comparison> drawn = comparisons.stream()
                .filter(one -> one.ratio() != null && one.ratio() > 0 && Double.isFinite(one.ratio()))
                .toList();
        int count = drawn.size() <= named + 1 ? drawn.size() : named;
        for (Comparison one : drawn.subList(0, count)) {
            rows.add(new RowPanel.Row(label(one), ink, List.of(mark(one)), new ComparisonView(one).change()));
        }
        List<Mark> rest =
                drawn.subList(count, drawn.size()).stream().map(this::mark).toList();
        if (!rest.isEmpty()) {
            rows.add(new RowPanel.Row(
                    Numbers.number(rest.size()) + (count > 0 ? " more " : " ") + state, ink, rest, ""));
        }
    }

    private String label(Comparison one) {
        return model.shortNames().of(one.name())
                + (Metric.SCORE.is(one.metric()) ? "" : ", " + Metric.labelOf(one.metric()))
                + (model.sides() == null && !one.name().contains(one.candidate()) ? ", " + one.candidate() : "");
    }

    private Mark mark(Comparison one) {
        ComparisonView view = new ComparisonView(one);
        String tip = label(one) + ": " + view.change();
        double ratio = requireNonNull(one.ratio());
        return view.hasInterval() ? new Mark(ratio, one.low(), one.high(), tip) : new Mark(ratio, null, null, tip);
    }
}
