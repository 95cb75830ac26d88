package dev.assay.grader.measure.importers;

import dev.assay.grader.model.Results;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads criterion's {@code target/criterion}, or a part of it. Each benchmark's latest run is in a folder named {@code new}. */
final class CriterionFolder {
    /** A benchmark's folder is its group, its function and its value. */
    private static final int MAX_DEPTH = 3;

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

    static Results read(Path folder, List<Path> runs) throws IOException {
        Figures figures = new Figures(folder.toString(), CriterionFile.TOOL);
        for (Path run : runs) {
            JsonValue id = json(run.resolve("benchmark.json"));
            // The title is what criterion prints, so a folder can be compared with a text.
            String name = id.get(id.has("title") ? "title" : "full_id").text();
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
        return figures.results();
    }

    private static JsonValue json(Path file) throws IOException {
        return JsonValue.parse(file.toString(), ByteSource.of(file));
    }
}
