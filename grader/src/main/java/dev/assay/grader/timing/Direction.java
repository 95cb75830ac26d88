package dev.assay.grader.timing;

/** Which way a counter is better. */
public enum Direction {
    HIGHER,
    LOWER,
    UNKNOWN
}
