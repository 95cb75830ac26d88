package dev.assay.grader.judge.compare;

import dev.assay.grader.model.Difference;

/**
 * Why an output was rejected.
 *
 * @param studentMessage one line, already escaped, such as {@code line 1, token 1: expected 3, got 4}
 * @param flags those that would accept the output; empty if none would
 */
public record Mismatch(String studentMessage, String flags, Difference difference) {
    /** The message for someone who can change the flags. */
    public String message() {
        return flags.isEmpty() ? studentMessage : studentMessage + "; " + flags + " would accept this output";
    }
}
