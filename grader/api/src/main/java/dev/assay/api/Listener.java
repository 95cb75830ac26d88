package dev.assay.api;

/**
 * Hears of a run while it lasts. Every method does nothing by default.
 *
 * <p>Calls never overlap, but they may come on different threads, and the run waits for them. None comes after the run
 * has returned. If one throws, the run stops, cleans up, and throws that exception to its caller.
 */
public interface Listener {
    /** A finding that is known early, such as a missing sandbox layer. {@link Results#findings} has these and the rest. */
    default void findingMade(Finding finding) {}

    /**
     * One solution's result on one case. Those of one solution on one suite come in the suite's order. Validation may
     * judge a case again once it has inferred a time limit; the returned results are the final ones.
     */
    default void caseFinished(CaseResult result) {}
}
