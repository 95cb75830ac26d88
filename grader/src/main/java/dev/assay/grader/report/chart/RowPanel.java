package dev.assay.grader.report.chart;

import dev.assay.grader.report.chart.Canvas.Anchor;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/** Named rows along one axis: bars for values, or dots for ratios, each with its interval. */
public record RowPanel(String title, Axis axis, List<Row> rows) implements Chart.Panel {
    private static final int ROW = 20;
    private static final int LABEL_ABOVE = 13;
    private static final int HEADING = 24;

    /**
     * @param marks none for a heading. Several are drawn as a swarm of dots, without their intervals.
     * @param text what stands at its right
     */
    public record Row(String label, Ink ink, List<Mark> marks, String text) {
        public static Row heading(String label) {
            return new Row(label, Ink.TEXT, List.of(), "");
        }
    }

    private boolean ofRatios() {
        return axis.scale() == Axis.Scale.RATIO;
    }

    private double widest(Function<Row, String> part) {
        return rows.stream()
                .filter(row -> !row.marks().isEmpty())
                .mapToDouble(row -> Canvas.width(part.apply(row)))
                .max()
                .orElse(0);
    }

    /** Whether the texts leave too little room beside them, and so stand above their bars. */
    private boolean isStacked(int width) {
        return widest(Row::label) + widest(Row::text) > 0.66 * width;
    }

    private int heightOf(Row row, boolean stacked) {
        return row.marks().isEmpty() ? HEADING : ROW + (stacked ? LABEL_ABOVE : 0);
    }

    @Override
    public int height(int width) {
        boolean stacked = isStacked(width);
        return rows.stream().mapToInt(row -> heightOf(row, stacked)).sum() + (ofRatios() ? 40 : 24);
    }

    @Override
    public void draw(Canvas canvas, int width) {
        boolean stacked = isStacked(width);
        double left = stacked ? 16 : widest(Row::label) + 12;
        double wide = width - left - (stacked ? 20 : widest(Row::text) + 12);
        DoubleFunction<Double> across = value -> left + wide * axis.at(value);
        double floor = rows.stream().mapToInt(row -> heightOf(row, stacked)).sum() + 2.0;
        List<Axis.Tick> ticks = axis.ticksWithin(wide, Canvas::width);
        ticks.forEach(
                tick -> canvas.text(across.apply(tick.value()), floor + 15, tick.label(), Ink.QUIET, Anchor.MIDDLE));
        if (ofRatios()) {
            canvas.text(left, floor + 32, "← better", Ink.GOOD, Anchor.START);
            canvas.text(left + wide, floor + 32, "worse →", Ink.BAD, Anchor.END);
        }
        double top = 0;
        for (Row row : rows) {
            top += heightOf(row, stacked);
            if (row.marks().isEmpty()) {
                canvas.heading(0, top - 5, Canvas.fit(row.label(), width), 12);
                continue;
            }
            for (Axis.Tick tick : ticks) {
                double at = across.apply(tick.value());
                canvas.line(
                        at,
                        top - ROW + (stacked ? 3 : 0),
                        at,
                        top,
                        ofRatios() && tick.value() == 1 ? Ink.QUIET : Ink.GRID,
                        1);
            }
            double middle = top - ROW / 2.0;
            double baseline = stacked ? top - ROW : middle + 4;
            if (stacked) {
                canvas.text(
                        0,
                        baseline,
                        Canvas.fit(row.label(), width - Canvas.width(row.text()) - 6),
                        Ink.TEXT,
                        Anchor.START);
            } else {
                canvas.text(left - 8, baseline, row.label(), Ink.TEXT, Anchor.END);
            }
            canvas.text(width - 2.0, baseline, row.text(), ofRatios() ? row.ink() : Ink.QUIET, Anchor.END);
            drawMarks(canvas, row, across, middle);
        }
    }

    private void drawMarks(Canvas canvas, Row row, DoubleFunction<Double> across, double middle) {
        if (row.marks().size() > 1) {
            for (int i = 0; i < row.marks().size(); i++) {
                Mark mark = row.marks().get(i);
                canvas.box(across.apply(mark.value()) - 2, middle - 8 + i * 5 % 13, 4, 4, row.ink(), 0.6, mark.tip());
            }
            return;
        }
        Mark mark = row.marks().get(0);
        double start = across.apply(axis.from());
        double at = across.apply(mark.value());
        if (ofRatios()) {
            canvas.marker(at, middle, 0, row.ink(), mark.isCertain(), mark.tip());
        } else {
            canvas.box(start, middle - 6.5, at - start, 13, row.ink(), mark.isCertain() ? 0.85 : 0.45, mark.tip());
        }
        if (mark.isCertain()) {
            canvas.line(
                    across.apply(mark.end(mark.low())),
                    middle,
                    across.apply(mark.end(mark.high())),
                    middle,
                    ofRatios() ? row.ink() : Ink.TEXT,
                    ofRatios() ? 2 : 1.2);
        } else if (ofRatios()) {
            canvas.path(
                    List.of(new double[] {start, middle}, new double[] {across.apply(axis.to()), middle}),
                    row.ink(),
                    1,
                    true);
        }
    }
}
