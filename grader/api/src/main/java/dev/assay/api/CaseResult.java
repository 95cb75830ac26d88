package dev.assay.api;

import dev.assay.grader.report.view.FailureText;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One solution on one case. Immutable. What was not measured is empty. */
public final class CaseResult {
    private final dev.assay.grader.model.CaseResult result;

    CaseResult(dev.assay.grader.model.CaseResult result) {
        this.result = result;
    }

    /** The suite's name. */
    public String suite() {
        return result.suite();
    }

    /** The solution's name. */
    public String solution() {
        return result.solution();
    }

    /** The case's name, which is unique in its suite. */
    public String name() {
        return result.caseName();
    }

    /** What the run was judged to be. */
    public Verdict verdict() {
        return Verdict.of(result.verdict());
    }

    /** Why it did not pass, or what the checker said, on one line. */
    public Optional<String> message() {
        return Optional.ofNullable(result.message());
    }

    /** The CPU time of the program and its children. */
    public Optional<Duration> cpuTime() {
        return duration(result.cpuSeconds());
    }

    /** The time from the program's start to its end. */
    public Optional<Duration> wallTime() {
        return duration(result.wallSeconds());
    }

    /** The most memory that the program and its children held. */
    public OptionalLong peakMemoryBytes() {
        Long bytes = result.peakMemoryBytes();
        return bytes == null ? OptionalLong.empty() : OptionalLong.of(bytes);
    }

    private static Optional<Duration> duration(@Nullable Double seconds) {
        return Optional.ofNullable(seconds).map(value -> Duration.ofNanos(Math.round(value * 1e9)));
    }

    /**
     * The verdict and its reason, for people. For a solution's first 50 failures, the lines around the difference and
     * the standard error follow. The wording may change.
     */
    @Override
    public String toString() {
        return ("case " + name() + ": " + FailureText.title(result) + "\n" + FailureText.of(result)).stripTrailing();
    }
}
