package dev.assay.grader.timing.jmh;

import dev.assay.grader.support.Buildable;
import java.util.List;

/**
 * How long the forks of a round warm up and are measured.
 *
 * @param isShort whether the round only screens
 * @param jvmOptions for forks in lockstep
 */
@Buildable
record ForkPlan(Iterations iterations, WarmUp warmUp, boolean isShort, List<String> jvmOptions)
        implements ForkPlanBuilder.With {
    /** What a short round may add to its warm-up while the score is not steady. */
    private static final long SHORT_EXTRA_NANOS = 1_000_000_000L;

    /**
     * The kernel must clear each page that a heap uses for the first time, and for the default young generation that takes
     * longer than a short round. A small one is collected often, by one thread, since several would wait for each other.
     */
    private static final List<String> SMALL_HEAP = List.of("-Xmn32m", "-XX:ParallelGCThreads=1");

    static ForkPlan full(ForkSampler sampler) {
        return new ForkPlan(sampler.spec.iterations(), sampler.warmUp, false, List.of());
    }

    /** It has a warm-up of its own, from which the full one learns nothing. */
    static ForkPlan brief(ForkSampler sampler) {
        WarmUp warmUp = new WarmUp();
        warmUp.limit(SHORT_EXTRA_NANOS);
        Iterations plan = sampler.spec.iterations();
        return new ForkPlan(sampler.spec.isSingleShot() ? plan : plan.shortened(), warmUp, true, SMALL_HEAP);
    }
}
