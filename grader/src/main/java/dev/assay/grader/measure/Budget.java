package dev.assay.grader.measure;

import dev.assay.grader.stats.AlphaSpending;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long to measure.
 *
 * @param time for all benchmarks together; null to give each benchmark a default time
 * @param runs exactly this many rounds, unless the time ends first; null to stop when every comparison is decided
 */
public record Budget(@Nullable Duration time, @Nullable Integer runs) {
    /** This bounds the size of the results file. */
    public static final int MAX_RUNS = 10_000;

    /** The rounds without which there is no result. */
    public int minimumRounds() {
        return runs == null ? AlphaSpending.MINIMUM_PAIRS : Math.min(runs, AlphaSpending.MINIMUM_PAIRS);
    }
}
