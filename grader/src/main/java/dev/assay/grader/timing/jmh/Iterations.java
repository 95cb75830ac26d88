package dev.assay.grader.timing.jmh;

import dev.assay.grader.support.Buildable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The plan of one fork: warm-up iterations and then measured ones, each kind of one length and batch size.
 *
 * @param defaultWarmup whether no option says how to warm up
 * @param defaultMeasurement whether no option says how long to measure
 */
@Buildable
record Iterations(
        int warmups,
        long warmupNanos,
        int warmupBatch,
        int measured,
        long measuredNanos,
        int measuredBatch,
        boolean defaultWarmup,
        boolean defaultMeasurement)
        implements IterationsBuilder.With {
    /** JMH's own default takes 100 s a fork. Many short forks show more than a few long ones, as forks differ most. */
    private static final Iterations DEFAULT = new Iterations(5, 200_000_000, 1, 3, 200_000_000, 1, true, true);

    /** A single shot has no length, and is meant to be cold. */
    private static final Iterations SINGLE_SHOT = new Iterations(0, 0, 1, 1, 0, 1, true, true);

    private static final Iterations SHORT = new Iterations(2, 100_000_000, 1, 2, 50_000_000, 1, true, true);

    /**
     * From two lists of the six numbers as texts, in which an empty one is not set. Options rule. Annotations are hints: they
     * can shorten the default time, but not lengthen it, since {@link WarmUp} sees how long is needed. Single shots have no
     * time, so their annotations hold.
     */
    static Iterations of(List<String> options, List<String> annotations, String mode) {
        boolean shots = mode.equals("ss");
        Iterations annotated = (shots ? SINGLE_SHOT : DEFAULT).replacedBy(annotations);
        return (shots ? annotated : annotated.atMost(DEFAULT))
                .replacedBy(options)
                .withDefaultWarmup(options.get(0).isEmpty() && options.get(1).isEmpty())
                .withDefaultMeasurement(
                        options.get(3).isEmpty() && options.get(4).isEmpty());
    }

    private Iterations replacedBy(List<String> texts) {
        List<String> own = texts();
        long[] values = new long[own.size()];
        Arrays.setAll(values, i -> Long.parseLong((texts.get(i).isEmpty() ? own : texts).get(i)));
        return new Iterations(
                (int) values[0],
                values[1],
                (int) values[2],
                (int) Math.max(1, values[3]),
                values[4],
                (int) values[5],
                defaultWarmup,
                defaultMeasurement);
    }

    /** Replaces each phase that is longer than that of {@code limit}, unless an option set it. */
    private Iterations atMost(Iterations limit) {
        Iterations plan = this;
        if (defaultWarmup && warmups * warmupNanos > limit.warmups * limit.warmupNanos) {
            plan = plan.withWarmups(limit.warmups).withWarmupNanos(limit.warmupNanos);
        }
        if (defaultMeasurement && measuringNanos() > limit.measuringNanos()) {
            plan = plan.withMeasured(limit.measured).withMeasuredNanos(limit.measuredNanos);
        }
        return plan;
    }

    /** The plan of a pair that only screens. */
    Iterations shortened() {
        return atMost(SHORT);
    }

    /** About how long a pair of forks takes beyond its start. They warm up at once, and are measured in turns. */
    long pairNanos() {
        return nanos() + measuringNanos() * 3 / 2;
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
