package dev.assay.grader.results;

import org.jspecify.annotations.Nullable;

/**
 * One solution on one suite.
 *
 * @param verdict JE if any case was; else that of the first case that failed; SKIPPED if it could not be run in full
 * @param score in a plain suite, the percentage of cases passed; null if nothing was judged
 * @param language null for a command
 * @param timeLimitSeconds with its language's factor
 * @param message why it did not build or was skipped; it may have many lines, and is not escaped
 * @param rerun a shell command that runs it on this suite again; {@code --cases} can be added
 */
public record SolutionResult(
        String suite,
        String solution,
        Verdict verdict,
        @Nullable Double score,
        double maxScore,
        int passed,
        int cases,
        @Nullable String language,
        double timeLimitSeconds,
        @Nullable String message,
        @Nullable String rerun) {

    /** A solution whose cases have not been summed up yet. */
    public static SolutionResult planned(
            String suite,
            String solution,
            @Nullable String language,
            double timeLimitSeconds,
            @Nullable String message,
            @Nullable String rerun) {
        return new SolutionResult(
                suite, solution, Verdict.SKIPPED, null, 100, 0, 0, language, timeLimitSeconds, message, rerun);
    }
}
