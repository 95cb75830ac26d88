package dev.assay.grader.process.supervisor;

import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/**
 * Starts a program whose file this JVM has just written. A child that another thread started during the writing holds the
 * file open for a moment, and until then Linux refuses to run it.
 */
final class FreshExecutable {
    private static final int TRIES = 500;
    private static final long PAUSE_NANOS = 2_000_000;

    /** ETXTBSY, as Java reports it. Later versions write {@code error: 26}. */
    private static final String BUSY = "(?s).*\\berror(=|: )26\\b.*";

    private FreshExecutable() {}

    static Process start(ProcessBuilder builder) throws IOException {
        for (int tries = 0; ; tries++) {
            try {
                return builder.start();
            } catch (IOException e) {
                if (tries == TRIES || !String.valueOf(e.getMessage()).matches(BUSY)) {
                    throw e;
                }
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }
}
