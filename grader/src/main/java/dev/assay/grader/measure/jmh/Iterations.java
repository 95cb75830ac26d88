package dev.assay.grader.measure.jmh;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** What one fork runs: warm-up iterations and then measured ones, each kind of one length. */
record Iterations(int warmups, long warmupNanos, int measured, long measuredNanos) {
    /** JMH's own default takes 100 s a fork. Many short forks show more than a few long ones, as forks differ most. */
    private static final Iterations DEFAULT = new Iterations(5, 200_000_000, 3, 200_000_000);

    /** A single shot has no length, and is meant to be cold. */
    private static final Iterations SINGLE_SHOT = new Iterations(0, 0, 1, 0);

    private static final long SHORTEST_SPARE_NANOS = 200_000_000;
    private static final long MAX_ADDED_NANOS = 1_000_000_000;
    private static final int ENOUGH_CORES = 4;

    /** From the four components as texts. An empty one was set neither by an option nor by an annotation. */
    static Iterations of(List<String> texts, String mode) {
        List<String> defaults = (mode.equals("ss") ? SINGLE_SHOT : DEFAULT).texts();
        long[] values = new long[defaults.size()];
        Arrays.setAll(values, i -> Long.parseLong((texts.get(i).isEmpty() ? defaults : texts).get(i)));
        return new Iterations((int) values[0], values[1], (int) values[2], values[3]);
    }

    List<String> texts() {
        return LongStream.of(warmups, warmupNanos, measured, measuredNanos)
                .mapToObj(Long::toString)
                .toList();
    }

    /**
     * With a spare warm-up iteration for a {@link ForkBarrier}. One at least comes first, and holds the fork's set-up.
     * Two JVMs and their compilers crowd a small machine, so there a short warm-up is doubled.
     */
    Iterations forDuet(int cores) {
        long length = Math.max(warmupNanos, SHORTEST_SPARE_NANOS);
        long total = warmups * warmupNanos;
        total += cores < ENOUGH_CORES ? Math.min(total, MAX_ADDED_NANOS) : 0;
        return new Iterations((int) Math.max(1, (total + length - 1) / length) + 1, length, measured, measuredNanos);
    }

    long measuringNanos() {
        return measured * measuredNanos;
    }

    /** The least time that a fork takes. */
    long nanos() {
        return warmups * warmupNanos + measuringNanos();
    }
}
