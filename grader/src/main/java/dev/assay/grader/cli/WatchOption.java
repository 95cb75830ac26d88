package dev.assay.grader.cli;

import dev.assay.grader.grade.BatchRequest;
import dev.assay.grader.grade.Watch;
import dev.assay.grader.grade.WatchListener;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.view.FailureText;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@code --watch} flag, and what the terminal shows between the runs. */
final class WatchOption {
    static final Option WATCH = Option.toggle(
            "--watch", "Run again whenever a file is saved, with the failed cases first. Ctrl-C ends it.");
    static final Command.Group GROUP = new Command.Group("While you edit", List.of(WATCH));

    private WatchOption() {}

    /** Runs a batch once, or after each change under {@code --watch}. Returns the exit code of the last run that finished. */
    static int run(Watch.Runner runner, ProgramSelection programs, Arguments arguments, Context context)
            throws IOException {
        BatchRequest given = BatchRequest.of(SettingOptions.suites(arguments, context))
                .withPrograms(programs)
                .withSession(RunOptions.read(arguments))
                .withDistribution(LargeRunOptions.read(arguments))
                .withRerunFlags(SettingOptions.rerunFlags(arguments));
        ReportOptions reports = new ReportOptions(arguments, context);
        BatchRequest request = given.withDescribeInputs(reports.wantsFiles());
        if (!arguments.has(WATCH)) {
            return reports.publish(runner.run(request, context.invocation(), new TerminalListener(context, reports)));
        }
        Display display = new Display(reports, context);
        List<Path> outputs = new ArrayList<>(reports.outputs());
        // The shell may have sent the output to a file in a watched folder. Each run would then start the next.
        outputs.add(FileTrees.real(Path.of("/dev/stdout")));
        outputs.add(FileTrees.real(Path.of("/dev/stderr")));
        new Watch(request, runner, outputs, context.invocation(), display).run();
        return display.exitCode;
    }

    private static final class Display implements WatchListener {
        /** The report at the end of the run has the rest. */
        private static final int MAX_EARLY_RESULTS = 5;

        private final ReportOptions reports;
        private final Context context;
        private int exitCode = ExitCode.FAILED;
        private int earlyResults;

        Display(ReportOptions reports, Context context) {
            this.reports = reports;
            this.context = context;
        }

        @Override
        public RunListener runStarts(List<Path> changed) {
            earlyResults = changed.isEmpty() ? MAX_EARLY_RESULTS : 0;
            if (!changed.isEmpty()) {
                Path here = context.invocation().absoluteDirectory();
                List<String> names = changed.stream()
                        .map(file -> (file.startsWith(here) ? here.relativize(file) : file).toString())
                        .toList();
                context.err().blank();
                show(Line.of(Style.BOLD, "Changed: " + Text.some(names, 3)));
                context.log().start();
            }
            return new TerminalListener(context, reports);
        }

        @Override
        public void caseRan(CaseResult result, boolean failedBefore) {
            boolean failed = result.verdict().isFailure();
            if (earlyResults == 0 || (earlyResults < MAX_EARLY_RESULTS && (failed || failedBefore))) {
                earlyResults++;
                show(Line.of(failed ? Style.RED : Style.GREEN, failed ? "✗ " : "✓ ")
                        .add(result.solution() + " on " + result.suite() + ", case " + result.caseName() + ": "
                                + FailureText.title(result)));
            }
        }

        @Override
        public void runFinished(Results results) {
            exitCode = reports.publish(results);
            idle();
        }

        @Override
        public void runRefused(InputException problem) {
            problem.diagnostics().forEach(context.err()::print);
            exitCode = ExitCode.BAD_INPUT;
            idle();
        }

        private void idle() {
            context.log().stop();
            context.out().stream().flush();
            show(Line.of(Style.DIM, "Waiting for a file to be saved. Ctrl-C ends the watch."));
        }

        private void show(Line line) {
            context.err().printOverProgress(line);
        }
    }
}
