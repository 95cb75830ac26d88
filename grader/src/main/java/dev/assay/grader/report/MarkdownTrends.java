package dev.assay.grader.report;

import static dev.assay.grader.report.MarkdownText.code;
import static dev.assay.grader.report.MarkdownText.prose;

import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.Trend;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The trends in a Markdown summary: a row for each with its steps and drifts, and then the values of each, collapsed. */
final class MarkdownTrends {
    private static final int MAX_ROWS = 40;
    private static final int MAX_TABLES = 10;
    private static final int MAX_POINTS = 50;

    private MarkdownTrends() {}

    static void write(List<Trend> trends, MarkdownText out) {
        if (trends.isEmpty()) {
            return;
        }
        out.block("### Trends");
        out.block(trends.get(0).paired() ? Trend.PAIRED : Trend.UNPAIRED);
        out.table(
                "Benchmark,Metric,First:,Now:,Since the start:,Changes",
                trends,
                MAX_ROWS,
                trend -> List.of(
                        code(trend.name()),
                        prose(trend.metric()),
                        prose(Numbers.column(trend.points().get(0).value(), trend.unit())),
                        prose(trend.now()),
                        prose(trend.standing()),
                        trend.shifts().stream()
                                .map(step -> change(step) + " " + prose(trend.placeOf(step)))
                                .collect(Collectors.joining("<br>"))));
        out.folded("The values", () -> trends.stream().limit(MAX_TABLES).forEach(trend -> values(trend, out)));
    }

    private static void values(Trend trend, MarkdownText out) {
        List<Trend.Point> points = trend.points();
        int first = Math.max(0, points.size() - MAX_POINTS);
        out.block(code(trend.name()) + ", " + prose(trend.metric())
                + (first > 0 ? ": the last " + MAX_POINTS + " of " + points.size() : ""));
        out.table(
                "At,Value:,Interval,Change:",
                IntStream.range(first, points.size()).boxed().toList(),
                MAX_POINTS,
                at -> List.of(
                        prose(points.get(at).title()),
                        prose(Numbers.column(points.get(at).value(), trend.unit())),
                        Numbers.margin(points.get(at).value(), points.get(at).high()),
                        trend.shifts().stream()
                                .filter(step -> step.until() == at)
                                .map(step -> change(step) + (step.isDrift() ? " by drift" : ""))
                                .collect(Collectors.joining())));
    }

    private static String change(Trend.Shift step) {
        return "**" + step.change() + "**";
    }
}
