package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.assay.grader.support.Buildable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with, or worth knowing about, a suite or a run.
 *
 * @param code the label of a {@link FindingCode}; a saved file may hold one that this release does not know
 * @param suite null if it concerns the whole run
 * @param path the file concerned, relative to the suite where there is one
 * @param fix what to do about it
 * @param solution the solution or submission that it is about; null for all other findings
 */
@Buildable
public record Finding(
        Severity severity,
        String code,
        @Nullable String suite,
        @Nullable String path,
        String message,
        @Nullable String fix,
        @Nullable String solution)
        implements FindingBuilder.With {

    /** An error fails the run. */
    public enum Severity {
        ERROR,
        WARNING,
        NOTE;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Finding(
            Severity severity,
            FindingCode code,
            @Nullable String suite,
            @Nullable String path,
            String message,
            @Nullable String fix) {
        this(severity, code.label(), suite, path, message, fix);
    }

    public Finding(
            Severity severity,
            String code,
            @Nullable String suite,
            @Nullable String path,
            String message,
            @Nullable String fix) {
        this(severity, code, suite, path, message, fix, null);
    }

    /** This finding, as one about a solution. A regrade of that solution replaces it. */
    public Finding about(String name) {
        return withSolution(name);
    }

    public boolean is(FindingCode kind) {
        return code.equals(kind.label());
    }

    public static Finding error(
            FindingCode code, @Nullable String suite, @Nullable String path, String message, String fix) {
        return new Finding(Severity.ERROR, code, suite, path, message, fix);
    }

    public static Finding warning(
            FindingCode code, @Nullable String suite, @Nullable String path, String message, String fix) {
        return new Finding(Severity.WARNING, code, suite, path, message, fix);
    }

    public static Finding note(FindingCode code, @Nullable String suite, @Nullable String path, String message) {
        return new Finding(Severity.NOTE, code, suite, path, message, null);
    }
}
