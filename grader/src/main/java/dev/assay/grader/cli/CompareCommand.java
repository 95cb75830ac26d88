package dev.assay.grader.cli;

import dev.assay.grader.app.Compare;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.importers.SavedResults;
import dev.assay.grader.timing.settings.ThresholdPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** {@code assay compare}. */
final class CompareCommand implements Command {
    private static final Option NOISE = Option.value(
            "--noise",
            "PERCENT",
            "The standard deviation of the change between two runs of the same code (default 5%). It is used when there is no history to estimate it from.");
    private static final Option ACCEPT =
            Option.toggle("--accept", "Make NEW the baseline of the folder OLD, and do not fail on what changed.");

    @Override
    public Syntax syntax() {
        return new Syntax(
                        "Compare saved results of Assay, or of another benchmark tool.",
                        "OLD NEW",
                        List.of(
                                new Group("Saved runs", List.of(ACCEPT, NOISE)),
                                ThresholdOptions.GROUP,
                                ReportOptions.GROUP,
                                ReportOptions.SIDES),
                        List.of(
                                "Each side is a file, or the files or the folder of one run. OLD can also be a folder of earlier runs.",
                                "Runs that were made at different times can prove only a large change; assay bench and assay gate run",
                                "both versions together, and find small ones.",
                                "",
                                "It reads the results of " + SavedResults.toolNames() + ".",
                                "",
                                "  assay compare old.json new.json",
                                "  assay compare old/*.json new/*.json",
                                "  assay compare history new.json --accept"),
                        false)
                .hiding("--gradebook", "--show-hidden");
    }

    @Override
    public int run(Arguments arguments, Context context) {
        List<Path> paths = arguments.operandPaths();
        int olds = countOld(paths, context.invocation());
        if (olds >= paths.size()) {
            throw new InputException(
                    "assay compare",
                    "it takes two paths, and got " + paths.size(),
                    "write it like assay compare old.json new.json; for runs of several files, keep each run in a folder of its own");
        }
        Compare.Request request = new Compare.Request(
                paths.subList(0, olds),
                paths.subList(olds, paths.size()),
                ThresholdOptions.read(arguments),
                arguments.value(NOISE, ThresholdPolicy::parsePercentage).orElse(null),
                arguments.has(ACCEPT));
        ReportOptions reports = new ReportOptions(arguments, context);
        int code = reports.publish(Compare.run(request, context.invocation(), new TerminalListener(context, reports)));
        if (!arguments.has(ACCEPT) || code == ExitCode.FAULT) {
            return code;
        }
        String stored = Compare.accept(request, context.invocation());
        context.err().print(Line.of("Accepted: the baseline of " + paths.get(0) + " is now " + stored + "."));
        return ExitCode.OK;
    }

    /** Of more than two paths, the old side is a leading folder, or the leading files that lie in one folder. */
    private static int countOld(List<Path> paths, Invocation invocation) {
        if (paths.size() <= 2 || !Files.isRegularFile(invocation.resolve(paths.get(0)))) {
            return 1;
        }
        return (int) paths.stream()
                .takeWhile(path -> Objects.equals(path.getParent(), paths.get(0).getParent()))
                .count();
    }
}
