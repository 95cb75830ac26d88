package dev.assay.grader.report;

/** The colour scheme that the reader's system prefers. */
public enum Theme {
    LIGHT,
    DARK
}
