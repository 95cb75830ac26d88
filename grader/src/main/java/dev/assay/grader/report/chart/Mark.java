package dev.assay.grader.report.chart;

import org.jspecify.annotations.Nullable;

/**
 * A value in a chart. Without an interval it is drawn hollow or faint, so that it looks as uncertain as it is.
 *
 * @param tip what it is, in words
 */
public record Mark(
        double value, @Nullable Double low, @Nullable Double high, String tip) {
    public boolean isCertain() {
        return low != null && high != null;
    }

    /** Null stands for the value itself. */
    double end(@Nullable Double end) {
        return end == null ? value : end;
    }
}
