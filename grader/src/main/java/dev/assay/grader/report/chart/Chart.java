package dev.assay.grader.report.chart;

import java.util.List;

/**
 * A chart, as one panel or as small multiples.
 *
 * @param id its file's name, without {@code .svg}
 * @param caption what the axes and marks show
 * @param legend the names of the series, in the order of their colours; empty if the panels name them
 */
public record Chart(String id, String title, String caption, List<String> legend, List<Panel> panels) {
    /** More series than this cannot be told apart by colour and shape. */
    public static final int MAX_SERIES = 8;

    /** A plot that draws itself at any width, in pixels. */
    public interface Panel {
        /** Empty if it is the only one. */
        String title();

        int height(int width);

        void draw(Canvas canvas, int width);
    }
}
