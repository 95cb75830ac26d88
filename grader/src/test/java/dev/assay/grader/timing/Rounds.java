package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.support.Progress;
import java.time.Duration;
import java.util.List;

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
        return new Budget(null, (int) rounds, earlier);
    }

    public static int run(Budget budget, List<? extends Benchmark> benchmarks) {
        return new RoundScheduler(budget, Progress.NONE, () -> false).run(benchmarks, Duration.ZERO);
    }
}
