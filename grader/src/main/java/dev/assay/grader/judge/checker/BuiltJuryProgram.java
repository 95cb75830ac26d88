package dev.assay.grader.judge.checker;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Signals;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.suite.BuildExtras;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.time.Duration;
import java.util.List;

/** A checker, interactor or validator that is ready to run. */
public record BuiltJuryProgram(JuryProgram tool, Program program, Launch launch) {
    private static final Duration USUAL_TIME = Duration.ofSeconds(10);
    private static final long MEMORY_BYTES = 2 * Units.GIB;
    private static final long OUTPUT_BYTES = 64 * Units.MIB;
    private static final int LONGEST_MESSAGE = 1000;

    /** The source to build, with the constants of its package. */
    public static Source sourceOf(JuryProgram tool, Suite suite) {
        BuildExtras buildExtras = suite.config().buildExtras().forJury();
        return new Source(
                tool.name(),
                tool.path(),
                null,
                List.of(),
                new Source.Recipe(
                        true,
                        tool.language(),
                        null,
                        tool.resources(),
                        buildExtras,
                        true,
                        Source.Assignment.NONE,
                        suite.config().isPackage()));
    }

    /** The CPU time that one run of a checker, interactor or validator may take. */
    public static Duration timeLimit(Suite suite) {
        return suite.settings().get(Setting.CHECKER_TIME_LIMIT).orElse(USUAL_TIME);
    }

    public static BuiltJuryProgram of(JuryProgram tool, Program program, Suite suite) {
        Duration time = timeLimit(suite);
        Limits limits = new Limits(time.toNanos(), time.plusSeconds(1).toNanos(), MEMORY_BYTES, OUTPUT_BYTES);
        return new BuiltJuryProgram(tool, program, program.launch(limits));
    }

    CheckerProtocol protocol() {
        return CheckerProtocol.of(tool.protocol());
    }

    /** The exit code with which it accepts an input, if it is a validator. */
    public int successCode() {
        return protocol().successCode();
    }

    /** How a run ended, as in "was killed by SIGSEGV", followed by the end of its standard error. */
    public String describeExit(Outcome outcome) {
        String how = switch (outcome.stop()) {
            case ENDED, LEFT_RUNNING ->
                outcome.signal() != 0
                        ? "was killed by " + Signals.describe(outcome.signal())
                        : "exited with code " + outcome.exitCode();
            case CPU_LIMIT, WALL_LIMIT ->
                "did not end within " + Units.time((double) launch.limits().cpuNanos() / 1e9)
                        + " (--checker-time-limit allows more)";
            case MEMORY_LIMIT -> "used more than " + Units.size(MEMORY_BYTES) + " of memory";
            case OUTPUT_LIMIT, FILE_LIMIT, TASK_LIMIT -> "exceeded the limit on output, files or processes";
            case NOT_STARTED, FAULT, CANCELLED -> "could not be run: " + Text.visible(outcome.fault());
        };
        String text = oneLine(outcome.stderr().end(300));
        return how + (text.isEmpty() ? "" : ": " + text);
    }

    /** A program's message on one line, shortened and escaped. */
    static String oneLine(String text) {
        return Text.visible(Text.shorten(String.join(" | ", text.strip().lines().toList()), LONGEST_MESSAGE));
    }
}
