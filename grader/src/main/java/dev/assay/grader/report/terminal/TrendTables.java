package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.Trend;
import dev.assay.grader.support.Text;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Trends in the terminal: a line for each with its steps and drifts, and a table of one trend's values. */
final class TrendTables {
    private static final int SHOWN_TRENDS = 20;
    private static final int SHOWN_POINTS = 30;
    private static final String BARS = "▁▂▃▄▅▆▇█";

    /** The bars span at least this share of the value, so that noise does not look like change. */
    private static final double LEAST_SPAN = 0.2;

    private TrendTables() {}

    /** Prints nothing if there are no trends. */
    static void printOverview(List<Trend> trends, Screen screen, boolean verbose) {
        if (trends.isEmpty()) {
            return;
        }
        screen.print(Line.of(Style.BOLD, "Trends").add(Style.DIM, " · oldest first"));
        Table table = new Table("<<><<<", "", "", "first", "", "now", "since the start");
        long stepped =
                trends.stream().filter(trend -> !trend.shifts().isEmpty()).count();
        int plain = 0;
        for (Trend trend : trends) {
            if (trend.shifts().isEmpty() && stepped + ++plain > SHOWN_TRENDS && !verbose) {
                continue;
            }
            table.add(
                    Line.of(Text.shorten(trend.name(), 60)),
                    Line.of(Style.DIM, trend.metric()),
                    Line.of(Numbers.column(trend.points().get(0).value(), trend.unit())),
                    Line.of(bars(trend.points())),
                    Line.of(trend.now()),
                    Line.of(trend.shifts().isEmpty() ? Style.DIM : Style.BOLD, trend.standing()));
            for (Trend.Shift step : trend.shifts()) {
                table.add(Line.of("  ").add(mark(step)).add(" " + trend.placeOf(step)));
            }
        }
        table.print(screen);
        long hidden = verbose ? 0 : Math.min(plain, stepped + plain - SHOWN_TRENDS);
        if (hidden > 0) {
            screen.print(Line.of(Style.DIM, "  and " + hidden + " more without a change; --verbose lists all"));
        }
        screen.print(Line.of(Style.DIM, trends.get(0).paired() ? Trend.PAIRED : Trend.UNPAIRED));
        screen.blank();
    }

    /** Without {@code verbose}, only the changes and the last values. */
    static void printValues(Trend trend, Screen screen, boolean verbose) {
        screen.print(Line.of(Style.BOLD, trend.name()).add(Style.DIM, " · " + trend.metric()));
        Table table = new Table("<><<<");
        List<Trend.Point> points = trend.points();
        int hidden = 0;
        for (int i = 0; i < points.size(); i++) {
            int at = i;
            Optional<Trend.Shift> step =
                    trend.shifts().stream().filter(one -> one.until() == at).findFirst();
            if (step.isEmpty() && !verbose && i < points.size() - SHOWN_POINTS) {
                hidden++;
                continue;
            }
            Trend.Point point = points.get(i);
            Double high = point.high();
            table.add(
                    Line.of(point.label()),
                    Line.of(Numbers.column(point.value(), trend.unit())),
                    Line.of(Style.DIM, Numbers.margin(point.value(), high)),
                    step.map(one -> mark(one).add(one.isDrift() ? " by drift" : ""))
                            .orElseGet(Line::new),
                    Line.of(
                            step.isPresent() && !step.get().isDrift() ? Style.BOLD : Style.DIM,
                            Text.shorten(point.subject(), 60)));
        }
        table.print(screen);
        if (hidden > 0) {
            screen.print(Line.of(Style.DIM, "  and " + hidden + " earlier without a change; --verbose lists all"));
        }
        screen.blank();
    }

    private static Line mark(Trend.Shift step) {
        boolean worse = step.isWorse();
        return Line.of(worse ? Style.RED : Style.GREEN, (worse ? "▲ " : "▼ ") + step.change());
    }

    /** A bar for each value. Of a long trend, evenly chosen values from the first to the last. */
    private static String bars(List<Trend.Point> points) {
        DoubleSummaryStatistics range =
                points.stream().mapToDouble(Trend.Point::value).summaryStatistics();
        double span = Math.max(range.getMax() - range.getMin(), LEAST_SPAN * range.getMin());
        int count = Math.min(points.size(), SHOWN_POINTS);
        StringBuilder bars = new StringBuilder();
        for (int i = 0; i < count; i++) {
            double value = points.get(i * (points.size() - 1) / (count - 1)).value();
            bars.append(BARS.charAt(span > 0 ? (int) ((value - range.getMin()) / span * (BARS.length() - 0.5)) : 0));
        }
        return bars.toString();
    }
}
