package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Opens a file that Assay or another benchmark tool wrote. The content decides the format, and the name does not. */
public final class SavedResults {
    /** {@link Results#command} of a file that hyperfine wrote. */
    public static final String HYPERFINE = "hyperfine";

    /** The first one that recognises a file reads it. */
    private static final List<ResultImporter> IMPORTERS = List.of(
            new AssayFile(),
            new JmhFile(),
            new JmhTable(new JmhFile()),
            new HyperfineFile(),
            new GoogleBenchmarkFile(),
            new GoBenchmarkFile(),
            new PytestBenchmarkFile(),
            new CriterionFile(),
            new BenchmarkDotNetFile(),
            new VitestFile(),
            new JunitFile(),
            new SimpleFile());

    private SavedResults() {}

    /**
     * Another tool's values become {@link Results#measurements} of one program, which is named after the tool.
     *
     * @param file may be a pipe, or criterion's folder
     * @throws InputException if it cannot be read, is damaged, or is in no known format
     */
    public static Results read(Path file) {
        return readPart(file).results();
    }

    /** Like {@link #read}, for a file that may be one of several of a run. */
    public static RunPart readPart(Path file) {
        return find(file, true)
                .orElseThrow(
                        () -> new InputException(
                                file.toString(),
                                Files.isDirectory(file)
                                        ? "this is a folder, and holds no results of criterion"
                                        : "these are not the results of " + toolNames(),
                                formatAdvice()
                                        + "; or convert the figures to lines of a name, a value and a unit, such as \"sort 4.2 ms\" or \"serve 900 req/s higher\""));
    }

    /**
     * Empty if it is in no known format.
     *
     * @param refuseBroken whether an empty file, or broken JSON, is an error
     */
    static Optional<RunPart> find(Path file, boolean refuseBroken) {
        try {
            if (Files.isDirectory(file)) {
                List<Path> runs = CriterionFolder.runs(file);
                return runs.isEmpty() ? Optional.empty() : Optional.of(CriterionFolder.read(file, runs));
            }
            SavedFile saved = SavedFile.open(file);
            Optional<RunPart> part = read(saved);
            Optional<InputException> damage = part.isEmpty() && refuseBroken ? saved.damage() : Optional.empty();
            if (damage.isPresent()) {
                throw damage.get();
            }
            return part;
        } catch (IOException e) {
            throw new InputException(
                    file.toString(), "cannot read the results: " + FileTrees.reason(e), formatAdvice());
        }
    }

    /** Corrects what a new run's files cannot show alone, and only the earlier runs do. */
    public static Results inLightOf(List<Results> earlier, Results now) {
        return CriterionFolder.withoutCopies(
                Origin.withNamesOf(earlier, GoBenchmarkFile.withNamesOf(earlier, now)), earlier);
    }

    /** What makes two measurements of one name different work, such as their threads; empty if nothing does. */
    public static Optional<String> differenceInWork(Measurement old, Measurement now) {
        return Origin.difference(old, now);
    }

    /** Whether the path is a folder that holds several runs, one in each file. Criterion's folder is a single run. */
    public static boolean isFolderOfRuns(Path path) {
        try {
            return Files.isDirectory(path)
                    && (FileTrees.list(path).stream().anyMatch(SavedResults::isJsonFile)
                            || CriterionFolder.runs(path).isEmpty());
        } catch (IOException e) {
            // The caller lists the folder, and explains the failure.
            return true;
        }
    }

    static boolean isJsonFile(Path file) {
        return FileNames.name(file).matches("(?i)[^.].*\\.json") && Files.isRegularFile(file);
    }

    /**
     * Reads the figures in what one run of a command printed on this machine. Other lines may stand around them.
     *
     * <p>A measurement's name and metric identify it, and its unit is the same in every run. Its value is one observation,
     * however often the harness repeated the benchmark. A benchmark that failed is an error with the code {@code failed-runs}
     * in the findings. One that was skipped, or has no usable value, is a warning with the code {@code no-score}.
     *
     * @param source what messages call the text
     * @return empty if the text is in no known format
     * @throws InputException if the text is damaged
     */
    public static Optional<Results> readOutput(String source, String output) {
        try {
            return read(SavedFile.of(source, output, true)).map(RunPart::results);
        } catch (IOException e) {
            throw new InputException(source, "cannot read the results: " + FileTrees.reason(e), "print them in UTF-8");
        }
    }

    static Optional<RunPart> read(SavedFile file) throws IOException {
        List<HarnessImporter> harnesses = new ArrayList<>();
        for (ResultImporter importer : IMPORTERS) {
            if (importer.recognises(file)) {
                return Optional.of(importer.read(file));
            }
            if (importer instanceof HarnessImporter harness) {
                harnesses.add(harness);
            }
        }
        return PrintedResults.read(file, harnesses);
    }

    /** The tools whose files can be read, as a list in words. */
    public static String toolNames() {
        return alternatives(ResultImporter::name);
    }

    /** Tells the user how to get a file that can be read. */
    public static String formatAdvice() {
        return "name a file written by " + alternatives(ResultImporter::writtenBy);
    }

    private static String alternatives(Function<ResultImporter, String> text) {
        List<String> texts = IMPORTERS.stream().map(text).distinct().toList();
        int last = texts.size() - 1;
        return String.join(", ", texts.subList(0, last)) + " or " + texts.get(last);
    }
}
