package dev.assay.grader.cli;

import dev.assay.grader.console.Line;
import dev.assay.grader.measure.history.History;
import dev.assay.grader.measure.history.SavedRun;
import dev.assay.grader.measure.history.UnpairedComparison;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code assay compare}. */
final class CompareCommand implements Command {
    private static final Option NOISE = Option.value(
            "--noise",
            "PERCENT",
            "The standard deviation of the change between two runs of the same code, where no history shows it (default 5%).");
    private static final Option ACCEPT =
            Option.toggle("--accept", "Make NEW the baseline of the folder OLD, and do not fail on what changed.");

    @Override
    public Syntax syntax() {
        return new Syntax(
                "Compare saved results of Assay, JMH or hyperfine.",
                "OLD NEW",
                List.of(ThresholdOptions.GROUP, new Group("Saved runs", List.of(NOISE, ACCEPT)), ReportOptions.GROUP),
                List.of(
                        "OLD is a file, or a folder of earlier results. Runs that were made at different times can prove only",
                        "a large change; assay bench and assay gate pair their runs, and find small ones.",
                        "",
                        "  assay compare old.json new.json",
                        "  assay compare history new.json --accept"),
                false);
    }

    @Override
    public int run(Arguments arguments, Context context) {
        List<Path> paths = arguments.operandPaths();
        if (paths.size() != 2) {
            throw new InputException(
                    "assay compare",
                    "it takes two paths, and got " + paths.size(),
                    "write it like assay compare old.json new.json");
        }
        ThresholdOptions deciding = new ThresholdOptions(arguments);
        double noise = arguments.value(NOISE, ThresholdOptions::percentage).orElse(UnpairedComparison.DEFAULT_NOISE);
        ReportOptions reports = new ReportOptions(arguments, context);
        Path old = paths.get(0);
        Path fresh = paths.get(1);
        boolean accepts = arguments.has(ACCEPT);
        SavedRun now = SavedRun.read(fresh, name(fresh, old));
        if (accepts) {
            checkAcceptable(old, fresh, now);
        }
        History history = accepts || Files.isDirectory(old)
                ? History.read(old, fresh)
                : History.of(SavedRun.read(old, name(old, fresh)));
        if (history.baselines().isEmpty() && !accepts) {
            throw new InputException(
                    old.toString(), "the folder holds no earlier results", "start the history with --accept");
        }
        Results results = UnpairedComparison.compare(history, now, deciding.thresholds(), noise);
        TerminalReport.printWarnings(results.findings(), context.err());
        List<Results> earlier = history.isFolder()
                ? history.runs().stream().map(SavedRun::results).toList()
                : List.of();
        int code = reports.publish(accepts ? results : deciding.apply(results), earlier);
        if (!accepts || code == ExitCode.FAULT) {
            return code;
        }
        String stored = History.accept(old, fresh);
        context.err().print(Line.of("Accepted: the baseline of " + old + " is now " + stored + "."));
        return ExitCode.OK;
    }

    /** A file's name, or its path where the other side has the same name. */
    private static String name(Path file, Path other) {
        return FileNames.name(file).equals(FileNames.name(other)) ? file.toString() : FileNames.name(file);
    }

    private static void checkAcceptable(Path old, Path fresh, SavedRun now) {
        if (Files.exists(old) && !Files.isDirectory(old)) {
            throw new InputException(
                    "--accept",
                    old + " is not a folder",
                    "give a folder of results as OLD, or replace the file yourself");
        }
        if (!Files.isRegularFile(fresh)) {
            throw new InputException(
                    "--accept", fresh + " is not a file that can be kept", "save the results in a file first");
        }
        if (!now.failures().isEmpty() || !now.hasTimings()) {
            throw new InputException(
                    "--accept",
                    now.name() + " cannot be a baseline: "
                            + (now.failures().isEmpty()
                                    ? "it holds no timing"
                                    : now.failures().get(0)),
                    "accept a run that was finished and passed");
        }
    }
}
