package dev.assay.grader.support;

/** A value that cannot be parsed. The caller knows where it came from, and adds that with {@link #at}. */
public final class BadValueException extends RuntimeException {
    private final String problem;
    private final String fix;

    public BadValueException(String problem, String fix) {
        super(problem);
        this.problem = problem;
        this.fix = fix;
    }

    public Diagnostic at(String where) {
        return new Diagnostic(where, problem, fix);
    }
}
