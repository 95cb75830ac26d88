package dev.assay.grader.model;

import org.jspecify.annotations.Nullable;

/**
 * A reason to check a mark before it counts, since it rests on a guess.
 *
 * @param code the label of a {@link FindingCode}; a saved file may hold one that this release does not know
 * @param reason what is open, without the solution's name; for the teacher
 * @param fix how to settle it
 */
public record Review(String code, String reason, String fix) {
    public static Review of(FindingCode code, String reason, String fix) {
        return new Review(code.label(), reason, fix);
    }

    public boolean is(FindingCode kind) {
        return code.equals(kind.label());
    }

    /** The warning that tells of it. {@code suite} is null if it holds for all of the solution's suites. */
    public Finding warning(@Nullable String suite, String solution) {
        return new Finding(Finding.Severity.WARNING, code, suite, null, solution + ": " + reason, fix, solution);
    }
}
