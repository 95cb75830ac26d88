package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with, or worth knowing about, a suite or a run.
 *
 * @param code the label of a {@link FindingCode}; a saved file may hold one that this release does not know
 * @param suite null if it concerns the whole run
 * @param path the file concerned, relative to the suite where there is one
 * @param fix what to do about it
 */
public record Finding(
        Severity severity,
        String code,
        @Nullable String suite,
        @Nullable String path,
        String message,
        @Nullable String fix) {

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
