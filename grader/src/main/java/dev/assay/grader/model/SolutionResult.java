package dev.assay.grader.model;

import dev.assay.grader.support.Buildable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One solution on one suite.
 *
 * @param verdict JE if any case was; else that of the first case that failed, or what the suite's groups make of them;
 *     SKIPPED if it could not be run in full
 * @param score in a suite without points, the percentage of cases passed; null if nothing was judged, or after JE
 * @param maxScore 0 if the score has no upper bound
 * @param language null for a command
 * @param timeLimitSeconds with its language's factor
 * @param message why it did not build or was skipped; it may have many lines, and is not escaped
 * @param rerun a shell command that runs it on this suite again; {@code --cases} can be added
 * @param groups those that hold cases themselves, in order; the same for each solution of a suite
 * @param expectation null unless it is a reference solution that {@code validate} ran
 * @param asExpected null if there is no expectation, or if too little was run to tell
 * @param entryPoint the file that it starts from, relative to the submission; null for a command, or if none was found
 * @param student null unless it came in a course system's download
 * @param missing whether the student submitted nothing for this suite
 * @param review why the mark must be checked before it counts; empty if it rests on no guess
 * @param studentMessage the message without the advice that is meant for the teacher; null if it has none
 * @param briefMessage the start of the message, before it quotes the compiler; null if it quotes none
 * @param blockedBy the code of the finding that kept all of the suite's solutions from being judged; else null
 */
@Buildable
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
        @Nullable String rerun,
        List<GroupResult> groups,
        @Nullable Expectation expectation,
        @Nullable Boolean asExpected,
        @Nullable String entryPoint,
        @Nullable Student student,
        boolean missing,
        List<Review> review,
        @Nullable String studentMessage,
        @Nullable String briefMessage,
        @Nullable String blockedBy)
        implements SolutionResultBuilder.With {

    /** A solution whose cases have not been summed up yet. */
    public static SolutionResult planned(
            String suite,
            String solution,
            @Nullable String language,
            double timeLimitSeconds,
            @Nullable String message,
            @Nullable String rerun) {
        return SolutionResultBuilder.builder()
                .suite(suite)
                .solution(solution)
                .verdict(Verdict.SKIPPED)
                .maxScore(100)
                .language(language)
                .timeLimitSeconds(timeLimitSeconds)
                .message(message)
                .rerun(rerun)
                .build();
    }

    /** This row, held to an expectation under a time limit. */
    public SolutionResult expecting(Expectation expected, double limitSeconds, @Nullable Boolean met) {
        return with().expectation(expected)
                .timeLimitSeconds(limitSeconds)
                .asExpected(met)
                .build();
    }

    /** This row, with the file that it starts from and the student who submitted it. */
    public SolutionResult withOrigin(@Nullable String start, @Nullable Student author) {
        return withEntryPoint(start).withStudent(author);
    }

    /** This row, with more reasons to check its mark. One that it has already is not repeated. */
    public SolutionResult plusReview(List<Review> more) {
        return more.isEmpty()
                ? this
                : withReview(
                        Stream.concat(review.stream(), more.stream()).distinct().toList());
    }
}
