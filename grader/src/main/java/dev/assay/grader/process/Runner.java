package dev.assay.grader.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs one program at a time. Only {@link #cancel} and {@link #cancelCurrentRun} may be called from another thread. */
public interface Runner extends AutoCloseable {
    /**
     * Returns when the program and all that it started have ended.
     *
     * @param channel connects it to another runner's program, in place of its input and output
     * @throws IOException on our own failure, never the program's
     */
    Outcome run(Launch launch, InteractiveOutcome.@Nullable Channel channel) throws IOException;

    /** Hints that the next runs are one launch on these inputs in turn. A runner may then run ahead of its caller. */
    default void announceInputs(List<Path> inputs) {}

    /** Whether the next announced run has already started. */
    default boolean hasRunAhead() {
        return false;
    }

    /** Says that the last run was judged a failure. Only a cold start may decide that, so the next should be one. */
    default void noteFailure() {}

    /** Says that the last run's program gave another verdict when it was forked. It is never forked again. */
    default void noteForkDiffers() {}

    /** Ends the current run, if there is one, as {@link StopReason#CANCELLED}. */
    void cancelCurrentRun();

    /** Ends the current run, if there is one, and refuses later ones. */
    void cancel();

    @Override
    void close();
}
