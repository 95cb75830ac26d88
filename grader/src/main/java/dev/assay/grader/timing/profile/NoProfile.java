package dev.assay.grader.timing.profile;

/** A regression cannot be profiled. The message says why, and what to do if anything would help. */
public final class NoProfile extends Exception {
    public NoProfile(String reason) {
        super(reason);
    }
}
