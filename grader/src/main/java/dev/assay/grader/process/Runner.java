package dev.assay.grader.process;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Runs one program at a time. Only {@link #cancel} may be called from another thread. */
interface Runner extends AutoCloseable {
    /**
     * Returns when the program and all that it started have ended.
     *
     * @param channel connects it to another runner's program, in place of its input and output
     * @throws IOException on our own failure, never the program's
     */
    Outcome run(Launch launch, Dialogue.@Nullable Channel channel) throws IOException;

    /** Ends the current run, if there is one, and refuses later ones. */
    void cancel();

    @Override
    void close();
}
