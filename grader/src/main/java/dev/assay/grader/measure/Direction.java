package dev.assay.grader.measure;

/** Which way a counter is better. */
public enum Direction {
    HIGHER,
    LOWER,
    UNKNOWN
}
