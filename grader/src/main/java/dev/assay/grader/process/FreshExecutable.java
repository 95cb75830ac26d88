package dev.assay.grader.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Keeps files that this JVM has just written runnable. A child that another thread started during the writing holds the
 * file open for a moment, and until then Linux refuses to run it.
 */
public final class FreshExecutable {
    private static final int TRIES = 500;
    private static final long PAUSE_NANOS = 2_000_000;

    /** ETXTBSY, as Java reports it. Later versions write {@code error: 26}. */
    private static final String BUSY = "(?s).*\\berror(=|: )26\\b.*";

    /** Any number of threads may fill directories, or one may start a child. */
    private static final ReadWriteLock CHILDREN = new ReentrantReadWriteLock();

    private FreshExecutable() {}

    /** Fills a run's directory while no child starts, since a script there would not try again to run a busy file. */
    static void fill(Launch.Setup setup, Path directory) throws IOException {
        CHILDREN.readLock().lock();
        try {
            setup.fill(directory);
        } finally {
            CHILDREN.readLock().unlock();
        }
    }

    /** Starts a child, and tries again while its own file is busy. */
    public static Process start(ProcessBuilder builder) throws IOException {
        for (int tries = 0; ; tries++) {
            CHILDREN.writeLock().lock();
            try {
                return builder.start();
            } catch (IOException e) {
                if (tries == TRIES || !String.valueOf(e.getMessage()).matches(BUSY)) {
                    throw e;
                }
            } finally {
                CHILDREN.writeLock().unlock();
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }
}
