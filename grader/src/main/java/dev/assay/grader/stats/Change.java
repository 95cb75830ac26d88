package dev.assay.grader.stats;

import dev.assay.grader.model.Comparison;
import org.jspecify.annotations.Nullable;

/**
 * How a cost changed.
 *
 * @param ratio new cost over old cost; null when the old cost is 0
 * @param low null if there is no interval
 * @param settled whether the whole interval is past the threshold or inside it, so that measuring may stop
 */
public record Change(
        @Nullable Double ratio,
        @Nullable Double low,
        @Nullable Double high,
        Comparison.Status status,
        boolean settled) {}
