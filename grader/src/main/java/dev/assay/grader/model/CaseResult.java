package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.assay.grader.support.Buildable;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One solution on one case.
 *
 * @param message why it did not pass, or what the checker said; one line, already escaped
 * @param score what a checker gave the case, if it gave anything
 * @param detail kept for the first failures of each solution
 * @param studentMessage the message without what is meant for judges and teachers. Every WA has one, which may be empty.
 *     Null for another verdict means that the message serves students too.
 */
@Buildable
public record CaseResult(
        String suite,
        String solution,
        @JsonProperty("case") String caseName,
        Verdict verdict,
        @Nullable Double cpuSeconds,
        @Nullable Double wallSeconds,
        @Nullable Long peakMemoryBytes,
        @Nullable String message,
        @Nullable Double score,
        Set<Mark> marks,
        @Nullable Detail detail,
        @Nullable String studentMessage)
        implements CaseResultBuilder.With {

    /** Something to know about a result besides its verdict. */
    public enum Mark {
        /** It passed, with over 80% of the time limit used. */
        NEAR_TIME_LIMIT,
        /** It passed, with over 90% of the memory limit used. */
        NEAR_MEMORY_LIMIT,
        /** A first run was a doubtful TLE, and this is the second, which ran alone. */
        RERUN,
        /** It comes from an earlier run's record. */
        REUSED,
        /** It was not run again: another case is the same files, through links. */
        SHARED,
        /** Its output was right, and its standard error was not. */
        STDERR_DIFFERS;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * What helps to understand a failure. The texts are not escaped.
     *
     * @param stderr its end
     * @param stdout its end
     * @param teamMessage what the checker wrote for the solution's author, who may see it even if the case is hidden
     * @param transcript the start of an interactive run
     */
    @Buildable
    public record Detail(
            @Nullable Difference difference,
            @Nullable String stderr,
            @Nullable String transcript,
            @Nullable String teamMessage,
            @Nullable String stdout)
            implements CaseResultDetailBuilder.With {
        /** Details can take kilobytes each, so only this many of a solution's failures keep them. */
        public static final int PER_SOLUTION = 50;

        /** The end of standard output, unless a difference or a dialogue already shows the output. */
        public @Nullable String unshownStdout() {
            return (difference == null || Boolean.TRUE.equals(difference.ofValues())) && transcript == null
                    ? stdout
                    : null;
        }
    }

    /** A case that was not run. */
    public static CaseResult notRun(
            String suite, String solution, String caseName, Verdict verdict, @Nullable String message) {
        return new CaseResult(
                suite, solution, caseName, verdict, null, null, null, message, null, Set.of(), null, null);
    }

    public CaseResult with(Mark mark) {
        Set<Mark> more = EnumSet.of(mark);
        more.addAll(marks);
        return withMarks(more);
    }

    /** The same run, as the result of another case. */
    public CaseResult sharedWith(String other) {
        return withCaseName(other).with(Mark.SHARED);
    }

    public CaseResult without(Mark mark) {
        Set<Mark> rest = new HashSet<>(marks);
        return !rest.remove(mark) ? this : withMarks(Set.copyOf(rest));
    }

    /** The same result, for a suite that goes by another name. */
    public CaseResult in(String suiteName) {
        return of(suiteName, solution);
    }

    /** The same result under other names. */
    public CaseResult of(String suiteName, String solutionName) {
        return withSuite(suiteName).withSolution(solutionName);
    }

    public CaseResult withoutDetail() {
        return withDetail(null);
    }

    /** Only the verdict and the figures, with {@code note} in place of a failure's message. */
    public CaseResult withoutTexts(String note) {
        return with().message(verdict.isFailure() ? note : null)
                .detail(null)
                .studentMessage(null)
                .build();
    }
}
