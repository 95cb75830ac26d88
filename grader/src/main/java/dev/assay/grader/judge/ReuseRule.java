package dev.assay.grader.judge;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.store.StoredRun;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.TestCase;
import java.util.function.BiPredicate;

/**
 * Says when a stored run may stand for a new one: when a new one would surely end the same way, and nobody would be
 * surprised by its verdict.
 *
 * @param extension how many times its real time limit the program may run for
 * @param expects whether a verdict, under the real limit, is as expected on a case
 */
public record ReuseRule(double extension, BiPredicate<TestCase, Verdict> expects) {
    public static final ReuseRule ANY_VERDICT = new ReuseRule(1, (test, verdict) -> true);
    public static final ReuseRule ONLY_ACCEPTED = new ReuseRule(1, (test, verdict) -> verdict == Verdict.AC);

    /** A time from this share of a limit, up to its inverse, is near the limit. */
    private static final double NEAR = 0.8;

    /** From this share of a limit, only a cold start decides. */
    private static final double NEAR_IF_FORKED = 0.7;

    /** A run that is stopped at this many times its limit is no longer near it. */
    private static final double FAR = 1.3;

    private boolean takesAnyVerdict() {
        return expects == ANY_VERDICT.expects;
    }

    /** Where a time-out is expected, lets the run go on until it is clear, so that the next command need not repeat it. */
    public Launch forStoring(Launch launch, TestCase test) {
        return extension < FAR && !takesAnyVerdict() && expects.test(test, Verdict.TLE)
                ? launch.stoppingAt(FAR / extension)
                : launch;
    }

    /** Whether the run would have ended the same way under {@code now}, with room to spare. */
    boolean holdsUnder(StoredRun stored, Program program, Limits now) {
        Outcome outcome = stored.outcome();
        Outcome.Usage used = outcome.usage();
        Limits then = stored.limits();
        double near = outcome.wasForked() ? NEAR_IF_FORKED : NEAR;
        if (!isBelow(used.peakBytes(), near, now.memoryBytes())
                || (now.outputBytes() > 0 && used.outputBytes() > now.outputBytes())
                || (then.memoryBytes() != now.memoryBytes() && !holdsWithOtherMemory(outcome, program, then, now))) {
            return false;
        }
        boolean isFarOver = now.cpuNanos() > 0 && (double) used.cpuNanos() * NEAR > realLimit(now);
        return switch (outcome.stop()) {
            case ENDED ->
                (isBelow(used.cpuNanos(), near / extension, now.cpuNanos())
                                || (isFarOver && used.cpuNanos() <= now.cpuNanos()))
                        && isBelow(used.wallNanos(), near, now.wallNanos());
            case CPU_LIMIT -> isFarOver && then.cpuNanos() >= now.cpuNanos();
            default -> false;
        };
    }

    /**
     * Whether a journal's result, which is from these same limits, may stand for a new run. Where any verdict will do, it
     * always may, so that a mark stays once it is given.
     */
    public boolean holds(CaseResult result, TestCase test, Limits limits) {
        if (takesAnyVerdict()) {
            return true;
        }
        double share = requireNonNullElse(result.cpuSeconds(), 0.0) * 1e9 / realLimit(limits);
        boolean isFarOver = share * NEAR > 1;
        boolean isFarUnder = share < NEAR
                && result.verdict() != Verdict.TLE
                && isBelow(Math.round(requireNonNullElse(result.wallSeconds(), 0.0) * 1e9), NEAR, limits.wallNanos());
        return (isFarOver || isFarUnder)
                && isBelow(requireNonNullElse(result.peakMemoryBytes(), 0L), NEAR, limits.memoryBytes())
                && expects.test(test, isFarOver ? Verdict.TLE : result.verdict());
    }

    /** The memory limit sets the stack's size, and a runtime's heap. So it may be why a run crashed, or was slow. */
    private static boolean holdsWithOtherMemory(Outcome outcome, Program program, Limits then, Limits now) {
        boolean isRaised = then.memoryBytes() > 0 && now.memoryBytes() > then.memoryBytes();
        boolean sameCommand =
                program.launch(then).command().equals(program.launch(now).command());
        return outcome.exitedWith(0)
                ? sameCommand || (isRaised && !program.ranOutOfMemory(outcome.stderr()))
                : sameCommand && isRaised && outcome.stop() == StopReason.CPU_LIMIT;
    }

    boolean isAsExpected(TestCase test, JudgedRun run, Limits limits) {
        boolean isOver = limits.cpuNanos() > 0 && (double) run.outcome().usage().cpuNanos() > realLimit(limits);
        return expects.test(test, isOver ? Verdict.TLE : run.verdict());
    }

    private double realLimit(Limits limits) {
        return (double) limits.cpuNanos() / extension;
    }

    private static boolean isBelow(long used, double share, long limit) {
        return limit == 0 || (double) used < share * (double) limit;
    }
}
