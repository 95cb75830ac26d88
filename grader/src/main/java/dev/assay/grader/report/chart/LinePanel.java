package dev.assay.grader.report.chart;

import dev.assay.grader.report.chart.Canvas.Anchor;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;

/** A named line for each series over a numeric parameter, with an interval at each point. */
public record LinePanel(String title, String parameter, Axis x, Axis y, List<Series> series) implements Chart.Panel {
    private static final int TOP = 8;
    private static final int BOTTOM = 38;
    private static final int TEXT_LINE = 13;

    /** A mark at a value of the parameter. */
    public record Point(double x, Mark mark) {}

    /**
     * @param index of its colour and shape
     * @param points from left to right; at least one
     */
    public record Series(String name, int index, List<Point> points) {}

    @Override
    public int height(int width) {
        return width > 500 ? 320 : 220;
    }

    @Override
    public void draw(Canvas canvas, int width) {
        double tall = height(width) - TOP - BOTTOM;
        double left = 10
                + y.ticks().stream()
                        .mapToDouble(tick -> Canvas.width(tick.label()))
                        .max()
                        .orElse(0);
        double names = series.stream()
                .mapToDouble(one -> Canvas.width(one.name()))
                .max()
                .orElse(0);
        // Long names are left to the legend.
        boolean named = names <= width / 3.5;
        double wide = width - left - 12 - (named ? Math.max(30, names + 12) : 30);
        DoubleFunction<Double> across = value -> left + 12 + wide * x.at(value);
        DoubleFunction<Double> down = value -> TOP + tall * (1 - y.at(value));
        for (Axis.Tick tick : y.ticksWithin(tall, label -> TEXT_LINE)) {
            double level = down.apply(tick.value());
            canvas.line(left, level, left + wide + 18, level, Ink.GRID, 1);
            canvas.text(left - 6, level + 4, tick.label(), Ink.QUIET, Anchor.END);
        }
        for (Axis.Tick tick : x.ticksWithin(wide, Canvas::width)) {
            double at = across.apply(tick.value());
            canvas.line(at, TOP, at, TOP + tall, Ink.GRID, 1);
            canvas.text(at, TOP + tall + 16, tick.label(), Ink.QUIET, Anchor.MIDDLE);
        }
        canvas.line(left, TOP + tall, left + wide + 18, TOP + tall, Ink.QUIET, 1);
        canvas.text(left + 12 + wide / 2, TOP + tall + 32, Canvas.fit(parameter, wide), Ink.QUIET, Anchor.MIDDLE);
        for (Series one : series) {
            Ink ink = Ink.ofSeries(one.index());
            canvas.path(
                    one.points().stream()
                            .map(point -> new double[] {
                                across.apply(point.x()), down.apply(point.mark().value())
                            })
                            .toList(),
                    ink,
                    2,
                    false);
            for (Point point : one.points()) {
                Mark mark = point.mark();
                double at = across.apply(point.x());
                if (mark.isCertain()) {
                    canvas.line(at, down.apply(mark.end(mark.low())), at, down.apply(mark.end(mark.high())), ink, 1.5);
                }
                canvas.marker(at, down.apply(mark.value()), one.index(), ink, mark.isCertain(), mark.tip());
            }
        }
        if (named) {
            nameLines(canvas, across, down, TOP + tall);
        }
    }

    /** Each name stands at the end of its line, and moves down, or up from the axis, as far as it must to touch no other. */
    private void nameLines(Canvas canvas, DoubleFunction<Double> across, DoubleFunction<Double> down, double floor) {
        List<Series> ordered = series.stream()
                .sorted(Comparator.comparingDouble(one -> -last(one).mark().value()))
                .toList();
        double previous = -TEXT_LINE;
        for (int i = 0; i < ordered.size(); i++) {
            Series one = ordered.get(i);
            double level = Math.max(down.apply(last(one).mark().value()) + 4, previous + TEXT_LINE);
            previous = Math.min(level, floor - 2 - TEXT_LINE * (ordered.size() - 1.0 - i));
            canvas.text(
                    across.apply(last(one).x()) + 10, previous, one.name(), Ink.ofSeries(one.index()), Anchor.START);
        }
    }

    private static Point last(Series one) {
        return one.points().get(one.points().size() - 1);
    }
}
