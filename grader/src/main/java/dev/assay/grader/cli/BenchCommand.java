package dev.assay.grader.cli;

import dev.assay.grader.console.ProgressBar;
import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.programs.BenchPlan;
import dev.assay.grader.measure.programs.BenchRun;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.session.Session;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code assay bench}. */
final class BenchCommand implements Command {
    static final Option BUDGET = Option.value(
            "--budget", "TIME", "The most time to spend measuring. By default, each benchmark has a cap of its own.");
    static final Option RUNS = Option.value("--runs", "N", "Make exactly this many rounds, and do not stop early.");
    static final Option SCHEDULE = Option.value(
            "--schedule",
            "HOW",
            "duet (both at once on one core), interleaved, or auto (default) to choose by a probe.");
    static final Group MEASURING = new Group("Measuring", List.of(BUDGET, RUNS, SCHEDULE));

    /**
     * Two checkouts of one project. The same words name a program in each, and the suites are the new one's.
     *
     * @param oldBase where relative paths start in the old one
     * @param oldName what to call the old one, such as a git ref
     */
    record Trees(Path oldBase, Path newBase, String oldName) {}

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Time programs over repeated runs, and tell a slowdown from noise.",
                "[PATH...]",
                List.of(
                        ProgramOptions.GROUP,
                        JmhOptions.GROUP,
                        MEASURING,
                        ThresholdOptions.GROUP,
                        SettingOptions.LIMITS,
                        SettingOptions.JUDGING,
                        SettingOptions.SELECTION,
                        RunOptions.BUILDING,
                        ReportOptions.GROUP),
                List.of(
                        "The first program is the baseline. Over a suite every run's output is judged. With no suite the",
                        "programs get no input, and only the limits that are given apply.",
                        "",
                        "  assay bench tests -s old.cpp -s new.cpp --threshold 2% --budget 10s",
                        "  assay bench -c 'gzip -c data' -c 'zstd -c data'",
                        "  assay bench --jmh old.jar --jmh new.jar -- Parse -p n=100"),
                true);
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        ThresholdOptions deciding = new ThresholdOptions(arguments);
        ReportOptions reports = new ReportOptions(arguments, context);
        return reports.publish(deciding.apply(measure(arguments, context, deciding, reports.wantsFiles(), null)));
    }

    static Budget effort(Arguments arguments) {
        return new Budget(
                arguments.value(BUDGET, Units::parseTime).orElse(null),
                arguments.count(RUNS, Budget.MAX_RUNS).orElse(null));
    }

    static PairingMode schedule(Arguments arguments) {
        return arguments.value(SCHEDULE, BenchCommand::parseSchedule).orElse(PairingMode.AUTO);
    }

    private static PairingMode parseSchedule(String text) {
        for (PairingMode schedule : PairingMode.values()) {
            if (schedule.label().equals(text)) {
                return schedule;
            }
        }
        throw new BadValueException(Text.quote(text) + " is not a schedule", "use auto, duet or interleaved");
    }

    /** Measures the programs that the arguments name: against the first, or with {@code trees} against their old selves. */
    static Results measure(
            Arguments arguments, Context context, ThresholdOptions deciding, boolean withInputs, @Nullable Trees trees)
            throws IOException {
        if (JmhOptions.areGiven(arguments)) {
            return JmhOptions.measure(arguments, context, deciding, trees);
        }
        Budget effort = effort(arguments);
        PairingMode schedule = schedule(arguments);
        Progress progress = ProgressBar.on(context.err());
        try (Session session = RunOptions.open(arguments, context)) {
            BenchPlanner benchPlanner = new BenchPlanner(arguments, context, session, trees);
            List<Source> sources = benchPlanner.sources();
            List<Finding> findings =
                    new ArrayList<>(session.checkMachine(sources.stream().anyMatch(source -> !source.isTrusted())));
            findings.addAll(benchPlanner.findings);
            TerminalReport.printWarnings(findings, context.err());
            BenchPlan plan = new BenchPlan(
                    benchPlanner.suites,
                    benchPlanner.matches,
                    benchPlanner.bare,
                    trees != null,
                    effort,
                    schedule,
                    deciding.thresholds(),
                    withInputs);
            Results results = new BenchRun(session, plan, progress, context.interruption())
                    .run(session.builder(benchPlanner.hidden, sources), findings);
            progress.end();
            TerminalReport.printWarnings(
                    results.findings()
                            .subList(findings.size(), results.findings().size()),
                    context.err());
            boolean compares =
                    trees != null || benchPlanner.matches.stream().anyMatch(match -> match.baseline() != null);
            if (compares && results.comparisons().isEmpty() && ExitCode.of(results) == ExitCode.OK) {
                throw new InputException(
                        BenchSettings.FILE_NAME,
                        "the settings leave nothing to compare",
                        "check the patterns under \"only\" and \"match\"");
            }
            return results;
        } finally {
            progress.end();
        }
    }
}
