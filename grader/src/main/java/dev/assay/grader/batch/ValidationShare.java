package dev.assay.grader.batch;

import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;

/** The part of a validation that one run does: all of it, or one shard's part. */
public interface ValidationShare {
    ValidationShare ALL = new ValidationShare() {};

    /** Whether this run checks the suite's data, validators and checker, and reports the findings from reading it. */
    default boolean checks(Suite suite) {
        return true;
    }

    /** For a suite that {@link #infersLimit}, the answer is the same for every reference solution. */
    default boolean runs(Suite suite, ReferenceSolution reference) {
        return true;
    }

    /**
     * Whether the suite's time limit is computed from its reference solutions' times, so that they must run together.
     */
    static boolean infersLimit(Suite suite) {
        return suite.config().timeRule() != null
                && !suite.cases().isEmpty()
                && suite.settings().get(Setting.TIME_LIMIT).isEmpty();
    }
}
