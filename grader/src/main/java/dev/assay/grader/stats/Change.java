package dev.assay.grader.stats;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonBuilder;
import dev.assay.grader.support.Buildable;
import org.jspecify.annotations.Nullable;

/**
 * How a cost changed.
 *
 * @param ratio new cost over old cost; null when the old cost is 0
 * @param low null if there is no interval
 * @param settled whether the whole interval is past the threshold or inside it, so that measuring may stop
 * @param likelyRegression whether it is inconclusive, and probably a regression
 * @param byPlainMean whether it compares plain means, because the typical pair hides a slowdown of some pairs
 */
@Buildable
public record Change(
        @Nullable Double ratio,
        @Nullable Double low,
        @Nullable Double high,
        Comparison.Status status,
        boolean settled,
        boolean likelyRegression,
        boolean byPlainMean)
        implements ChangeBuilder.With {
    public Change(
            @Nullable Double ratio,
            @Nullable Double low,
            @Nullable Double high,
            Comparison.Status status,
            boolean settled) {
        this(ratio, low, high, status, settled, false, false);
    }

    /** What a finished row shows. */
    public static Change of(Comparison row) {
        return new Change(row.ratio(), row.low(), row.high(), row.status(), false, row.likelyRegression(), false);
    }

    /** Completes a row with this change. */
    public Comparison into(ComparisonBuilder row) {
        return row.ratio(ratio)
                .low(low)
                .high(high)
                .status(status)
                .likelyRegression(likelyRegression)
                .build();
    }
}
