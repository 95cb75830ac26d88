package dev.assay.grader.support;

/** Hears how far long work has come. {@link #advance} is called from many threads at once. This one shows nothing. */
public interface Progress {
    Progress NONE = new Progress() {};

    /** A phase of so many steps starts, and any earlier one ends. */
    default void begin(String phase, long steps) {}

    /** One step is done. {@code subject} is the user's text. */
    default void advance(String subject, boolean failed) {}

    /** Nothing is under way, so other output may follow. */
    default void end() {}
}
