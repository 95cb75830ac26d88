package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.support.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;

/** Lets the tests of sub-packages run simulated benchmarks, which need no session. */
public final class Rounds {
    private Rounds() {}

    /** The fewest rounds that bring each of these rows to its next analysis. */
    public static Budget nextStep(List<Comparison> earlier) {
        long rounds = earlier.stream()
                .mapToLong(row -> row.oldSamples().size())
                .map(pairs -> AlphaSpending.pairsAt(AlphaSpending.analysesUpTo(pairs)) - pairs)
                .max()
                .orElse(AlphaSpending.MINIMUM_PAIRS);
        return new Budget(null, (int) rounds).withEarlier(earlier);
    }

    public static int run(Budget budget, List<? extends Benchmark> benchmarks) {
        return scheduler(budget, System::nanoTime, new Random()).run(benchmarks, Duration.ZERO, Stage.ONLY);
    }

    static RoundScheduler scheduler(Budget budget, LongSupplier clock, Random random) {
        return new RoundScheduler(budget, Progress.NONE, () -> false, clock, random, new Lanes(1));
    }
}
