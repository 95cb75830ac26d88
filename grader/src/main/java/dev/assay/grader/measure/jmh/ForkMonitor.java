package dev.assay.grader.measure.jmh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Follows a fork while it runs. */
interface ForkMonitor {
    int periodMillis();

    /**
     * Called once in each period, until the fork ends.
     *
     * @param log JMH's own output for this fork, which may not exist yet
     */
    void poll(long hostPid, Path log) throws IOException;

    /** The JVM that a host has started, if there is one now. */
    static Optional<ProcessHandle> forkOf(long hostPid) {
        return ProcessHandle.of(hostPid).flatMap(host -> host.children().findAny());
    }
}
