package dev.assay.grader.app;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.shard.Regrades;
import dev.assay.grader.batch.shard.ShardMerger;
import dev.assay.grader.measure.history.CommitLine;
import dev.assay.grader.measure.importers.SavedResults;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads saved results, and merges them or orders them into a history. */
public final class Report {
    private Report() {}

    /** @param paths results files, or folders that stand for their {@code .json} files */
    public record Request(List<Path> paths) {}

    /**
     * Merges the shards of one run, runs that judged different things, or a class and its regrades. Of other runs, the
     * latest is the result and the rest are its history. The files of a store are joined in git's order.
     *
     * @throws InputException naming every file that cannot be read
     */
    public static ResultsWithHistory run(Request request, Invocation invocation, RunListener listener)
            throws IOException {
        if (request.paths().isEmpty()) {
            throw new InputException("assay report", "no results file is named", "name one that was saved with --json");
        }
        ResultsWithHistory combined = combine(read(invocation.resolve(request.paths())));
        // The report of a validation lists its findings itself.
        if (combined.results().kind() != RunKind.VALIDATE) {
            listener.warnings(combined.results().findings());
        }
        return combined;
    }

    private static ResultsWithHistory combine(List<ShardMerger.Part> parts) {
        List<Results> runs =
                new ArrayList<>(parts.stream().map(ShardMerger.Part::results).toList());
        if (runs.stream().anyMatch(run -> !run.commits().isEmpty())) {
            return new ResultsWithHistory(joinCommits(parts), List.of());
        }
        if (runs.stream().anyMatch(run -> run.shard() != null)) {
            return new ResultsWithHistory(ShardMerger.ofShards(parts), List.of());
        }
        List<Results> given = List.copyOf(runs);
        if (runs.stream().allMatch(run -> run.environment().startedAt() != null)) {
            runs.sort(
                    Comparator.comparing(run -> requireNonNull(run.environment().startedAt())));
        }
        boolean disjoint = runs.size() > 1 && ShardMerger.areDisjoint(runs);
        // Two downloads can name one student's submission differently.
        boolean hasStudents =
                runs.stream().flatMap(run -> run.solutions().stream()).anyMatch(row -> row.student() != null);
        if ((!disjoint || hasStudents) && Regrades.canJoin(runs)) {
            return new ResultsWithHistory(Regrades.join(runs), List.of());
        }
        return disjoint
                ? new ResultsWithHistory(ShardMerger.ofRuns(given), List.of())
                : new ResultsWithHistory(Regrades.latest(runs), runs.subList(0, runs.size() - 1));
    }

    private static Results joinCommits(List<ShardMerger.Part> parts) {
        Results first = parts.get(0).results();
        if (parts.size() == 1 && first.commits().size() > 1) {
            return first;
        }
        Results joined =
                CommitLine.join(parts.stream().map(ShardMerger.Part::results).toList());
        List<String> others = parts.stream()
                .filter(part -> part.results().commits().isEmpty())
                .map(ShardMerger.Part::file)
                .toList();
        return others.isEmpty()
                ? joined
                : joined.withFindings(List.of(Finding.warning(
                        FindingCode.RUNS_LEFT_OUT,
                        null,
                        null,
                        "files that assay history did not write are left out: " + Text.some(others, 3),
                        "show them with a command of their own")));
    }

    /** Names every file that cannot be read, not just the first. */
    private static List<ShardMerger.Part> read(List<Path> paths) throws IOException {
        List<ShardMerger.Part> parts = new ArrayList<>();
        List<Diagnostic> problems = new ArrayList<>();
        for (Path path : paths) {
            List<Path> files = SavedResults.isFolderOfRuns(path)
                    ? FileTrees.list(path).stream()
                            .filter(file -> FileNames.name(file).matches("[^.].*\\.json"))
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
