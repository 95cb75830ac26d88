package dev.assay.grader.timing.jmh;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * What the author planned for one fork: warm-up iterations and then measured ones, each kind of one length and batch size.
 *
 * @param defaultWarmup whether neither an option nor an annotation says how to warm up
 */
record Iterations(
        int warmups,
        long warmupNanos,
        int warmupBatch,
        int measured,
        long measuredNanos,
        int measuredBatch,
        boolean defaultWarmup) {
    /** JMH's own default takes 100 s a fork. Many short forks show more than a few long ones, as forks differ most. */
    private static final Iterations DEFAULT = new Iterations(5, 200_000_000, 1, 3, 200_000_000, 1, true);

    /** A single shot has no length, and is meant to be cold. */
    private static final Iterations SINGLE_SHOT = new Iterations(0, 0, 1, 1, 0, 1, true);

    /** From the six numbers as texts. An empty one was set neither by an option nor by an annotation. */
    static Iterations of(List<String> texts, String mode) {
        List<String> defaults = (mode.equals("ss") ? SINGLE_SHOT : DEFAULT).texts();
        long[] values = new long[defaults.size()];
        Arrays.setAll(values, i -> Long.parseLong((texts.get(i).isEmpty() ? defaults : texts).get(i)));
        return new Iterations(
                (int) values[0],
                values[1],
                (int) values[2],
                (int) Math.max(1, values[3]),
                values[4],
                (int) values[5],
                texts.get(0).isEmpty() && texts.get(1).isEmpty());
    }

    List<String> texts() {
        return LongStream.of(warmups, warmupNanos, warmupBatch, measured, measuredNanos, measuredBatch)
                .mapToObj(Long::toString)
                .toList();
    }

    long measuringNanos() {
        return measured * measuredNanos;
    }

    /** The least time that a fork takes. */
    long nanos() {
        return warmups * warmupNanos + measuringNanos();
    }
}
