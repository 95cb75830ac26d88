package dev.assay.grader.timing;

/**
 * Whether one side of a comparison has a figure. {@link Incomparable} says what follows from it.
 *
 * @param account completes a sentence that starts with "the baseline" or "the candidate"
 */
public record Presence(State state, String account) {
    public static final Presence MEASURED = new Presence(State.MEASURED, "has it");
    public static final Presence NOT_RUN = new Presence(State.NOT_RUN, "was not run");
    public static final Presence ABSENT = new Presence(State.ABSENT, "does not have it");

    /** What its runs have shown. */
    public enum State {
        MEASURED,
        /** Measuring stopped before its first run. */
        NOT_RUN,
        /** It has no such benchmark. */
        ABSENT,
        /** It failed, and never passed. */
        FAILED,
        /** It passed some runs and failed another. */
        FLAKY,
        /** It failed in a way that does not show the benchmark to be new, as when the other side may be the cause. */
        BROKEN
    }

    public static Presence failed(boolean passedBefore, String account) {
        return new Presence(passedBefore ? State.FLAKY : State.FAILED, account);
    }
}
