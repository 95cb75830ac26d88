package dev.assay.grader.app;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Results;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.importers.RunFiles;
import dev.assay.grader.timing.importers.RunPart;
import dev.assay.grader.timing.importers.SavedResults;
import dev.assay.grader.timing.saved.EarlierRuns;
import dev.assay.grader.timing.saved.SavedRun;
import dev.assay.grader.timing.saved.UnpairedComparison;
import dev.assay.grader.timing.settings.BenchRules;
import dev.assay.grader.timing.settings.ThresholdPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares saved results with an earlier run, or with a folder of earlier runs. */
public final class Compare {
    private Compare() {}

    /**
     * Each side is a file, a folder, or the files of one run.
     *
     * @param noise the standard deviation of the change between two runs of the same code, as a fraction; null for the default
     * @param accepting whether the new run is to become the baseline; {@link #run} checks that it can, and {@link #accept} stores it
     */
    public record Request(
            List<Path> oldPaths,
            List<Path> newPaths,
            ThresholdPolicy thresholds,
            @Nullable Double noise,
            boolean accepting) {}

    /**
     * Changes no file.
     *
     * @throws InputException if a file cannot be read, or the new one cannot be accepted
     */
    public static ResultsWithHistory run(Request request, Invocation invocation, RunListener listener) {
        BenchRules rules = request.thresholds().load(invocation);

        SavedRun newRun = new SavedRun(
                name(request.newPaths(), request.oldPaths()), readRun(invocation.resolve(request.newPaths())));
        if (request.accepting()) {
            checkAcceptable(request, invocation, newRun);
        }
        EarlierRuns history = history(request, invocation);
        if (!request.accepting()) {
            history.requireBaseline(request.oldPaths().get(0).toString());
        }
        List<Results> earlier =
                history.baselines().stream().map(SavedRun::results).toList();
        Results results = UnpairedComparison.compare(
                history,
                new SavedRun(newRun.name(), SavedResults.inLightOf(earlier, newRun.results())),
                rules,
                requireNonNullElse(request.noise(), UnpairedComparison.DEFAULT_NOISE));
        results = results.plusFindings(rules.unusedPatterns(results, false));
        if (history.isFolder()) {
            results = results.plusFindings(RunFiles.leftOutOfHistory(
                    invocation.resolve(request.oldPaths().get(0))));
        }
        listener.warnings(results.findings());
        return new ResultsWithHistory(
                request.accepting() ? results : request.thresholds().apply(results),
                history.isFolder()
                        ? history.runs().stream().map(SavedRun::results).toList()
                        : List.of());
    }

    /** @throws InputException if the files cannot be parts of one run */
    private static Results readRun(List<Path> paths) {
        List<RunPart> parts =
                paths.stream().flatMap(path -> RunFiles.read(path).stream()).toList();
        Optional<String> conflict = RunFiles.conflict(parts);
        if (conflict.isPresent()) {
            throw new InputException(
                    "assay compare",
                    conflict.get(),
                    "name only the files of one run; put repeated runs of a harness into one file");
        }
        return RunPart.join(parts);
    }

    /** A folder is a history, unless it is laid out as one run: without JSON files, or in parts as the new run is. */
    private static EarlierRuns history(Request request, Invocation invocation) {
        List<Path> paths = invocation.resolve(request.oldPaths());
        Path old = paths.get(0);
        Path newPath = invocation.resolve(request.newPaths().get(0));
        String name = name(request.oldPaths(), request.newPaths());
        if (request.accepting() || EarlierRuns.hasBaseline(old)) {
            return EarlierRuns.read(old, newPath);
        }
        if (paths.size() > 1 || !SavedResults.isFolderOfRuns(old)) {
            return EarlierRuns.of(new SavedRun(name, readRun(paths)));
        }
        if (!Files.isDirectory(newPath)
                && request.newPaths().size() == 1
                && !EarlierRuns.inOrder(old).isEmpty()) {
            return EarlierRuns.read(old, newPath);
        }
        List<RunPart> parts = RunFiles.find(old);
        return !parts.isEmpty() && RunFiles.conflict(parts).isEmpty()
                ? EarlierRuns.of(new SavedRun(name, RunPart.join(parts)))
                : EarlierRuns.read(old, newPath);
    }

    /**
     * Makes the new run the folder's baseline, and returns its name there. This is a step of its own, after {@link #run}, so
     * that a caller who fails to save the comparison can leave the baseline as it was.
     */
    public static String accept(Request request, Invocation invocation) {
        Path folder = invocation.resolve(request.oldPaths().get(0));
        List<Path> paths = invocation.resolve(request.newPaths());
        if (paths.size() == 1 && Files.isRegularFile(paths.get(0))) {
            return EarlierRuns.accept(folder, paths.get(0));
        }
        try {
            Path temporary = Files.createTempDirectory("assay-run");
            try {
                Path joined = temporary.resolve("run.json");
                FileTrees.writeAtomically(joined, out -> ResultsFile.write(readRun(paths), out));
                return EarlierRuns.accept(folder, joined);
            } finally {
                FileTrees.delete(temporary);
            }
        } catch (IOException e) {
            throw new InputException(
                    "--accept",
                    "cannot join the run's files: " + FileTrees.reason(e),
                    "check the free space in the temporary folder");
        }
    }

    /** A side's name, or its path if the other side has the same name. */
    private static String name(List<Path> side, List<Path> other) {
        Path first = side.get(0);
        return (FileNames.name(first).equals(FileNames.name(other.get(0))) ? first.toString() : FileNames.name(first))
                + (side.size() > 1 ? " and " + (side.size() - 1) + " more" : "");
    }

    private static void checkAcceptable(Request request, Invocation invocation, SavedRun run) {
        Path folder = invocation.resolve(request.oldPaths().get(0));
        if (request.oldPaths().size() > 1 || (Files.exists(folder) && !SavedResults.isFolderOfRuns(folder))) {
            throw new InputException(
                    "--accept",
                    request.oldPaths().get(0) + " is not a folder"
                            + (Files.isDirectory(folder) ? " of saved runs" : ""),
                    "give a folder of results as OLD, or replace the file yourself");
        }
        for (Path path : request.newPaths()) {
            if (!Files.isRegularFile(invocation.resolve(path)) && !Files.isDirectory(invocation.resolve(path))) {
                throw new InputException(
                        "--accept",
                        path + " is not a file that can be kept",
                        "save the results in a file first, as assay report --json does");
            }
        }
        if (!run.failures().isEmpty() || !run.hasTimings()) {
            throw new InputException(
                    "--accept",
                    run.name() + " cannot be a baseline: "
                            + (run.failures().isEmpty()
                                    ? "it holds no timing"
                                    : run.failures().get(0)),
                    "accept a run that finished and passed");
        }
    }
}
