package dev.assay.grader.timing.jmh;

import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.timing.Budget;
import java.time.Duration;

/**
 * Fits the warm-up and the turns of forks to the budget.
 *
 * @param nanos the longest that a round may take, if its benchmark is to get the minimum number of rounds
 * @param wantsMorePairs false if the time does not decide the number of pairs
 */
record RoundBudget(long nanos, boolean wantsMorePairs) {
    static final RoundBudget NONE = new RoundBudget(Long.MAX_VALUE, false);

    /** For a pair that only screens. */
    static final RoundBudget SHORT = new RoundBudget(3_000_000_000L, false);

    /** From 9 pairs on, a verdict leaves out those with the highest and lowest ratios. One more allows for the first round, which is slow. */
    static final int WANTED_PAIRS = 10;

    /** The most time to spend on a heap that grows after the warm-up. */
    private static final long LONGEST_SPARE_NANOS = 3_000_000_000L;

    /** What the turns take, as a multiple of one fork's measuring time. There are two forks, and passing turns on takes time. */
    private static final double USUAL_TURNS_FACTOR = 2.6;

    private static final int MOST_TURNS_FACTOR = 3;

    private static final double LEAST_SHARE = 0.5;

    /** An equal share for each round of this many benchmarks. */
    static RoundBudget of(Budget budget, int benchmarks) {
        Duration time = budget.time();
        return time == null
                ? NONE
                : new RoundBudget(
                        time.toNanos() / budget.minimumRounds() / Math.max(1, benchmarks), budget.runs() == null);
    }

    /** What a warm-up may take beyond its plan. */
    long extraWarmUpNanos() {
        return nanos / 4;
    }

    /** The time that a pair of forks may give to a growing heap, after spending this much on its start and its warm-up. */
    long spareNanos(long spentNanos, Iterations plan, boolean together) {
        // Spare turns must be passed on too, which costs little if they are long and run at once.
        return Math.min(
                LONGEST_SPARE_NANOS,
                (nanos - spentNanos - MOST_TURNS_FACTOR * plan.measuringNanos()) / (together ? 1 : 2));
    }

    /**
     * The share of the planned time to measure for. Some forks are slower than others throughout, so a few more pairs are
     * worth more than longer ones. It is 1 if the wanted pairs fit anyway, or if they would not fit at half of the time.
     */
    double measuredShare(long spentNanos, Iterations plan) {
        double left = (double) nanos * AlphaSpending.MINIMUM_PAIRS / WANTED_PAIRS - (double) spentNanos;
        double share = left / (USUAL_TURNS_FACTOR * (double) plan.measuringNanos());
        return wantsMorePairs && share >= LEAST_SHARE && share < 1 ? share : 1;
    }
}
