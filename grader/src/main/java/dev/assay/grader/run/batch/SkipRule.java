package dev.assay.grader.run.batch;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;

/**
 * Decides which of a solution's later cases need not run. It sees the results in the suite's order however many cases
 * run at once, and never sees a case that it skipped, so the outcome does not depend on the number of jobs.
 */
@FunctionalInterface
public interface SkipRule {
    /** Called once the solution is built, before any result, with its time limit including its language's factor. */
    default void start(double timeLimitSeconds) {}

    /** Whether the solution should be too slow, so that a second case beside the first would reach the limit for nothing. */
    default boolean expectsTimeLimit() {
        return false;
    }

    /** Whether the solution is allowed this verdict, after which its other cases may be skipped. */
    default boolean allows(Verdict verdict) {
        return false;
    }

    void after(int index, CaseResult result, Skipper skipper);

    /** Marks later cases as skipped. */
    interface Skipper {
        /** From {@code from} up to, but not including, {@code to}. */
        void skip(int from, int to, String reason);
    }

    static SkipRule failFast() {
        return (index, result, skipper) -> {
            if (result.verdict().isFailure()) {
                skipper.skip(index + 1, Integer.MAX_VALUE, "an earlier case failed");
            }
        };
    }
}
