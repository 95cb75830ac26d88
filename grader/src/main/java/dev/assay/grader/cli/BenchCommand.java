package dev.assay.grader.cli;

import dev.assay.grader.app.Bench;
import dev.assay.grader.contest.mutate.source.Syntax;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.bench.BenchRequestBuilder;
import dev.assay.grader.timing.bench.Workload;
import dev.assay.grader.timing.commits.VersionRequest;
import dev.assay.grader.timing.commits.VersionRequestBuilder;
import dev.assay.grader.timing.programs.InstructionCounter;
import dev.assay.grader.timing.project.JmhProject;
import dev.assay.grader.timing.settings.BenchSettings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Group;

/** {@code assay bench}. */
final class BenchCommand implements Command {
    static final Option BUDGET = Option.value(
            "--budget",
            "TIME",
            "The most time to spend measuring. By default, each benchmark has a time limit of its own.");
    static final Option RUNS = Option.value("--runs", "N", "Measure exactly this many rounds, and do not stop early.");
    static final Option SCHEDULE = Option.value(
            "--schedule",
            "HOW",
            "duet (both at once on one core), interleaved (taking turns), or auto (default), which chooses after a short trial run.");
    static final Option COUNT_INSTRUCTIONS = Option.toggle(
            "--count-instructions",
            "Also compare the number of instructions, which the machine's load does not change. Not for the JVM.");
    static final Option SELF_TIMED = Option.toggle(
            "--self-timed",
            "The programs are benchmark harnesses: compare the figures that they print, or write to the file {results}.");
    static final Option EXPLAIN = Option.toggle(
            "--explain",
            "After measuring, profile: list the functions behind each regression and gain, or one program's hottest.");
    static final Group MEASURING =
            new Group("Measuring", List.of(BUDGET, RUNS, SCHEDULE, EXPLAIN, COUNT_INSTRUCTIONS, SELF_TIMED));

    @Override
    public Syntax syntax() {
        return new Syntax(
                        "Time programs over repeated runs, and tell a slowdown from noise.",
                        "[PATH...]",
                        Stream.concat(
                                        groups(SettingOptions.JUDGING).stream(),
                                        Stream.of(new Group("Large runs", LargeRunOptions.SPLITTING)))
                                .toList(),
                        List.of(
                                "The first program is the baseline. With a suite, every run's output is judged. With no suite, the",
                                "programs get no input, and only the limits that are given apply. With nothing named, it builds and",
                                "times the JMH benchmarks of the Maven or Gradle project.",
                                "",
                                "  assay bench tests -s old.cpp -s new.cpp --threshold 2% --budget 10s",
                                "  assay bench -c 'gzip -c data' -c 'zstd -c data'",
                                "  assay bench -P n 1 8 --prepare 'make clean' -c 'make -j {n}'",
                                "  assay bench --self-timed -c old/benchmarks -c new/benchmarks",
                                "  assay bench --jmh old.jar --jmh new.jar -- Parse -p n=100"),
                        true)
                .hiding("--gradebook", "--fail-fast");
    }

    /** The groups of every command that times programs, the common ones first. */
    static List<Group> groups(Group judging) {
        return List.of(
                ProgramOptions.GROUP,
                JmhOptions.GROUP,
                MEASURING,
                ThresholdOptions.GROUP,
                ReportOptions.GROUP,
                CommandOptions.GROUP,
                SettingOptions.SELECTION,
                SettingOptions.LIMITS,
                RunOptions.BUILDING,
                judging);
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        checkMeasuring(arguments);
        OptionalInt remote = LargeRunOptions.timeOnSlurm(RunKind.BENCH, arguments, arguments, context);
        if (remote.isPresent()) {
            return remote.getAsInt();
        }
        if (!VersionOptions.namesWorkload(arguments) && !arguments.has(ProgramOptions.SOLUTIONS)) {
            BenchSettings settings =
                    BenchSettings.find(arguments.path(ThresholdOptions.SETTINGS), context.invocation());
            Optional<JmhProject> project = VersionOptions.findProject(settings, context);
            if (project.isPresent()) {
                VersionRequest request = VersionRequestBuilder.builder()
                        .bench(request(VersionOptions.withSomeJar(arguments), context))
                        .savedIn(settings)
                        .project(project.get())
                        .build();
                ReportOptions reports = new ReportOptions(arguments, context);
                return reports.publish(
                        Bench.run(request, context.invocation(), new TerminalListener(context, reports)));
            }
        }
        BenchRequest request = request(arguments, context);
        ReportOptions reports = new ReportOptions(arguments, context);
        return reports.publish(Bench.run(
                request.withDescribeInputs(reports.wantsFiles()),
                context.invocation(),
                new TerminalListener(context, reports)));
    }

    /** Reads the flags that {@code bench} shares with {@code gate}. */
    static BenchRequest request(Arguments arguments, Context context) {
        checkMeasuring(arguments);
        Workload workload = JmhOptions.read(arguments)
                .orElseGet(() ->
                        Workload.ofPrograms(SettingOptions.suites(arguments, context), ProgramOptions.read(arguments)));
        return BenchRequestBuilder.builder()
                .workload(workload)
                .settings(CommandOptions.read(arguments))
                .thresholds(ThresholdOptions.read(arguments))
                .budget(new Budget(
                                arguments.value(BUDGET, Units::parseTime).orElse(null),
                                arguments.count(RUNS, Budget.MAX_RUNS).orElse(null))
                        .withShard(LargeRunOptions.shard(arguments)))
                .pairing(arguments.value(SCHEDULE, BenchCommand::parseSchedule).orElse(PairingMode.AUTO))
                .countInstructions(arguments.has(COUNT_INSTRUCTIONS))
                .selfTimed(arguments.has(SELF_TIMED))
                .explain(arguments.has(EXPLAIN))
                .session(RunOptions.read(arguments))
                .rerunFlags(SettingOptions.rerunFlags(arguments))
                .build();
    }

    /** Refuses ways of measuring that do not fit the workload, or each other. */
    private static void checkMeasuring(Arguments arguments) {
        if (arguments.has(COUNT_INSTRUCTIONS) && arguments.has(JmhOptions.JMH)) {
            throw new InputException(
                    COUNT_INSTRUCTIONS.longName(),
                    "it does not apply to JMH jars: " + InstructionCounter.JVM_VARIES,
                    "leave it out; JMH's forks take turns on one core, which cancels most of the load");
        }
        if (!arguments.has(SELF_TIMED)) {
            return;
        }
        if (arguments.has(COUNT_INSTRUCTIONS)) {
            throw new InputException(
                    COUNT_INSTRUCTIONS.longName(),
                    "a harness chooses its number of iterations by the clock, so its count says nothing",
                    "leave out this flag or --self-timed; to count a harness, give it a fixed number of iterations");
        }
        if (arguments.has(JmhOptions.JMH)) {
            throw new InputException(
                    SELF_TIMED.longName(), "--jmh already compares JMH's own figures", "leave --self-timed out");
        }
        if (LargeRunOptions.SPLITTING.stream().anyMatch(arguments::has)) {
            throw new InputException(
                    SELF_TIMED.longName(),
                    "a harness runs all its benchmarks at once, so it cannot be split into shards",
                    "give each job a run of its own, with the harness's filter");
        }
        if (!arguments.operands().isEmpty()) {
            throw new InputException(
                    arguments.operands().get(0),
                    "a harness takes no suite",
                    "give its whole command line after -c, in quotes");
        }
    }

    private static PairingMode parseSchedule(String text) {
        for (PairingMode mode : PairingMode.values()) {
            if (mode.label().equals(text)) {
                return mode;
            }
        }
        throw new BadValueException(Text.quote(text) + " is not a schedule", "use auto, duet or interleaved");
    }
}
