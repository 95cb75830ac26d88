package dev.assay.grader.support;

/** Receives the progress of long work. {@link #advance} is called from many threads at once. By default nothing is shown. */
public interface Progress {
    Progress NONE = new Progress() {};

    /** A phase with the given number of steps starts, and any earlier one ends. */
    default void begin(String phase, long steps) {}

    /** One step is done. {@code subject} is the user's text. */
    default void advance(String subject, boolean failed) {}

    /** No phase is running, so other output may follow. */
    default void end() {}
}
