package dev.assay.grader.measure;

import dev.assay.grader.stats.AlphaSpending;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long to measure.
 *
 * @param budget for all measuring; null to give each benchmark a cap of its own
 * @param runs exactly this many rounds, unless the budget ends first; null to stop when the answer is clear
 */
public record Budget(@Nullable Duration budget, @Nullable Integer runs) {
    /** This bounds the size of the results file. */
    public static final int MAX_RUNS = 10_000;

    /** The rounds without which there is no result. */
    public int minimum() {
        return runs == null ? AlphaSpending.MINIMUM_PAIRS : Math.min(runs, AlphaSpending.MINIMUM_PAIRS);
    }
}
