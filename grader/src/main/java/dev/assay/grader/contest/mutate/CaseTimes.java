package dev.assay.grader.contest.mutate;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * An original's times on the suite's cases, and the short limits that follow from them for its mutants. A short limit
 * can only make a slow mutant count as caught. No proof rests on one.
 *
 * @param cpuNanos in the order of the cases
 */
record CaseTimes(List<Long> cpuNanos) {
    private static final int FACTOR = 4;
    private static final long MARGIN_NANOS = 40_000_000;

    long totalNanos() {
        return cpuNanos.stream().mapToLong(Long::longValue).sum();
    }

    /** The time of the quickest case, which is mostly the program's start. */
    long startNanos() {
        return Collections.min(cpuNanos);
    }

    Launch forCase(int index, Launch real) {
        return shortened(real, cpuNanos.get(index));
    }

    /** New inputs are mostly small, so they get the limit of a median case. */
    Launch forNewInputs(Launch real) {
        return shortened(real, cpuNanos.stream().sorted().toList().get(cpuNanos.size() / 2));
    }

    private Launch shortened(Launch real, long originalNanos) {
        Limits limits = real.limits();
        long cpu = 2 * startNanos() + FACTOR * (originalNanos - startNanos()) + MARGIN_NANOS;
        return limits.cpuNanos() > 0 && limits.cpuNanos() <= cpu
                ? real
                : real.under(Limits.of(Duration.ofNanos(cpu), limits.memoryBytes(), limits.outputBytes()));
    }
}
