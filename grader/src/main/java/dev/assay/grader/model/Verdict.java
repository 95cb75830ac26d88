package dev.assay.grader.model;

/** What a run, or a solution as a whole, was judged to be. */
public enum Verdict {
    AC("accepted"),
    WA("wrong answer"),
    TLE("time limit exceeded"),
    MLE("memory limit exceeded"),
    OLE("output limit exceeded"),
    RTE("run-time error"),
    CE("compile error"),
    /** A fault of a checker, of the suite or of Assay; never the solution's. */
    JE("judge error"),
    SKIPPED("skipped");

    private final String description;

    Verdict(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** Whether it was judged and did not pass. */
    public boolean isFailure() {
        return this != AC && this != SKIPPED;
    }
}
