package dev.assay.grader.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Difference;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Stderr;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what a process of unit tests reported, or how it ended, into the verdict on one test. */
final class UnitVerdicts {
    /** The signal of the timer that {@code unit_tests.py} sets. */
    private static final int SIGPROF = 27;

    private static final int MAX_MESSAGE = 400;
    private static final int MAX_LINES = 8;
    private static final int MAX_WIDTH = 160;

    private UnitVerdicts() {}

    /** From an {@code end} record. It passes only with its token. */
    static JudgedRun reported(UnitExchange.Entry end, String token, TestCase test, Limits limits, Outcome process) {
        long cpu = number(end.field(4));
        Outcome outcome = part(process, cpu, number(end.field(5)), end.printed())
                .with()
                .stop(StopReason.ENDED)
                .exitCode(0)
                .signal(0)
                .stderr(stderr(end.field(9)))
                .build();
        String message = Text.visible(Text.shorten(end.field(6).strip().replaceAll("\\s*\\R\\s*", " "), MAX_MESSAGE));
        if (limits.cpuNanos() > 0 && cpu > limits.cpuNanos()) {
            return tooSlow(limits, outcome, true);
        }
        boolean isGenuine = end.field(3).equals(token);
        double points = requireNonNullElse(test.caseConfig().points(), 1.0);
        Double score = isGenuine ? score(end.field(10), points) : null;
        return switch (end.field(2)) {
            case "AC" ->
                isGenuine
                        ? passed(score, points, outcome)
                        : JudgedRun.of(Verdict.RTE, "its result was not genuine", outcome);
            case "WA" ->
                JudgedRun.of(Verdict.WA, message, outcome)
                        .withDifference(difference(end))
                        .withScore(score);
            case "CE" -> JudgedRun.of(Verdict.CE, message, outcome);
            case "TLE" ->
                message.isEmpty() ? tooSlow(limits, outcome, false) : JudgedRun.of(Verdict.TLE, message, outcome);
            case "MLE" -> outOfMemory(limits, outcome);
            default -> JudgedRun.of(Verdict.RTE, message, outcome).withScore(score);
        };
    }

    /** As on Gradescope, a test that gives less than its points has failed. */
    private static JudgedRun passed(@Nullable Double score, double points, Outcome outcome) {
        return (score != null && score < points
                        ? JudgedRun.of(Verdict.WA, "the test did not give all of its points", outcome)
                        : JudgedRun.of(Verdict.AC, null, outcome))
                .withScore(score);
    }

    /** For a test whose result did not arrive. {@code all} are the limits of the whole process. */
    static JudgedRun lost(UnitExchange exchange, boolean started, Limits limits, Limits all, Program program) {
        Outcome process = exchange.outcome();
        Outcome outcome = part(process, Outcome.Usage.UNKNOWN, Outcome.Usage.UNKNOWN, exchange.printed());
        String stopped = exchange.entries().stream()
                .filter(entry -> entry.is("stopped"))
                .map(entry -> entry.field(1))
                .findFirst()
                .orElse("");
        boolean isBusy = process.signal() == SIGPROF || process.stop() == StopReason.CPU_LIMIT;
        // Python's wall-clock timer can only end the process, after this line of its own.
        boolean isAsleep = process.exitedWith(1) && exchange.printed().contains("Timeout (");
        if (isBusy || isAsleep || stopped.equals("TLE") || process.stop() == StopReason.WALL_LIMIT) {
            return started
                    ? tooSlow(
                            limits,
                            isBusy ? part(process, limits.cpuNanos(), limits.cpuNanos(), exchange.printed()) : outcome,
                            isBusy)
                    : JudgedRun.of(Verdict.TLE, "it did not finish loading, or setting up the test", outcome);
        }
        if (stopped.equals("MLE")) {
            return outOfMemory(limits, outcome);
        }
        JudgedRun ended = ExitVerdicts.judge(process, all, program).orElse(null);
        if (ended != null && ended.verdict() != Verdict.RTE) {
            return ended.withOutcome(outcome);
        }
        boolean isDone = exchange.entries().stream().anyMatch(entry -> entry.is("done"));
        return JudgedRun.of(
                Verdict.RTE,
                isDone && !started
                        ? "the test did not run with this submission, so it has no result"
                        : "the program ended " + (started ? "during" : "before") + " the test: "
                                + (ended == null ? "exit code 0" : ended.message()),
                outcome);
    }

    /** Whether a failure may be the fault of earlier tests in its process, or of a busy machine. */
    static boolean isDoubtful(JudgedRun run, Limits limits) {
        return run.verdict() == Verdict.MLE
                || (run.verdict() == Verdict.TLE && run.outcome().usage().cpuNanos() < limits.cpuNanos());
    }

    private static JudgedRun tooSlow(Limits limits, Outcome outcome, boolean isBusy) {
        return JudgedRun.of(
                Verdict.TLE,
                isBusy
                        ? "passed the limit of " + Units.time((double) limits.cpuNanos() / 1e9) + " of CPU time"
                        : "stopped at the wall-clock limit of " + Units.time((double) limits.wallNanos() / 1e9),
                outcome);
    }

    private static JudgedRun outOfMemory(Limits limits, Outcome outcome) {
        return JudgedRun.of(
                Verdict.MLE, "ran out of memory under the limit of " + Units.size(limits.memoryBytes()), outcome);
    }

    /** One test's share of a process. Its peak memory is that of the whole process, unless some test ended that. */
    private static Outcome part(Outcome process, long cpu, long wall, String printed) {
        Outcome.Usage all = process.usage();
        long peak = process.exitedWith(0) ? all.peakBytes() : Outcome.Usage.UNKNOWN;
        return process.withUsage(
                        new Outcome.Usage(cpu, wall, peak, printed.length(), Outcome.Usage.UNKNOWN, all.endedAtNanos()))
                .withOutput(ByteSource.of(printed.getBytes(UTF_8)));
    }

    private static Stderr stderr(String text) {
        return Stderr.EMPTY.plus(text.getBytes(UTF_8));
    }

    private static long number(String text) {
        return text.matches("\\d{1,18}") ? Long.parseLong(text) : Outcome.Usage.UNKNOWN;
    }

    /** What Gradescope's {@code set_score} gave, within the case's points. */
    private static @Nullable Double score(String text, double points) {
        if (text.isEmpty()) {
            return null;
        }
        double given = text.matches("\\d+(\\.\\d+)?(e[-+]?\\d+)?") ? Double.parseDouble(text) : 0;
        return Math.min(given, points);
    }

    private static @Nullable Difference difference(UnitExchange.Entry end) {
        String expected = end.field(7);
        String actual = end.field(8);
        int at = 0;
        while (at < Math.min(expected.length(), actual.length()) && expected.charAt(at) == actual.charAt(at)) {
            at++;
        }
        return expected.equals(actual) ? null : new Difference(excerpt(expected, at), excerpt(actual, at), true);
    }

    /** The lines from the one with the first difference on. */
    private static Difference.Excerpt excerpt(String value, int at) {
        int lineStart = value.lastIndexOf('\n', at - 1) + 1;
        int from = Math.max(lineStart, at - MAX_WIDTH / 2);
        String cut = from > lineStart ? "…" : "";
        List<String> lines = List.of((cut + value.substring(from)).split("\n", -1)).stream()
                .limit(MAX_LINES)
                .map(line -> Text.shorten(line, MAX_WIDTH))
                .toList();
        long number =
                1 + value.substring(0, lineStart).chars().filter(c -> c == '\n').count();
        return new Difference.Excerpt(
                number, lines, 0, cut.length() + at - from, lines.get(0).length());
    }
}
