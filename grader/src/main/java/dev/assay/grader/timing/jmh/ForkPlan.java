package dev.assay.grader.timing.jmh;

import java.util.List;

/**
 * How long the forks of a round warm up and are measured.
 *
 * @param isShort whether the round only screens
 */
record ForkPlan(Iterations iterations, WarmUp warmUp, boolean isShort) {
    /** What a short round may add to its warm-up while the score is not steady. */
    private static final long SHORT_EXTRA_NANOS = 1_000_000_000L;

    /**
     * The kernel must clear each page that a heap uses for the first time. With the default young generation, that takes
     * longer than a short round itself, and disturbs its turns.
     */
    List<String> jvmOptions() {
        return isShort ? List.of("-Xmn32m") : List.of();
    }

    static ForkPlan full(ForkSampler sampler) {
        return new ForkPlan(sampler.spec.iterations(), sampler.warmUp, false);
    }

    /** It has a warm-up of its own, from which the full one learns nothing. */
    static ForkPlan brief(ForkSampler sampler) {
        WarmUp warmUp = new WarmUp();
        warmUp.limit(SHORT_EXTRA_NANOS);
        Iterations plan = sampler.spec.iterations();
        return new ForkPlan(sampler.spec.isSingleShot() ? plan : plan.shortened(), warmUp, true);
    }
}
