package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Reads criterion's {@code target/criterion}, or a part of it. Each benchmark's latest run is in a folder named {@code new}. */
final class CriterionFolder {
    /** A benchmark's folder is its group, its function and its value. */
    private static final int MAX_DEPTH = 3;

    /** A longer pause between two results ends a run. Criterion keeps the results of benchmarks that no longer exist. */
    private static final Duration MAX_PAUSE = Duration.ofHours(1);

    /** The label in {@link Environment#method} that marks results from a folder. */
    private static final String READ_FROM = "read from";

    private static final String STALE = "is left over from an earlier run of criterion";
    private static final String STALE_FIX = "delete criterion's folder before a run";

    private CriterionFolder() {}

    /** The latest run of each benchmark; none if the folder is not criterion's. */
    static List<Path> runs(Path folder) throws IOException {
        List<Path> runs = new ArrayList<>();
        addRuns(folder, 0, runs);
        return runs;
    }

    private static void addRuns(Path folder, int depth, List<Path> runs) throws IOException {
        if (Files.isRegularFile(folder.resolve("new/benchmark.json"))) {
            runs.add(folder.resolve("new"));
        }
        if (depth < MAX_DEPTH) {
            for (Path entry : FileTrees.list(folder)) {
                if (Files.isDirectory(entry)
                        && Files.isReadable(entry)
                        && !FileNames.name(entry).equals(".git")) {
                    addRuns(entry, depth + 1, runs);
                }
            }
        }
    }

    static RunPart read(Path folder, List<Path> runs) throws IOException {
        MeasurementCollector figures = new MeasurementCollector(folder.toString(), CriterionFile.TOOL, false);
        figures.method(READ_FROM, "criterion's folder");
        Instant start = startOfLatestRun(runs);
        for (Path run : runs) {
            JsonValue id = json(run.resolve("benchmark.json"));
            // The title is what criterion prints, so a folder can be compared with a text.
            String name = CriterionFile.withoutNumber(
                    id.get(id.has("title") ? "title" : "full_id").text());
            if (written(run).isBefore(start)) {
                figures.notMeasured(name, STALE, STALE_FIX);
                continue;
            }
            figures.from(Origin.UNKNOWN
                    .withSubject("id", id.get("full_id").textOr(""))
                    .withSetting("folder", folder.relativize(run).toString()));
            Path file = run.resolve("estimates.json");
            if (!Files.isRegularFile(file)) {
                figures.failed(name, "it has no estimates.json");
                continue;
            }
            JsonValue estimates = json(file);
            // Flat sampling gives no slope. In old versions, the keys have capitals.
            JsonValue typical =
                    estimates.get(estimates.has("slope") ? "slope" : estimates.has("Slope") ? "Slope" : "mean");
            double time = typical.get("point_estimate").number();
            figures.startProcess();
            figures.add(name, ReportedUnit.NANOSECONDS, time);
            if (typical.get("standard_error").isNumber()) {
                figures.standardError(name, typical.get("standard_error").number() / time);
            }
        }
        return figures.part();
    }

    private static Instant written(Path run) throws IOException {
        return Files.getLastModifiedTime(run.resolve("benchmark.json")).toInstant();
    }

    private static Instant startOfLatestRun(List<Path> runs) throws IOException {
        NavigableSet<Instant> times = new TreeSet<>();
        for (Path run : runs) {
            times.add(written(run));
        }
        Instant start = times.last();
        for (Instant earlier : times.descendingSet()) {
            if (earlier.plus(MAX_PAUSE).isAfter(start)) {
                start = earlier;
            }
        }
        return start;
    }

    /**
     * Leaves out the estimates that an earlier run has to the last bit, since they were not measured again. This finds
     * what is left over even where copying has reset the files' times. A run that is all copies is that earlier run.
     */
    static Results withoutCopies(Results now, List<Results> earlier) {
        if (!now.command().equals(CriterionFile.TOOL)
                || !now.environment().method().containsKey(READ_FROM)) {
            return now;
        }
        Set<Measurement> known = new HashSet<>();
        earlier.forEach(run -> known.addAll(run.measurements()));
        List<Measurement> fresh =
                now.measurements().stream().filter(one -> !known.contains(one)).toList();
        return fresh.isEmpty()
                ? now
                : now.withMeasurements(fresh)
                        .plusFindings(now.measurements().stream()
                                .filter(known::contains)
                                .map(one -> MeasurementCollector.noScore(one.name(), STALE, STALE_FIX))
                                .toList());
    }

    private static JsonValue json(Path file) throws IOException {
        return JsonValue.parse(file.toString(), ByteSource.of(file));
    }
}
