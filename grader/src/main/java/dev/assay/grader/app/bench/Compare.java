package dev.assay.grader.app.bench;

import dev.assay.grader.app.Invocation;
import dev.assay.grader.app.ResultsWithHistory;
import dev.assay.grader.app.RunListener;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.measure.history.History;
import dev.assay.grader.measure.history.SavedRun;
import dev.assay.grader.measure.history.UnpairedComparison;
import dev.assay.grader.measure.importers.SavedResults;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Compares saved results with an earlier file, or with a folder of earlier results. */
public final class Compare {
    private Compare() {}

    /** What to compare. Only the paths are required; the rest is set by chained calls, before the run starts. */
    public static final class Request {
        private final Path oldPath;
        private final Path newFile;
        private ThresholdPolicy thresholds = ThresholdPolicy.DEFAULT;
        private double noise = UnpairedComparison.DEFAULT_NOISE;
        private boolean accepting;

        public Request(Path oldPath, Path newFile) {
            this.oldPath = oldPath;
            this.newFile = newFile;
        }

        public Request thresholds(ThresholdPolicy policy) {
            thresholds = policy;
            return this;
        }

        /** The standard deviation of the change between two runs of the same code, as a fraction. */
        public Request noise(double fraction) {
            noise = fraction;
            return this;
        }

        /** Whether the new file is to become the baseline. The run checks that it can; {@link Compare#accept} stores it. */
        public Request accepting(boolean wanted) {
            accepting = wanted;
            return this;
        }
    }

    /**
     * Changes no file.
     *
     * @throws InputException if a file cannot be read, or the new one cannot be accepted
     */
    public static ResultsWithHistory run(Request request, Invocation invocation, RunListener listener) {
        Thresholds thresholds = request.thresholds.load(invocation);
        Path oldPath = invocation.resolve(request.oldPath);
        Path newFile = invocation.resolve(request.newFile);
        SavedRun newRun = SavedRun.read(newFile, name(request.newFile, request.oldPath));
        if (request.accepting) {
            checkAcceptable(request, invocation, newRun);
        }
        History history = request.accepting || SavedResults.isFolderOfRuns(oldPath)
                ? History.read(oldPath, newFile)
                : History.of(SavedRun.read(oldPath, name(request.oldPath, request.newFile)));
        if (history.baselines().isEmpty() && !request.accepting) {
            throw new InputException(
                    request.oldPath.toString(),
                    "the folder holds no earlier results",
                    "start the history with --accept");
        }
        Results results = UnpairedComparison.compare(history, newRun, thresholds, request.noise);
        listener.warnings(results.findings());
        return new ResultsWithHistory(
                request.accepting ? results : request.thresholds.apply(results),
                history.isFolder()
                        ? history.runs().stream().map(SavedRun::results).toList()
                        : List.of());
    }

    /**
     * Makes the new file the folder's baseline, and returns its name there. This is a step of its own, after {@link #run}, so
     * that a caller who fails to save the comparison can leave the baseline as it was.
     */
    public static String accept(Request request, Invocation invocation) {
        return History.accept(invocation.resolve(request.oldPath), invocation.resolve(request.newFile));
    }

    /** A file's name, or its path if the other file has the same name. */
    private static String name(Path file, Path other) {
        return FileNames.name(file).equals(FileNames.name(other)) ? file.toString() : FileNames.name(file);
    }

    private static void checkAcceptable(Request request, Invocation invocation, SavedRun run) {
        Path folder = invocation.resolve(request.oldPath);
        if (Files.exists(folder) && !SavedResults.isFolderOfRuns(folder)) {
            throw new InputException(
                    "--accept",
                    request.oldPath + " is not a folder" + (Files.isDirectory(folder) ? " of saved runs" : ""),
                    "give a folder of results as OLD, or replace the file yourself");
        }
        if (!Files.isRegularFile(invocation.resolve(request.newFile))) {
            throw new InputException(
                    "--accept",
                    request.newFile + " is not a file that can be kept",
                    "save the results in a file first, as assay report --json does");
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
