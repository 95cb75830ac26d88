package dev.assay.grader.judge;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.judge.checker.CheckResult;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Difference;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one run of a solution on one case.
 *
 * @param message one line, already escaped
 * @param score what a checker gave the case, if it gave anything
 * @param outcome how the solution's run ended
 * @param studentMessage the message without what is meant for judges and teachers
 * @param teamMessage see {@link CaseResult.Detail}
 * @param retryLimits the limits of this run if it was the second, after a TLE that a busy machine may have caused
 * @param reused whether the run comes from the store of runs
 * @param stderrDiffers whether the output was right, and standard error was not
 */
@Buildable
public record JudgedRun(
        Verdict verdict,
        @Nullable String message,
        @Nullable Double score,
        Outcome outcome,
        @Nullable Difference difference,
        @Nullable String transcript,
        @Nullable String studentMessage,
        @Nullable String teamMessage,
        @Nullable Limits retryLimits,
        boolean reused,
        boolean stderrDiffers)
        implements JudgedRunBuilder.With {
    private static final double NEAR_TIME = 0.8;
    private static final double NEAR_MEMORY = 0.9;
    private static final int KEPT_STDERR = 1500;
    private static final int KEPT_STDOUT = 1500;

    public static JudgedRun of(Verdict verdict, @Nullable String message, Outcome outcome) {
        return new JudgedRun(verdict, message, null, outcome, null, null, message, null, null, false, false);
    }

    static JudgedRun of(CheckResult checkResult, Outcome outcome) {
        String team = checkResult.teamMessage();
        return of(checkResult.verdict(), checkResult.message(), outcome)
                .with()
                .score(checkResult.score())
                .studentMessage(requireNonNullElse(team, requireNonNullElse(checkResult.message(), "")))
                .teamMessage(team == null || team.isEmpty() ? null : team)
                .build();
    }

    /** Changes what teachers and students are told. {@link #withMessage} changes only what teachers are told. */
    public JudgedRun reworded(UnaryOperator<String> change) {
        return withMessage(change.apply(requireNonNullElse(message, "")))
                .withStudentMessage(
                        studentMessage == null || studentMessage.isEmpty()
                                ? studentMessage
                                : change.apply(studentMessage));
    }

    /** Returns this run, or throws if Assay itself failed. For commands that cannot go on after that. */
    public JudgedRun requireNoFault() throws IOException {
        if (outcome.stop() == StopReason.FAULT) {
            throw new IOException(outcome.fault());
        }
        return this;
    }

    /** The run was interrupted, so there is nothing to record. */
    public boolean isCancelled() {
        return outcome.stop() == StopReason.CANCELLED;
    }

    public CaseResult toResult(String suite, String solution, String caseName, Limits firstLimits) {
        Limits limits = requireNonNullElse(retryLimits, firstLimits);
        Outcome.Usage usage = outcome.usage();
        CaseResult.Detail detail = null;
        String stdout = endOfOutput();
        if (verdict.isFailure()
                && (difference != null
                        || transcript != null
                        || teamMessage != null
                        || stdout != null
                        || !outcome.stderr().isEmpty())) {
            detail = new CaseResult.Detail(
                    difference,
                    outcome.stderr().isEmpty() ? null : outcome.stderr().end(KEPT_STDERR),
                    transcript,
                    teamMessage,
                    stdout);
        }
        CaseResult result = new CaseResult(
                suite,
                solution,
                caseName,
                verdict,
                usage.cpuSeconds(),
                usage.wallSeconds(),
                usage.peakMemoryBytes(),
                message,
                score,
                Set.of(),
                detail,
                verdict == Verdict.WA
                        ? requireNonNullElse(studentMessage, "")
                        : verdict.isFailure() && !Objects.equals(message, studentMessage) ? studentMessage : null);
        return withMarks(result, limits);
    }

    private CaseResult withMarks(CaseResult plain, Limits limits) {
        Outcome.Usage usage = outcome.usage();
        CaseResult result = reused ? plain.with(CaseResult.Mark.REUSED) : plain;
        if (stderrDiffers) {
            result = result.with(CaseResult.Mark.STDERR_DIFFERS);
        }
        if (verdict == Verdict.AC
                && (near(usage.cpuNanos(), limits.cpuNanos(), NEAR_TIME)
                        || near(usage.wallNanos(), limits.wallNanos(), NEAR_TIME))) {
            result = result.with(CaseResult.Mark.NEAR_TIME_LIMIT);
        }
        if (verdict == Verdict.AC && near(usage.peakBytes(), limits.memoryBytes(), NEAR_MEMORY)) {
            result = result.with(CaseResult.Mark.NEAR_MEMORY_LIMIT);
        }
        return retryLimits == null ? result : result.with(CaseResult.Mark.RERUN);
    }

    /** Null if it passed or printed nothing, or if the store has kept the run without its output. */
    private @Nullable String endOfOutput() {
        if (!verdict.isFailure()) {
            return null;
        }
        try (InputStream in = outcome.output().open()) {
            byte[] end = new byte[0];
            long length = 0;
            for (byte[] next = in.readNBytes(1 << 16); next.length > 0; next = in.readNBytes(1 << 16)) {
                byte[] both = Arrays.copyOf(end, end.length + next.length);
                System.arraycopy(next, 0, both, end.length, next.length);
                end = Arrays.copyOfRange(both, Math.max(0, both.length - KEPT_STDOUT), both.length);
                length += next.length;
            }
            return length == 0 ? null : (length > end.length ? "…" : "") + Text.decode(end, 0, end.length);
        } catch (IOException e) {
            return null;
        }
    }

    private static boolean near(long used, long limit, double share) {
        return limit > 0 && (double) used > share * (double) limit;
    }
}
