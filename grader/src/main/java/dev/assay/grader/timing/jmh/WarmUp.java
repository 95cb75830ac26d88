package dev.assay.grader.timing.jmh;

import java.util.List;

/**
 * Warms up the forks of one benchmark: first as planned, and then on until the score is steady. It learns from
 * the first forks, so one instance serves all of them.
 */
final class WarmUp {
    private static final long LONGEST_EXTRA_NANOS = 10_000_000_000L;
    private static final long SHORTEST_STEP_NANOS = 50_000_000;
    private static final long STEP_NANOS = 100_000_000;

    /** The share of a step for which the compilers may be busy. */
    private static final double MOST_COMPILING = 0.25;

    /** A cost below this share of the best earlier one is still falling. */
    private static final double FALLING = 0.88;

    /** HotSpot compiles a method in its final form after about 5,000 calls, and sooner if it has long loops. */
    private static final long CALLS_TO_COMPILE = 6000;

    /** A slower operation could not reach even the lower count within the longest warm-up. */
    private static final double SLOWEST_TO_WAIT_FOR_SECONDS = 0.02;

    /** A cost this far above the final one came before a late compilation, and is more than noise. */
    private static final double LATE_STEP = 2;

    private long extraNanos = LONGEST_EXTRA_NANOS;
    private boolean lookAhead = true;
    private long leastNanos;
    private int runs;
    private int unsteady;

    /** Sets what a budget can spare for each warm-up, beyond the planned one. */
    void limit(long nanos) {
        extraNanos = Math.min(nanos, LONGEST_EXTRA_NANOS);
        lookAhead = nanos >= LONGEST_EXTRA_NANOS;
    }

    /** Whether most warm-ups reached their limit first. */
    boolean neverSteady() {
        return 2 * unsteady > runs;
    }

    /** The forks run at the same time, wherever there is room, and for equally long. */
    void run(List<Fork> forks) throws Fork.Crash {
        BenchmarkSpec spec = forks.get(0).spec;
        Iterations plan = spec.iterations();
        for (int i = 0; i < plan.warmups(); i++) {
            step(forks, plan.warmupNanos());
        }
        // No warm-up, or a number of single shots, is a choice of how cold the code is meant to be.
        if (plan.warmups() == 0 || spec.isSingleShot()) {
            return;
        }
        boolean whole = forks.stream().anyMatch(fork -> fork.spec.has(Trait.ITERATION_FIXTURE));
        long stepNanos =
                whole ? plan.warmupNanos() : Math.max(SHORTEST_STEP_NANOS, Math.min(STEP_NANOS, plan.warmupNanos()));
        long start = System.nanoTime();
        boolean waitForCompiler = lookAhead && plan.defaultWarmup();
        // The first iteration has the set-up, and so says little.
        while (forks.get(0).warmups.size() < 2
                || (System.nanoTime() - start < extraNanos
                        && forks.stream().anyMatch(fork -> needsMore(fork.warmups, waitForCompiler)))) {
            step(forks, stepNanos);
        }
        runs++;
        unsteady += forks.stream().allMatch(fork -> isSteady(fork.warmups)) ? 0 : 1;
        if (waitForCompiler) {
            forks.forEach(fork -> leastNanos = Math.max(leastNanos, nanosToLastStep(fork.warmups)));
        }
        lookAhead = false;
    }

    private static void step(List<Fork> forks, long nanos) throws Fork.Crash {
        for (Fork fork : forks) {
            fork.order(nanos, 0);
        }
        for (Fork fork : forks) {
            fork.warmups.add(fork.await());
        }
    }

    private boolean needsMore(List<Turn> steps, boolean waitForCompiler) {
        return !isSteady(steps)
                || steps.stream().mapToLong(Turn::nanos).sum() < leastNanos
                || (waitForCompiler
                        && best(steps) < SLOWEST_TO_WAIT_FOR_SECONDS
                        && steps.stream().mapToLong(Turn::allOps).sum() < CALLS_TO_COMPILE);
    }

    /** Whether the compilers are at rest, and the last third of the steps is no faster than those before it. */
    static boolean isSteady(List<Turn> steps) {
        Turn last = steps.get(steps.size() - 1);
        int split = steps.size() - Math.max(1, steps.size() / 3);
        return last.times().compiling() < MOST_COMPILING * (double) last.nanos()
                && best(steps.subList(split, steps.size())) >= FALLING * best(steps.subList(0, split));
    }

    /** How long the cost took to come near its final value. */
    static long nanosToLastStep(List<Turn> steps) {
        double near = LATE_STEP * best(steps);
        return steps.stream()
                        .takeWhile(step -> step.ownSeconds(false) > near)
                        .mapToLong(Turn::nanos)
                        .sum()
                * 5
                / 4;
    }

    /** Noise only adds to a cost, so the least is the most reliable. */
    private static double best(List<Turn> steps) {
        return steps.stream().mapToDouble(step -> step.ownSeconds(false)).min().orElseThrow();
    }
}
