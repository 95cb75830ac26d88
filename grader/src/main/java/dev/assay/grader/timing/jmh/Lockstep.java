package dev.assay.grader.timing.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Measures forks. Two forks warm up at once, and then take turns. Only their workers are pinned to the shared core.
 * Compilers and collectors stay free, as in plain JMH.
 */
final class Lockstep {
    private static final long IDLE_CHECK_NANOS = 30_000_000;
    private static final double MOST_IDLE_WORK = 0.25;

    private Lockstep() {}

    /**
     * What a pair of forks measured.
     *
     * @param whyNoDuet null if the forks shared one core
     * @param heapGrew whether a growing heap disturbed the measurement
     * @param shortened whether the budget cut the measuring time
     */
    record Pair(
            ForkResult first,
            ForkResult second,
            @Nullable String whyNoDuet,
            @Nullable String note,
            boolean heapGrew,
            boolean shortened) {}

    /** One fork, in its author's iterations. */
    static ForkResult alone(JmhJar jar, BenchmarkSpec spec, WarmUp warmUp) throws Fork.Crash {
        try (Fork fork = new Fork(jar, spec, false, List.of())) {
            List<Fork> forks = List.of(fork);
            fork.connect();
            warmUp.run(forks);
            TurnPlan plan = TurnPlan.whole(List.of(TurnPlan.Side.of(fork)), null);
            measure(forks, plan, 0);
            return ForkResult.of(fork, plan);
        }
    }

    /**
     * Two forks that have been started. Null if one works between its turns, which would slow the other down.
     *
     * @param forced whether to pin forks whose threads have not been seen, because they have no warm-up
     * @param whole whether each turn is one of the author's iterations, even where it could be shorter
     */
    static @Nullable Pair together(
            Fork first,
            Fork second,
            WarmUp warmUp,
            RoundBudget budget,
            @Nullable SharedCore core,
            boolean forced,
            boolean whole)
            throws Fork.Crash {
        long start = System.nanoTime();
        List<Fork> forks = List.of(first, second);
        first.connect();
        second.connect();
        first.partner = second;
        second.partner = first;
        warmUp.run(forks);
        List<TurnPlan.Side> sides = forks.stream().map(TurnPlan.Side::of).toList();
        TurnPlan plan = whole ? TurnPlan.whole(sides, null) : TurnPlan.inLockstep(sides);
        String whyNoDuet = plan.whyNoDuet();
        if (TurnPlan.THREADED.equals(whyNoDuet) && workBetweenTurns(forks)) {
            return null;
        }
        if (whyNoDuet == null) {
            whyNoDuet = pin(forks, core, forced);
        }
        long spentNanos = System.nanoTime() - start;
        Iterations planned = first.spec.iterations();
        TurnPlan full = whyNoDuet == null ? plan : plan.oneAtATime();
        TurnSchedule schedule = measure(
                forks,
                full.lasting(budget.measuredShare(spentNanos, planned)),
                budget.spareNanos(spentNanos, planned, plan.together()));
        return new Pair(
                ForkResult.of(first, plan),
                ForkResult.of(second, plan),
                whyNoDuet,
                plan.note(),
                schedule.wasDisturbed(),
                !schedule.fulfils(full));
    }

    /** Null if the workers are pinned, or else the reason. */
    private static @Nullable String pin(List<Fork> forks, @Nullable SharedCore core, boolean forced) {
        boolean cold = forks.get(0).warmups.isEmpty();
        if (core == null) {
            return "a duet needs the supervisor and taskset";
        }
        if (cold && !forced) {
            return "it has no warm-up that would show its threads";
        }
        // A worker that has not started yet inherits the core from JMH's own thread.
        boolean pinned = forks.stream()
                .allMatch(fork -> core.pin(
                        cold
                                ? fork.clock().named(ThreadClock.MAIN)
                                : fork.clock().workers()));
        return pinned ? null : "its thread could not be pinned";
    }

    private static boolean workBetweenTurns(List<Fork> forks) {
        forks.forEach(fork -> fork.clock().lap());
        long start = System.nanoTime();
        LockSupport.parkNanos(IDLE_CHECK_NANOS);
        long most = forks.stream()
                .mapToLong(fork -> fork.clock().lap().beside())
                .max()
                .orElseThrow();
        return most > MOST_IDLE_WORK * (double) Math.max(IDLE_CHECK_NANOS, System.nanoTime() - start);
    }

    private static TurnSchedule measure(List<Fork> forks, TurnPlan plan, long spareNanos) throws Fork.Crash {
        for (Fork fork : forks) {
            fork.clock().limitToWorkerAndPauses();
            if (fork.spec.has(Trait.ITERATION_FIXTURE) && !fork.spec.isSingleShot() && !fork.warmups.isEmpty()) {
                fork.order(0, 0);
                fork.emptyTurn = fork.await();
            }
        }
        // The trial's tear-down runs in the last iteration. Where iterations mean nothing, it gets one of its own.
        int iterations = plan.split() ? TurnProfiler.OPEN_ENDED : plan.leastCount();
        TurnSchedule schedule = new TurnSchedule(plan, forks.size(), spareNanos);
        for (List<Integer> next = schedule.next(); !next.isEmpty(); next = schedule.next()) {
            schedule.record(takeTurns(next.stream().map(forks::get).toList(), plan, iterations));
        }
        for (int place = 0; place < forks.size(); place++) {
            forks.get(place).turns.addAll(schedule.turnsOf(place));
            forks.get(place).pausesLeftOut = schedule.pausesLeftOut(place);
        }
        forks.forEach(Fork::release);
        for (Fork fork : forks) {
            fork.finish();
        }
        return schedule;
    }

    /** One turn of each fork, in their order. */
    private static List<Turn> takeTurns(List<Fork> forks, TurnPlan plan, int iterations) throws Fork.Crash {
        List<Turn> turns = new ArrayList<>();
        for (Fork fork : forks) {
            fork.order(plan.nanos(), iterations);
            if (!plan.together()) {
                turns.add(fork.await());
            }
        }
        for (Fork fork : plan.together() ? forks : List.<Fork>of()) {
            turns.add(fork.await());
        }
        return turns;
    }
}
