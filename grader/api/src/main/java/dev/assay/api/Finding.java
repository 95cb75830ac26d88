package dev.assay.api;

import java.util.Optional;

/** Something wrong with, or worth knowing about, a suite or a run. Immutable. */
public final class Finding {
    private final dev.assay.grader.model.Finding finding;

    /** How serious a finding is. */
    public enum Severity {
        /** It fails the run. */
        ERROR,
        /** It fails a {@linkplain Request#strict strict} validation. */
        WARNING,
        /** It fails nothing. */
        NOTE
    }

    Finding(dev.assay.grader.model.Finding finding) {
        this.finding = finding;
    }

    /** How serious it is. */
    public Severity severity() {
        return switch (finding.severity()) {
            case ERROR -> Severity.ERROR;
            case WARNING -> Severity.WARNING;
            case NOTE -> Severity.NOTE;
        };
    }

    /** Its kind, such as {@code missing-answer}. Codes do not change, and the manual lists them. */
    public String code() {
        return finding.code();
    }

    /** The suite's name; empty if it concerns the whole run. */
    public Optional<String> suite() {
        return Optional.ofNullable(finding.suite());
    }

    /** The file concerned, relative to the suite where there is one. */
    public Optional<String> path() {
        return Optional.ofNullable(finding.path());
    }

    /** What was found, for people. */
    public String message() {
        return finding.message();
    }

    /** What to do about it. */
    public Optional<String> fix() {
        return Optional.ofNullable(finding.fix());
    }

    /** All of the finding, for people. The wording may change. */
    @Override
    public String toString() {
        return finding.severity().label() + "[" + code() + "]: "
                + suite().map(name -> name + ": ").orElse("")
                + path().map(name -> name + ": ").orElse("")
                + message()
                + fix().map(text -> "\n  fix: " + text).orElse("");
    }
}
