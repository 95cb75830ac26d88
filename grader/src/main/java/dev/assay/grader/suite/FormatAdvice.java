package dev.assay.grader.suite;

import org.jspecify.annotations.Nullable;

/**
 * What later stages need in order to advise a user in the terms of a suite's format. With it, none of them has to know
 * which format that is.
 *
 * @param settingsFile the file that holds the suite's settings, relative to its root
 * @param expectsInputValidator whether a missing input validator deserves a warning, and not only a note
 * @param addInputValidator the fix for a suite with no input validator
 * @param addAcceptedSolution the fix for a suite with no accepted solution
 * @param addWrongSolution the fix for a suite with no wrong solution
 * @param addCaseByHand how to add a case, in a format whose cases Assay cannot write; otherwise null
 */
public record FormatAdvice(
        String settingsFile,
        boolean expectsInputValidator,
        String addInputValidator,
        String addAcceptedSolution,
        String addWrongSolution,
        @Nullable String addCaseByHand) {
    /** For a folder of cases that is in no package format. */
    public static final FormatAdvice PLAIN = new FormatAdvice(
            "assay.yaml",
            false,
            "add one to input_validators/ that reads a case and exits with 42 if it is valid",
            "put one in solutions/accepted/",
            "put one in solutions/wrong_answer/",
            null);
}
