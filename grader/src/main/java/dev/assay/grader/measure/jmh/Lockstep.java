package dev.assay.grader.measure.jmh;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Measures forks. Two forks warm up at once, and then take turns in the order ABBA, so that a steady drift of the machine
 * favours neither. Only their workers are pinned to the shared core. Compilers and collectors stay free, as in plain JMH.
 */
final class Lockstep {
    private static final long IDLE_CHECK_NANOS = 30_000_000;
    private static final double MOST_IDLE_WORK = 0.25;

    private static final int GROWTH_PAGES = 256;

    private Lockstep() {}

    /**
     * What a pair of forks measured.
     *
     * @param whyNoDuet null if the forks shared one core
     */
    record Pair(
            ForkResult first,
            ForkResult second,
            @Nullable String whyNoDuet,
            @Nullable String note) {}

    /** One fork, in its author's iterations. */
    static ForkResult alone(JmhJar jar, Workload workload, WarmUp warmUp) throws Fork.Crash {
        try (Fork fork = new Fork(jar, workload, false)) {
            List<Fork> forks = List.of(fork);
            fork.connect();
            warmUp.run(forks);
            TurnPlan plan = TurnPlan.whole(List.of(TurnPlan.Side.of(fork)), null);
            measure(forks, plan);
            return ForkResult.of(fork, plan);
        }
    }

    /**
     * Two forks that have been started. Null if one works between its turns, which would slow the other down.
     *
     * @param forced whether to pin forks whose threads have not been seen, because they have no warm-up
     */
    static @Nullable Pair together(Fork first, Fork second, WarmUp warmUp, @Nullable SharedCore core, boolean forced)
            throws Fork.Crash {
        List<Fork> forks = List.of(first, second);
        first.connect();
        second.connect();
        first.partner = second;
        second.partner = first;
        warmUp.run(forks);
        TurnPlan plan =
                TurnPlan.inLockstep(forks.stream().map(TurnPlan.Side::of).toList());
        String whyNoDuet = plan.whyNoDuet();
        if (TurnPlan.THREADED.equals(whyNoDuet) && workBetweenTurns(forks)) {
            return null;
        }
        if (whyNoDuet == null) {
            whyNoDuet = pin(forks, core, forced);
        }
        measure(forks, whyNoDuet == null ? plan : plan.oneAtATime());
        if (plan.split() && !plan.together()) {
            List<Integer> kept = settledTurns(first.turns, second.turns);
            for (Fork fork : forks) {
                List<Turn> turns = kept.stream().map(fork.turns::get).toList();
                fork.turns.clear();
                fork.turns.addAll(turns);
            }
        }
        return new Pair(ForkResult.of(first, plan), ForkResult.of(second, plan), whyNoDuet, plan.note());
    }

    /**
     * The places of the turns in which neither fork's heap grew. The first use of a page can cost more than the work that
     * uses it, and happens once, like warming up. If memory grows in most turns, that is the benchmark's own doing, and all count.
     */
    static List<Integer> settledTurns(List<Turn> first, List<Turn> second) {
        List<Integer> all = IntStream.range(0, first.size()).boxed().toList();
        List<Integer> settled = all.stream()
                .filter(i -> Math.max(first.get(i).grownPages(), second.get(i).grownPages()) < GROWTH_PAGES)
                .toList();
        return 3 * settled.size() >= all.size() ? settled : all;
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

    private static void measure(List<Fork> forks, TurnPlan plan) throws Fork.Crash {
        for (Fork fork : forks) {
            if (fork.workload.has(Trait.ITERATION_FIXTURE)
                    && !fork.workload.isSingleShot()
                    && !fork.warmups.isEmpty()) {
                fork.order(0, 0);
                fork.emptyTurn = fork.await();
            }
        }
        // The trial's tear-down runs in the last iteration. Where iterations mean nothing, it gets one of its own.
        int iterations = plan.count() + (plan.split() ? 1 : 0);
        int last = forks.size() - 1;
        for (int turn = 0; turn < plan.count(); turn++) {
            List<Fork> inOrder = turn % 2 == 0 || last == 0 ? forks : List.of(forks.get(last), forks.get(0));
            for (Fork fork : inOrder) {
                fork.order(plan.nanos(), iterations);
                if (!plan.together()) {
                    fork.turns.add(fork.await());
                }
            }
            for (Fork fork : plan.together() ? inOrder : List.<Fork>of()) {
                fork.turns.add(fork.await());
            }
        }
        forks.forEach(Fork::release);
        for (Fork fork : forks) {
            fork.finish();
        }
    }
}
