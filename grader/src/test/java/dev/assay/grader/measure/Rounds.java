package dev.assay.grader.measure;

import dev.assay.grader.support.Progress;
import java.time.Duration;
import java.util.List;

/** Lets the tests of sub-packages run simulated benchmarks, which need no session. */
public final class Rounds {
    private Rounds() {}

    public static int run(Budget budget, List<? extends Benchmark> benchmarks) {
        return new RoundScheduler(budget, Progress.NONE, () -> false).run(benchmarks, Duration.ZERO);
    }
}
