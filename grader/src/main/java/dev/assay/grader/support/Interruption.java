package dev.assay.grader.support;

import java.util.ArrayList;
import java.util.List;

/** Tells those who must stop that the user pressed Ctrl-C, or that the process got SIGTERM. Thread-safe. */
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

    /** Whether anyone has asked to be told, and so has something to wind up. */
    public synchronized boolean isAwaited() {
        return !actions.isEmpty();
    }

    public synchronized void request() {
        requested = true;
        actions.forEach(Runnable::run);
    }
}
