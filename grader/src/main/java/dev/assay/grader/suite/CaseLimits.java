package dev.assay.grader.suite;

import org.jspecify.annotations.Nullable;

/**
 * The limits that one case has in place of its suite's. Null stands for the suite's limit.
 *
 * @param timeFactor its time limit as a multiple of the suite's, so that a language's factor and the extra time that
 *     validation gives apply to both alike
 */
public record CaseLimits(
        @Nullable Double timeFactor,
        @Nullable Long memoryBytes,
        @Nullable Long outputBytes) {
    public static final CaseLimits NONE = new CaseLimits(null, null, null);

    public boolean isEmpty() {
        return timeFactor == null && memoryBytes == null && outputBytes == null;
    }

    /** The case's time limit, given the suite's in any unit. */
    public double scale(double suiteTimeLimit) {
        return timeFactor == null ? suiteTimeLimit : suiteTimeLimit * timeFactor;
    }
}
