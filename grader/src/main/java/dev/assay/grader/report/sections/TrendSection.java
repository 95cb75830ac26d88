package dev.assay.grader.report.sections;

import static dev.assay.grader.report.console.Table.Trait.UNTITLED;

import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.Trend;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Trends: a line for each with its steps and drifts, and a table of one trend's values. */
public final class TrendSection {
    /** This limit and the next leave out only what has no change. */
    private static final Limit TRENDS = new Limit(20, Limit.ALL, Limit.ALL);

    private static final Limit VALUES = new Limit(30, 50, Limit.ALL);
    private static final Limit ROWS = new Limit(Limit.ALL, 40, Limit.ALL);
    private static final int MAX_BARS = 30;
    private static final String BARS = "▁▂▃▄▅▆▇█";

    /** The bars span at least this share of the value, so that noise does not look like change. */
    private static final double LEAST_SPAN = 0.2;

    private TrendSection() {}

    /** Writes nothing if there are no trends. */
    public static void writeOverview(List<Trend> trends, Document out) {
        if (trends.isEmpty()) {
            return;
        }
        Table table = new Table(List.of(
                Column.text("Benchmark", 60, UNTITLED),
                Column.left("Metric", UNTITLED),
                Column.right("First"),
                Column.left("Oldest first", UNTITLED),
                Column.left("Now"),
                Column.left("Since the start")));
        long room = out.allowed(TRENDS)
                - trends.stream().filter(trend -> !trend.shifts().isEmpty()).count();
        List<Trend> considered = out.first(trends, ROWS);
        for (Trend trend : considered) {
            if (!trend.shifts().isEmpty() || room-- > 0) {
                table.add(
                        List.of(
                                Line.code(trend.name()),
                                Line.of(Style.DIM, trend.metric()),
                                Line.of(Numbers.column(trend.points().get(0).value(), trend.unit())),
                                Line.of(bars(trend.points())),
                                Line.of(trend.now()),
                                Line.of(trend.shifts().isEmpty() ? Style.DIM : Style.BOLD, trend.standing())),
                        trend.shifts().stream()
                                .map(step -> mark(trend, step).add(" " + trend.placeOf(step)))
                                .toList());
            }
        }
        out.section("trends", "Trends", "", () -> {
            out.table(table, trends.size() - considered.size());
            out.leftOut(considered.size() - table.rows().size(), "more without a change");
            out.text(Line.of(Style.DIM, trends.get(0).paired() ? Trend.PAIRED : Trend.UNPAIRED));
            out.gap();
        });
    }

    /** The changes and the last values. */
    public static void writeValues(Trend trend, Document out) {
        out.heading(Line.code(Style.BOLD, trend.name()).add(Style.DIM, " · " + trend.metric()));
        Table table = new Table(List.of(
                Column.left("At", UNTITLED),
                Column.right("Value", UNTITLED),
                Column.left("Interval", UNTITLED),
                Column.left("Change", UNTITLED),
                Column.text("Subject", 60, UNTITLED)));
        List<Trend.Point> points = trend.points();
        for (int i = 0; i < points.size(); i++) {
            int at = i;
            Optional<Trend.Shift> step =
                    trend.shifts().stream().filter(one -> one.until() == at).findFirst();
            Trend.Point point = points.get(i);
            if (step.isPresent() || points.size() - i <= out.allowed(VALUES)) {
                table.add(
                        Line.of(point.label()),
                        Line.of(Numbers.column(point.value(), trend.unit())),
                        Line.of(Style.DIM, Numbers.margin(point.value(), point.high())),
                        step.map(one -> mark(trend, one).add(one.isDrift() ? " by drift" : ""))
                                .orElseGet(Line::new),
                        Line.of(step.isPresent() && !step.get().isDrift() ? Style.BOLD : Style.DIM, point.subject()));
            }
        }
        out.table(table, 0);
        out.leftOut(points.size() - table.rows().size(), "earlier without a change");
        out.gap();
    }

    private static Line mark(Trend trend, Trend.Shift step) {
        boolean worse = step.isWorse();
        return Line.of(worse ? Style.RED : Style.GREEN, (worse ? "▲ " : "▼ ") + trend.change(step));
    }

    /** A bar for each value. Of a long trend, evenly chosen values from the first to the last. */
    private static String bars(List<Trend.Point> points) {
        DoubleSummaryStatistics range =
                points.stream().mapToDouble(Trend.Point::value).summaryStatistics();
        double span = Math.max(range.getMax() - range.getMin(), LEAST_SPAN * range.getMin());
        int count = Math.min(points.size(), MAX_BARS);
        StringBuilder bars = new StringBuilder();
        for (int i = 0; i < count; i++) {
            double value = points.get(i * (points.size() - 1) / (count - 1)).value();
            bars.append(BARS.charAt(span > 0 ? (int) ((value - range.getMin()) / span * (BARS.length() - 0.5)) : 0));
        }
        return bars.toString();
    }
}
