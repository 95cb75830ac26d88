package dev.assay.grader.app;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.classroom.regrades.Regrades;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.merge.ShardMerger;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.commits.CommitLine;
import dev.assay.grader.timing.importers.RunFiles;
import dev.assay.grader.timing.importers.RunPart;
import dev.assay.grader.timing.importers.SavedResults;
import dev.assay.grader.timing.saved.EarlierRuns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads saved results, and merges them or orders them into a history. */
public final class Report {
    private Report() {}

    /** @param paths results files, or folders of them */
    public record Request(List<Path> paths) {}

    /**
     * Merges the shards of one run, files that judged or timed different things, or a class and its regrades. Of other runs, the
     * latest is the result and the rest are its history. The files of a store are joined in git's order.
     *
     * @throws InputException naming every file that cannot be read
     */
    public static ResultsWithHistory run(Request request, Invocation invocation, RunListener listener)
            throws IOException {
        if (request.paths().isEmpty()) {
            throw new InputException("assay report", "no results file is named", "name one that was saved with --json");
        }
        ResultsWithHistory combined = combine(joinBenchmarks(read(invocation.resolve(request.paths()))));
        // The report of a validation lists its findings itself.
        if (combined.results().kind() != RunKind.VALIDATE) {
            listener.warnings(combined.results().findings());
        }
        return combined;
    }

    /** Files that follow each other and hold different benchmarks are one run. */
    private static List<ShardMerger.Part> joinBenchmarks(List<RunPart> files) {
        List<RunPart> ordered = new ArrayList<>(files);
        if (files.stream().allMatch(file -> file.startedAt() != null && file.isJoinable())) {
            ordered.sort(Comparator.comparing(file -> requireNonNull(file.startedAt())));
        }
        List<ShardMerger.Part> runs = new ArrayList<>();
        Set<String> absent = new LinkedHashSet<>();
        for (List<RunPart> parts : RunFiles.intoRuns(ordered)) {
            Results run = RunPart.join(parts);
            Set<String> names = run.measurements().stream()
                    .map(Measurement::name)
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            absent.removeAll(names);
            if (parts.contains(ordered.get(ordered.size() - 1)) && parts.get(0).isJoinable() && !absent.isEmpty()) {
                run = run.plusFindings(List.of(Finding.warning(
                        FindingCode.RUNS_NOT_JOINED,
                        null,
                        null,
                        "the files repeat benchmarks, so they are a history; its latest run lacks "
                                + Text.some(absent, 8),
                        "nothing, if those were removed; otherwise name only the files of one run")));
            }
            if (names.isEmpty() && parts.get(0).isImported()) {
                run = run.plusFindings(List.of(Finding.error(
                        FindingCode.NO_SCORE,
                        null,
                        null,
                        parts.get(0).file() + " holds no measured benchmark",
                        "check that the harness ran to its end, and that its filter selects a benchmark")));
            }
            absent.addAll(names);
            runs.add(new ShardMerger.Part(parts.get(0).file(), run));
        }
        return runs;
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
                : joined.plusFindings(List.of(Finding.warning(
                        FindingCode.RUNS_LEFT_OUT,
                        null,
                        null,
                        "files that assay history did not write are left out: " + Text.some(others, 3),
                        "show them with a command of their own")));
    }

    /** Names every file that cannot be read, not just the first. */
    private static List<RunPart> read(List<Path> paths) {
        List<RunPart> parts = new ArrayList<>();
        List<Diagnostic> problems = new ArrayList<>();
        for (Path path : paths) {
            boolean folder = SavedResults.isFolderOfRuns(path);
            List<RunPart> found = new ArrayList<>();
            for (Path file : folder ? EarlierRuns.inOrder(path) : List.of(path)) {
                try {
                    found.add(SavedResults.readPart(file));
                } catch (InputException e) {
                    problems.addAll(e.diagnostics());
                }
            }
            // Other tools also write text, and into folders of their own. Beside Assay's files there are only its
            // reports.
            boolean ofOtherTools = folder
                    && problems.isEmpty()
                    && !EarlierRuns.hasBaseline(path)
                    && found.stream().allMatch(RunPart::isImported);
            parts.addAll(ofOtherTools ? RunFiles.read(path) : found);
        }
        if (!problems.isEmpty()) {
            throw new InputException(problems);
        }
        return parts;
    }
}
