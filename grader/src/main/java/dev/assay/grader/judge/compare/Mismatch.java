package dev.assay.grader.judge.compare;

import dev.assay.grader.model.Difference;

/**
 * Why an output was rejected.
 *
 * @param message one line, already escaped, such as {@code line 1, token 1: expected 3, got 4}
 */
public record Mismatch(String message, Difference difference) {}
