package dev.assay.grader.timing.jmh;

import dev.assay.grader.support.Buildable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How warm forks share out their measuring time. Turns are as short as the benchmark's meaning allows, since noise that
 * outlasts a turn affects both sides alike.
 *
 * @param leastCount each fork is measured for at least this many turns
 * @param leastNanos and until its turns have lasted this long
 * @param split whether the turns are parts of the author's iterations, and not whole ones
 * @param together whether both forks run their turn at once, so that the kernel alternates them on their core
 * @param whyNoDuet why the forks cannot share one core, and their time in a core's queue cannot be taken out; null if they can
 * @param note how and why the turns differ from the usual ones
 */
@Buildable
record TurnPlan(
        long nanos,
        int leastCount,
        long leastNanos,
        boolean split,
        boolean together,
        @Nullable String whyNoDuet,
        @Nullable String note)
        implements TurnPlanBuilder.With {
    static final String THREADED = "it runs several threads";

    /** JMH's own work, and the rest of the last operation, add a few milliseconds. */
    private static final long TURN_NANOS = 5_000_000;

    /** On a crowded machine, each of the threads that pass a turn on must queue for a core. So the turns there are fewer. */
    private static final long SHARED_TURN_NANOS = 40_000_000;

    /** The machine is crowded if the warm-up spent more than this share of its time in a core's queue. */
    private static final double MOST_QUEUED = 0.35;

    /** Threads need time to wake, and to fill the queues between them. */
    private static final long THREADED_TURN_NANOS = 50_000_000;

    private static final double LONG_OPERATION_SECONDS = 0.03;
    private static final double LEAST_BUSY = 0.9;
    private static final double MOST_COLLECTING = 0.15;

    /** JMH keeps the result of every iteration. */
    private static final int MAX_TURNS = 2000;

    /** What is known of a fork after its warm-up. {@code last} is its last step; null unless it came after the set-up. */
    record Side(BenchmarkSpec spec, @Nullable Turn last) {
        static Side of(Fork fork) {
            return new Side(fork.spec, fork.warmups.size() < 2 ? null : fork.warmups.get(fork.warmups.size() - 1));
        }
    }

    /** The author's own iterations, for a fork that runs alone. */
    static TurnPlan whole(List<Side> sides, @Nullable String note) {
        Iterations plan = sides.get(0).spec().iterations();
        return new TurnPlan(plan.measuredNanos(), plan.measured(), 0, false, false, whyNoDuet(sides), note);
    }

    static TurnPlan inLockstep(List<Side> sides) {
        Optional<String> whyWhole =
                sides.stream().flatMap(side -> whyWhole(side).stream()).findFirst();
        if (whyWhole.isPresent()) {
            return whole(sides, "each turn is a whole iteration, since " + whyWhole.get());
        }
        Iterations plan = sides.get(0).spec().iterations();
        List<Turn> steps = sides.stream()
                .flatMap(side -> Optional.ofNullable(side.last()).stream())
                .toList();
        String whyNoDuet = whyNoDuet(sides);
        // JMH never cuts an operation short.
        boolean longOperation =
                whyNoDuet == null && steps.stream().anyMatch(step -> step.ownSeconds(false) > LONG_OPERATION_SECONDS);
        boolean crowded = whyNoDuet == null
                && steps.stream().allMatch(step -> step.times().queued() > MOST_QUEUED * (double) step.nanos());
        boolean together = (longOperation || crowded)
                && sides.stream().noneMatch(side -> side.spec().has(Trait.INVOCATION_FIXTURE))
                && steps.stream()
                        .allMatch(step ->
                                step.times().ran() + step.times().queued() > LEAST_BUSY * (double) step.nanos());
        long usual =
                whyNoDuet != null ? THREADED_TURN_NANOS : together && !longOperation ? SHARED_TURN_NANOS : TURN_NANOS;
        long nanos = Math.max(Math.min(plan.measuredNanos(), usual), plan.measuringNanos() / MAX_TURNS);
        String note = null;
        if (whyNoDuet != null) {
            note = "turns of " + nanos / 1_000_000 + " ms on any core, since " + whyNoDuet;
        } else if (longOperation) {
            note = "each turn is one operation, since that is longer than a usual turn";
        } else if (together) {
            note = "both forks ran their turns at once on one core, since the machine was crowded";
        }
        return new TurnPlan(
                nanos, plan.measured(), plan.measuringNanos() * (together ? 2 : 1), true, together, whyNoDuet, note);
    }

    TurnPlan oneAtATime() {
        return withLeastNanos(together ? leastNanos / 2 : leastNanos).withTogether(false);
    }

    /** The same turns, for this share of the time. Whole iterations go by their count, and so stay as they are. */
    TurnPlan lasting(double share) {
        return withLeastNanos((long) (share * (double) leastNanos));
    }

    private static Optional<String> whyWhole(Side side) {
        BenchmarkSpec spec = side.spec();
        Turn last = side.last();
        if (spec.timesSingleCalls()) {
            return Optional.of("its mode times single calls");
        } else if (spec.has(Trait.UNREADABLE)) {
            return Optional.of("Assay's JVM cannot load its classes to look for set-up methods");
        } else if (spec.has(Trait.ITERATION_FIXTURE)) {
            return Optional.of("it has set-up or tear-down for each iteration");
        } else if (spec.has(Trait.COUNTERS)) {
            return Optional.of("JMH resets its counters in each iteration");
        } else if (spec.has(Trait.ITERATION_OPTIONS)) {
            return Optional.of("-prof and -gc act in each iteration");
        } else if (spec.iterations().measuredBatch() > 1 || spec.iterations().warmupBatch() > 1) {
            return Optional.of("it runs in batches");
        } else if (last == null) {
            return Optional.of("it has no warm-up");
        } else if (last.times().collecting() > MOST_COLLECTING * (double) last.nanos()) {
            return Optional.of("its collector would catch up during the other fork's turns");
        }
        return Optional.empty();
    }

    private static @Nullable String whyNoDuet(List<Side> sides) {
        for (Side side : sides) {
            Turn last = side.last();
            if (side.spec().threads() > 1 || (last != null && last.usedThreads())) {
                return THREADED;
            }
        }
        return sides.get(0).spec().timesSingleCalls() ? "its mode times single calls" : null;
    }
}
