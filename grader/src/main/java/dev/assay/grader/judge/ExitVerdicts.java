package dev.assay.grader.judge;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Signals;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.program.Program;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.util.Optional;

/** Judges how a run ended, before its output is looked at. */
public final class ExitVerdicts {
    /** A run that spent this fraction of its wall time waiting for a core was slowed by other work. */
    private static final double STARVED = 0.2;

    private static final double MAX_WALL_FACTOR = 10;

    private ExitVerdicts() {}

    /** Empty if it ended normally and within its limits. A limit counts even if it was exceeded between two samples. */
    public static Optional<JudgedRun> judge(Outcome outcome, Limits limits, Program program) {
        Outcome.Usage usage = outcome.usage();
        StopReason stop = outcome.stop();
        if (stop == StopReason.ENDED) {
            stop = over(usage.peakBytes(), limits.memoryBytes())
                    ? StopReason.MEMORY_LIMIT
                    : over(usage.outputBytes(), limits.outputBytes())
                            ? StopReason.OUTPUT_LIMIT
                            : over(usage.cpuNanos(), limits.cpuNanos()) ? StopReason.CPU_LIMIT : StopReason.ENDED;
        }
        if (stop == StopReason.ENDED && outcome.exitedWith(0)) {
            return Optional.empty();
        }
        return Optional.of(
                switch (stop) {
                    case CANCELLED -> JudgedRun.of(Verdict.SKIPPED, "interrupted", outcome);
                    case FAULT -> JudgedRun.of(Verdict.JE, Text.visible(outcome.fault()), outcome);
                    case NOT_STARTED ->
                        JudgedRun.of(
                                Verdict.RTE,
                                "it is not a program that this machine can start, or its interpreter is missing",
                                outcome);
                    case MEMORY_LIMIT ->
                        JudgedRun.of(
                                Verdict.MLE,
                                "used more than the memory limit of " + Units.size(limits.memoryBytes()),
                                outcome);
                    case OUTPUT_LIMIT -> tooMuchOutput(outcome, limits);
                    case FILE_LIMIT ->
                        JudgedRun.of(
                                Verdict.OLE,
                                "filled its directory past the cap of " + Units.size(limits.fileBytes()) + " or "
                                        + Limits.MAX_FILES + " files",
                                outcome);
                    case TASK_LIMIT ->
                        JudgedRun.of(
                                Verdict.RTE,
                                "passed the cap of " + Limits.MAX_PROCESSES + " processes or " + Limits.MAX_THREADS
                                        + " threads",
                                outcome);
                    case LEFT_RUNNING ->
                        JudgedRun.of(
                                Verdict.RTE,
                                "it left work running in the background, which cannot be timed: end it with \"wait\", and write"
                                        + " \">FILE 2>&1\" for \"&>FILE\", in which sh may read \"&\" alone; if what is left does"
                                        + " not matter, give --ignore-failure",
                                outcome);
                    case CPU_LIMIT ->
                        JudgedRun.of(
                                Verdict.TLE,
                                (outcome.stop() == StopReason.ENDED ? "used " : "stopped after ")
                                        + time(usage.cpuNanos()) + " of CPU time; the limit is "
                                        + time(limits.cpuNanos()),
                                outcome);
                    case WALL_LIMIT ->
                        JudgedRun.of(
                                Verdict.TLE,
                                "stopped at the wall-clock limit of " + time(limits.wallNanos()) + whyUnfinished(usage),
                                outcome);
                    case ENDED ->
                        outOfMemory(outcome, limits, program)
                                .orElse(JudgedRun.of(
                                        Verdict.RTE,
                                        outcome.signal() != 0
                                                ? "killed by " + Signals.describe(outcome.signal())
                                                : "exit code " + outcome.exitCode() + errorLine(outcome),
                                        outcome));
                });
    }

    /** Where an error is followed by its stack, the end of stderr, which reports show, lacks the error itself. */
    private static String errorLine(Outcome outcome) {
        return outcome.stderr()
                .lineAboveStack()
                .map(line -> ": " + Text.visible(Text.shorten(line, 200)))
                .orElse("");
    }

    private static String whyUnfinished(Outcome.Usage usage) {
        if (usage.cpuNanos() == Outcome.Usage.UNKNOWN) {
            return "; this system does not say how much of that was CPU time";
        }
        return " after " + time(usage.cpuNanos()) + " of CPU time: it was "
                + (isStarved(usage) ? "waiting for a core" : "idle, perhaps asleep or waiting for input");
    }

    static JudgedRun tooMuchOutput(Outcome outcome, Limits limits) {
        return JudgedRun.of(
                Verdict.OLE, "printed more than the output limit of " + Units.size(limits.outputBytes()), outcome);
    }

    /** MLE, if a program that failed was refused memory, or its runtime says that memory ran out. */
    static Optional<JudgedRun> outOfMemory(Outcome outcome, Limits limits, Program program) {
        if (over(outcome.refusedBytes(), limits.memoryBytes())) {
            return Optional.of(JudgedRun.of(
                    Verdict.MLE,
                    "asked for " + Units.size(outcome.refusedBytes()) + " at once; the memory limit is "
                            + Units.size(limits.memoryBytes()),
                    outcome));
        }
        return limits.memoryBytes() > 0
                        && !outcome.stderr().isEmpty()
                        && program.ranOutOfMemory(outcome.stderr().withoutQuotedSource())
                ? Optional.of(JudgedRun.of(
                        Verdict.MLE,
                        "ran out of heap under the memory limit of " + Units.size(limits.memoryBytes()),
                        outcome))
                : Optional.empty();
    }

    /**
     * The limits for a second run, alone, if a busy machine may have caused this TLE: it finished just past the limit,
     * or it reached the wall-clock limit while other work held the cores. Work outside Assay may still hold them, so
     * the wall limit grows by the share of time that the run spent waiting.
     */
    static Optional<Limits> secondChance(JudgedRun first, Limits limits) {
        Outcome.Usage usage = first.outcome().usage();
        StopReason stop = first.outcome().stop();
        // A benchmark with no time limit is stopped only when it hangs.
        boolean isHung = stop == StopReason.WALL_LIMIT && limits.wallNanos() == 0;
        if (first.verdict() != Verdict.TLE || stop == StopReason.CPU_LIMIT || isHung) {
            return Optional.empty();
        }
        if (stop == StopReason.ENDED || usage.queuedNanos() == Outcome.Usage.UNKNOWN) {
            return Optional.of(limits);
        }
        double running = Math.max(1 - (double) usage.queuedNanos() / (double) usage.wallNanos(), 1 / MAX_WALL_FACTOR);
        return isStarved(usage) ? Optional.of(limits.withWallScaled(1 / running)) : Optional.empty();
    }

    private static boolean isStarved(Outcome.Usage usage) {
        return (double) usage.queuedNanos() > STARVED * (double) usage.wallNanos();
    }

    private static boolean over(long used, long limit) {
        return limit > 0 && used > limit;
    }

    private static String time(long nanos) {
        return Units.time((double) nanos / 1e9);
    }
}
