package dev.assay.grader.bench;

import dev.assay.grader.stats.Looks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long to measure.
 *
 * @param budget for all measuring; null to give each benchmark a cap of its own
 * @param runs exactly this many rounds, unless the budget ends first; null to stop when the answer is clear
 */
public record Effort(@Nullable Duration budget, @Nullable Integer runs) {
    /** This bounds the size of the results file. */
    public static final int MAX_RUNS = 10_000;

    /** The rounds without which there is no result. */
    public int minimum() {
        return runs == null ? Looks.MINIMUM_PAIRS : Math.min(runs, Looks.MINIMUM_PAIRS);
    }
}
