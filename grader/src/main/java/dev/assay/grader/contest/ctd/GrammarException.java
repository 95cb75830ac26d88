package dev.assay.grader.contest.ctd;

/** A grammar cannot be parsed or run. This says nothing about any input. */
public final class GrammarException extends RuntimeException {
    private final boolean located;

    GrammarException(String problem) {
        this(problem, false);
    }

    private GrammarException(String message, boolean located) {
        super(message, null, false, false);
        this.located = located;
    }

    /** This exception with its place in the grammar, unless it already has one. */
    GrammarException at(String place) {
        return located ? this : new GrammarException(place + ": " + getMessage(), true);
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
