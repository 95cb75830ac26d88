package dev.assay.grader.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.shard.ShardMerger;
import dev.assay.grader.measure.importers.SavedResults;
import dev.assay.grader.model.Results;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** {@code assay report}. */
final class ReportCommand implements Command {
    @Override
    public Syntax syntax() {
        return new Syntax(
                "Show saved results again in any format, merge shards, or plot trends.",
                "RESULTS.json...",
                List.of(ReportOptions.GROUP),
                List.of(
                        "Shards of one run are merged, and so are runs that judged different things. Of other files, the",
                        "latest is shown and the earlier ones give trends. A folder stands for its .json files.",
                        "The exit code is the one that the results stand for.",
                        "",
                        "  assay report shard-*.json --html report.html --junit junit.xml"),
                false);
    }

    @Override
    public int run(Arguments arguments, Context context) throws IOException {
        if (arguments.operands().isEmpty()) {
            throw new InputException("assay report", "no results file is named", "name one that was saved with --json");
        }
        ReportOptions reports = new ReportOptions(arguments, context);
        List<ShardMerger.Part> parts = read(arguments.operandPaths());
        List<Results> runs =
                new ArrayList<>(parts.stream().map(ShardMerger.Part::results).toList());
        List<Results> history = List.of();
        Results results;
        if (runs.stream().anyMatch(run -> run.shard() != null)) {
            results = ShardMerger.ofShards(parts);
        } else if (runs.size() > 1 && ShardMerger.areDisjoint(runs)) {
            results = ShardMerger.ofRuns(runs);
        } else {
            if (runs.stream().allMatch(run -> run.environment().startedAt() != null)) {
                runs.sort(Comparator.comparing(
                        run -> requireNonNull(run.environment().startedAt())));
            }
            results = runs.remove(runs.size() - 1);
            history = runs;
        }
        if (!results.command().equals("validate")) {
            TerminalReport.printWarnings(results.findings(), context.err());
        }
        return reports.publish(results, history);
    }

    /** Names every file that cannot be read, not just the first. */
    private static List<ShardMerger.Part> read(List<Path> paths) throws IOException {
        List<ShardMerger.Part> parts = new ArrayList<>();
        List<Diagnostic> problems = new ArrayList<>();
        for (Path path : paths) {
            List<Path> files = Files.isDirectory(path)
                    ? FileTrees.list(path).stream()
                            .filter(file -> FileTrees.name(file).matches("[^.].*\\.json"))
                            .toList()
                    : List.of(path);
            if (files.isEmpty()) {
                problems.add(new Diagnostic(
                        path.toString(), "it holds no .json file", "name results that were saved with --json"));
            }
            for (Path file : files) {
                try {
                    parts.add(new ShardMerger.Part(file.toString(), SavedResults.read(file)));
                } catch (InputException e) {
                    problems.addAll(e.diagnostics());
                }
            }
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        return parts;
    }
}
