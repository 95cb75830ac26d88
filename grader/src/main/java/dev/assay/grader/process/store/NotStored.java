package dev.assay.grader.process.store;

import java.io.IOException;

/** The store lacks a run, or the output of one, so the program must run again. */
public final class NotStored extends IOException {
    public NotStored() {
        super("a stored run is no longer there; run the command again");
    }
}
