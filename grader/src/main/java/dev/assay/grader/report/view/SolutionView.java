package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One solution on one suite, with its results. A file may lack the summary or parts of it, and the results then speak.
 *
 * @param timeLimitSeconds 0 if there was none, or it is not known
 */
public record SolutionView(
        String suite,
        String name,
        @Nullable SolutionResult summary,
        List<CaseResult> results,
        double timeLimitSeconds) {
    public Verdict verdict() {
        if (summary != null) {
            return summary.verdict();
        }
        CaseResult failure = firstFailure();
        return failure != null ? failure.verdict() : passed() == cases() ? Verdict.AC : Verdict.SKIPPED;
    }

    /** Whether it fails the run. An example that goes against its expectation does so through a finding instead. */
    public boolean fails() {
        return verdict() == Verdict.JE || (expectation() == null && (verdict() != Verdict.AC || passed() < cases()));
    }

    /** Whether it failed, or as an example did not do what it should. */
    public boolean isProblem() {
        return fails() || (summary != null && Boolean.FALSE.equals(summary.asExpected()));
    }

    /** Whether it is an example that need not pass every case. */
    public boolean mayFail() {
        Expectation expectation = expectation();
        return expectation != null && !expectation.isRight();
    }

    /** How an example stands to its expectation; null if there is nothing to say. */
    public @Nullable String expectationStatus() {
        Expectation expectation = expectation();
        if (summary == null || expectation == null) {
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

    private @Nullable Expectation expectation() {
        return summary == null ? null : summary.expectation();
    }

    public List<GroupResult> groups() {
        return summary == null ? List.of() : summary.groups();
    }

    public @Nullable GroupResult group(String name) {
        return groups().stream()
                .filter(group -> group.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public int passed() {
        return summary != null && summary.cases() > 0
                ? summary.passed()
                : (int) results.stream().filter(r -> r.verdict() == Verdict.AC).count();
    }

    public int cases() {
        return summary != null && summary.cases() > 0 ? summary.cases() : results.size();
    }

    public @Nullable Double score() {
        return summary == null ? null : summary.score();
    }

    /** A percentage says nothing about an example that was stopped once its result was settled. */
    public String scoreText() {
        boolean cutShort = mayFail()
                && groups().stream().allMatch(group -> group.score() == null)
                && results.stream().anyMatch(result -> result.verdict() == Verdict.SKIPPED);
        return summary == null || cutShort ? Numbers.NONE : Numbers.score(summary.score(), summary.maxScore());
    }

    /** Why it did not build or was skipped; not escaped. */
    public @Nullable String message() {
        return summary == null ? null : summary.message();
    }

    /** The first failed case with the solution's own verdict, or else the first that failed at all. */
    public @Nullable CaseResult firstFailure() {
        CaseResult first = null;
        for (CaseResult result : results) {
            if (result.verdict().isFailure()) {
                if (summary == null || result.verdict() == summary.verdict()) {
                    return result;
                }
                first = first == null ? result : first;
            }
        }
        return first;
    }

    /** The most CPU time that a case took. */
    public @Nullable Double maxCpuSeconds() {
        return results.stream()
                .map(CaseResult::cpuSeconds)
                .filter(Objects::nonNull)
                .max(Double::compare)
                .orElse(null);
    }

    public @Nullable Long peakMemoryBytes() {
        return results.stream()
                .map(CaseResult::peakMemoryBytes)
                .filter(Objects::nonNull)
                .max(Long::compare)
                .orElse(null);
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
        long others = results.stream().filter(r -> r.verdict().isFailure()).count() - 1;
        return "case " + failure.caseName() + ": "
                + requireNonNullElse(failure.message(), failure.verdict().description())
                + (others == 0 ? "" : " (and " + Numbers.count(others, "more failed case") + ")");
    }

    /** The shell command that runs it on the whole suite again; null if the results have none. */
    public @Nullable String rerun() {
        return summary == null ? null : summary.rerun();
    }

    /** The shell command that runs it on one case again; null if the results have none. */
    public @Nullable String rerun(String caseName) {
        String command = rerun();
        return command == null ? null : command + " " + Rerun.caseFlag(caseName);
    }
}
