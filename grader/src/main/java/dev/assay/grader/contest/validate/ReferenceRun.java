package dev.assay.grader.contest.validate;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.judge.ReuseRule;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExpectationTracker;
import dev.assay.grader.process.Limits;
import dev.assay.grader.program.Source;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.SkipRule;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Units;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One reference solution's run on its suite. It may be given more time than the limit, to learn how long it takes.
 *
 * @param suite under the limit that the solution is held to
 * @param extension how many times that limit it may run for
 */
public record ReferenceRun(Suite suite, ReferenceSolution reference, double extension) {
    GradingJob job(@Nullable String rerun, boolean fullMatrix) {
        Suite extended = suite.withSettings(suite.settings()
                .with(Setting.TIME_LIMIT, Units.scale(suite.settings().timeLimit(), extension)));
        SkipRule rule = fullMatrix ? null : new StopWhenDecided(suite, reference.expectation(), extension);
        return new GradingJob(extended, Source.reference(reference, suite), null, rerun, rule, null, null, reuseRule());
    }

    private ReuseRule reuseRule() {
        List<ExpectationTracker> trackers = trackers();
        return new ReuseRule(
                extension,
                (test, verdict) -> trackers.stream()
                        .allMatch(tracker -> !tracker.covers(test.name())
                                || tracker.rule().permitted().contains(verdict)));
    }

    private List<ExpectationTracker> trackers() {
        return reference.expectation().rules().stream()
                .map(ExpectationTracker::new)
                .toList();
    }

    /**
     * Whether stored runs lack a failure that is expected, and that a new run might show. Time is no such failure, since
     * no run near the limit is reused.
     */
    boolean lacksFailure(List<CaseResult> results) {
        return results.stream().anyMatch(result -> result.marks().contains(CaseResult.Mark.REUSED))
                && trackers().stream()
                        .anyMatch(tracker -> !tracker.rule().required().isEmpty()
                                && tracker.rule().bound() != Expectation.Bound.UPPER
                                && results.stream()
                                        .noneMatch(result -> tracker.covers(result.caseName())
                                                && tracker.rule().required().contains(result.verdict())));
    }

    /** The limit that a solution is held to, given the extended one that it ran under. */
    static double realLimit(double extendedSeconds, double extension) {
        return Math.rint(extendedSeconds / extension * 1e6) / 1e6;
    }

    /** A run with no extension may also go on past its limit, to be {@link ReuseRule#forStoring stored}, and then fail otherwise. */
    static CaseResult underLimit(CaseResult result, double limitSeconds, double extension) {
        boolean failedOtherwise = limitSeconds > 0 && result.verdict().isFailure() && result.verdict() != Verdict.TLE;
        return extension > 1 || failedOtherwise ? underLimit(result, limitSeconds) : result;
    }

    /** The result that a run with extra time would have had under the real limit. */
    public static CaseResult underLimit(CaseResult result, double limitSeconds) {
        double cpu = requireNonNullElse(result.cpuSeconds(), 0.0);
        double wallLimit = (double) Limits.of(Duration.ofNanos(Math.round(limitSeconds * 1e9)), 0, 0)
                        .wallNanos()
                / 1e9;
        boolean idled = result.verdict() == Verdict.AC
                && requireNonNullElse(result.wallSeconds(), 0.0) > wallLimit
                && cpu < limitSeconds / 10;
        if ((cpu <= limitSeconds && !idled) || result.verdict() == Verdict.JE) {
            return result;
        }
        String message = idled
                ? "passed the wall-clock limit of " + Units.time(wallLimit)
                : (result.verdict() == Verdict.TLE ? "stopped after " : "used ") + Units.time(cpu)
                        + " of CPU time; the limit is " + Units.time(limitSeconds);
        Set<CaseResult.Mark> marks = new LinkedHashSet<>(result.marks());
        marks.removeAll(List.of(CaseResult.Mark.NEAR_TIME_LIMIT, CaseResult.Mark.NEAR_MEMORY_LIMIT));
        return result.withVerdict(Verdict.TLE)
                .withMessage(message)
                .withScore(null)
                .withMarks(marks)
                .withDetail(null)
                .withStudentMessage(null);
    }
}
