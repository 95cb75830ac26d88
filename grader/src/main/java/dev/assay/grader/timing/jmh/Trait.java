package dev.assay.grader.timing.jmh;

/** Something that a benchmark or JMH's options do besides the timed calls. A fixture is a set-up or a tear-down method. */
enum Trait {
    TRIAL_SETUP,
    TRIAL_TEARDOWN,
    ITERATION_FIXTURE,
    INVOCATION_FIXTURE,
    COUNTERS,
    /** {@code -prof} or {@code -gc}, which act in each iteration. */
    ITERATION_OPTIONS,
    /** Assay's JVM cannot load the benchmark's classes, so any fixture is possible. */
    UNREADABLE
}
