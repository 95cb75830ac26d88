package dev.assay.grader.results;

/** What a command tells its caller. */
public final class ExitCode {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;
    public static final int FAULT = 3;

    private ExitCode() {}

    /** The code that a finished run with these results ends with. */
    public static int of(Results results) {
        boolean failed = !results.complete();
        for (SolutionResult solution : results.solutions()) {
            if (solution.verdict() == Verdict.JE) {
                return FAULT;
            }
            failed |= solution.verdict() != Verdict.AC;
        }
        for (Finding finding : results.findings()) {
            failed |= finding.severity() == Finding.Severity.ERROR;
        }
        for (Comparison comparison : results.comparisons()) {
            failed |= comparison.status() == Comparison.Status.REGRESSION
                    || comparison.status() == Comparison.Status.MISSING;
        }
        return failed ? FAILED : OK;
    }
}
