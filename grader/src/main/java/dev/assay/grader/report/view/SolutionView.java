package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SolutionResultBuilder;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One solution on one suite, with the results of its cases.
 *
 * @param timeLimitSeconds 0 if there was none, or it is not known
 */
public record SolutionView(SolutionResult summary, List<CaseResult> results, double timeLimitSeconds) {
    static SolutionView of(SolutionResult summary, List<CaseResult> results, double suiteLimitSeconds) {
        double own = summary.timeLimitSeconds();
        return new SolutionView(summary, results, own > 0 ? own : suiteLimitSeconds);
    }

    /** A summary for a saved file that has only the results of cases. */
    static SolutionResult summarise(String suite, String name, List<CaseResult> results) {
        int passed = countAccepted(results);
        Verdict verdict = results.stream()
                .map(CaseResult::verdict)
                .filter(Verdict::isFailure)
                .findFirst()
                .orElse(passed == results.size() ? Verdict.AC : Verdict.SKIPPED);
        return SolutionResultBuilder.builder()
                .suite(suite)
                .solution(name)
                .verdict(verdict)
                .passed(passed)
                .cases(results.size())
                .build();
    }

    private static int countAccepted(List<CaseResult> results) {
        return (int) results.stream()
                .filter(result -> result.verdict() == Verdict.AC)
                .count();
    }

    public String suite() {
        return summary.suite();
    }

    public String name() {
        return summary.solution();
    }

    public Verdict verdict() {
        return summary.verdict();
    }

    /** Its limit on one case, which may have its own. */
    double timeLimitSeconds(SuiteInfo.@Nullable CaseInfo test) {
        return timeLimitSeconds * (test == null ? 1 : requireNonNullElse(test.timeFactor(), 1.0));
    }

    /** Whether it makes the command fail. */
    public boolean fails() {
        return ExitCode.fails(summary);
    }

    /** False for a missing submission, and for one that waits for review because nothing in it could be run. */
    boolean wasAttempted() {
        return !summary.missing()
                && (verdict() != Verdict.SKIPPED || summary.review().isEmpty());
    }

    /** Whether it failed, or is a reference solution that did not do what was expected. */
    public boolean isProblem() {
        return fails() || Boolean.FALSE.equals(summary.asExpected());
    }

    /** Whether it is a reference solution that is not expected to pass every case. */
    public boolean mayFail() {
        Expectation expectation = summary.expectation();
        return expectation != null && !expectation.isRight();
    }

    /** Whether a reference solution met its expectation, in words; null if there is nothing to say. */
    public @Nullable String expectationStatus() {
        Expectation expectation = summary.expectation();
        if (expectation == null) {
            return null;
        }
        if (summary.asExpected() == null) {
            return "not checked";
        }
        if (summary.asExpected()) {
            return expectation.isRight() ? null : "as expected";
        }
        return "expected " + expectation.label();
    }

    /** The results of the groups that hold cases, in order. */
    public List<GroupResult> groups() {
        return summary.groups();
    }

    public @Nullable GroupResult group(String name) {
        return groups().stream()
                .filter(group -> group.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public int passed() {
        return summary.cases() > 0 ? summary.passed() : countAccepted(results);
    }

    public int cases() {
        return summary.cases() > 0 ? summary.cases() : results.size();
    }

    public @Nullable Double score() {
        return summary.score();
    }

    /** The score in words. A reference solution that was stopped early has none, since its percentage would mislead. */
    public String scoreText() {
        boolean stoppedEarly = mayFail()
                && groups().stream().allMatch(group -> group.score() == null)
                && results.stream().anyMatch(result -> result.verdict() == Verdict.SKIPPED);
        return stoppedEarly ? Numbers.NONE : Numbers.score(summary.score(), summary.maxScore());
    }

    /** The first line of {@link #message}, without what it quotes from the compiler; empty if there is no message. */
    public String briefMessage() {
        String brief = summary.briefMessage();
        return brief != null
                ? brief
                : requireNonNullElse(message(), "").lines().findFirst().orElse("");
    }

    /** Why it did not build or was skipped; not escaped. */
    public @Nullable String message() {
        return summary.message();
    }

    /** The first failed case with the solution's own verdict, or else the first that failed at all. */
    public @Nullable CaseResult firstFailure() {
        CaseResult first = null;
        for (CaseResult result : results) {
            if (result.verdict().isFailure()) {
                if (result.verdict() == summary.verdict()) {
                    return result;
                }
                first = first == null ? result : first;
            }
        }
        return first;
    }

    /** The results of the cases that failed, in order. */
    public List<CaseResult> failures() {
        List<CaseResult> failures = new ArrayList<>();
        for (CaseResult result : results) {
            if (result.verdict().isFailure()) {
                failures.add(result);
            }
        }
        return failures;
    }

    /** The case that took the most CPU time; null if none was measured. */
    public @Nullable CaseResult slowestCase() {
        CaseResult slowest = null;
        double most = -1;
        for (CaseResult result : results) {
            Double seconds = result.cpuSeconds();
            if (seconds != null && seconds > most) {
                slowest = result;
                most = seconds;
            }
        }
        return slowest;
    }

    public @Nullable Double maxCpuSeconds() {
        CaseResult slowest = slowestCase();
        return slowest == null ? null : slowest.cpuSeconds();
    }

    public @Nullable Long peakMemoryBytes() {
        long peak = -1;
        for (CaseResult result : results) {
            peak = Math.max(peak, requireNonNullElse(result.peakMemoryBytes(), -1L));
        }
        return peak < 0 ? null : peak;
    }

    /** The CPU time of all cases together; null if none was measured. */
    public @Nullable Double totalCpuSeconds() {
        return results.stream()
                .map(CaseResult::cpuSeconds)
                .filter(Objects::nonNull)
                .reduce(Double::sum)
                .orElse(null);
    }

    /** What went wrong, on one line. */
    public String failureSummary() {
        String start = startNote();
        return whatFailed() + (start == null ? "" : "; " + start);
    }

    /** Names the file that it was started from; null if there is none, or if its own name says so. */
    public @Nullable String startNote() {
        String file = summary.entryPoint();
        return file == null || name().equals(file) || name().endsWith("/" + file) ? null : "started from " + file;
    }

    private String whatFailed() {
        CaseResult failure = firstFailure();
        String message = message();
        if (message != null && !message.isBlank() && (failure == null || failure.verdict() == Verdict.CE)) {
            return message.lines()
                    .filter(line -> line.contains("error"))
                    .findFirst()
                    .orElse(message.strip().lines().findFirst().orElse(""))
                    .strip();
        }
        if (failure == null) {
            return verdict().description();
        }
        int others = failures().size() - 1;
        return "case " + failure.caseName() + ": "
                + requireNonNullElse(failure.message(), failure.verdict().description())
                + (others == 0 ? "" : " (and " + Numbers.count(others, "more failed case") + ")");
    }

    /** The shell command that runs it on the whole suite again; null if the results have none. */
    public @Nullable String rerun() {
        return summary.rerun();
    }

    /** The shell command that runs it on one case again; null if the results have none. */
    public @Nullable String rerun(String caseName) {
        String command = rerun();
        return command == null ? null : command + " " + Rerun.caseFlag(caseName);
    }
}
