package dev.assay.grader.support;

import java.util.ArrayList;
import java.util.List;

/** Tells its listeners that the user pressed Ctrl-C, or that the process got SIGTERM. Thread-safe. */
public final class Interruption {
    private final List<Runnable> actions = new ArrayList<>();
    private volatile boolean requested;

    public boolean isRequested() {
        return requested;
    }

    /** Runs the action when a stop is requested, or now if one has been. */
    public synchronized void onRequest(Runnable action) {
        actions.add(action);
        if (requested) {
            action.run();
        }
    }

    /** Whether any listener is registered, and so needs time to clean up. */
    public synchronized boolean isAwaited() {
        return !actions.isEmpty();
    }

    public synchronized void request() {
        requested = true;
        actions.forEach(Runnable::run);
    }
}
