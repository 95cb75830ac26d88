package dev.assay.grader.measure;

import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Unit;

/** Why a benchmark has no ratio, and which status its row then gets. {@link Status#MISSING} fails the run. */
public enum Incomparable {
    /** The candidate does not have the benchmark, or failed on it. */
    NO_CANDIDATE(Status.MISSING),
    /** The baseline does not have the benchmark, or is an old version that never passed it. */
    NO_BASELINE(Status.NEW),
    /** The baseline is an old version that passed some runs and failed another. */
    FLAKY_BASELINE(Status.INCONCLUSIVE),
    /** The baseline failed, and the candidate may be the cause, or the baseline is not an old version. */
    BROKEN_BASELINE(Status.MISSING),
    /** The two sides give it in units that cannot be converted. */
    OTHER_UNIT(Status.MISSING),
    /** Measuring stopped before the first round. */
    NOT_RUN(Status.INCONCLUSIVE);

    /** The note of a {@link #NOT_RUN} row. */
    public static final String NOT_RUN_NOTE = "it was not run";

    final Status status;

    Incomparable(Status status) {
        this.status = status;
    }

    /** The note of a row whose unit changed. */
    public static String unitNote(Unit old, Unit now) {
        return "its unit changed from " + old.symbol() + " to " + now.symbol();
    }

    /** For an old version that failed. The benchmark counts as new only if the old version never passed it. */
    public static Incomparable oldVersionFailed(boolean passedBefore) {
        return passedBefore ? FLAKY_BASELINE : NO_BASELINE;
    }
}
