package dev.assay.grader.run.batch;

import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;

/** The part of a validation that one run does: all of it, or one shard's part. */
public interface ValidationShare {
    ValidationShare ALL = new ValidationShare() {};

    /** Whether this run checks the suite's data, validators and checker, and reports the findings from reading it. */
    default boolean checks(Suite suite) {
        return true;
    }

    /** For a suite that {@link Suite#infersTimeLimit}, the answer is the same for every reference solution. */
    default boolean runs(Suite suite, ReferenceSolution reference) {
        return true;
    }
}
