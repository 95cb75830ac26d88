package dev.assay.grader.measure.importers;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Opens a file that Assay or another benchmark tool wrote. The content decides the format, and the name does not. */
public final class SavedResults {
    /** {@link Results#command} of a file that hyperfine wrote. */
    public static final String HYPERFINE = "hyperfine";

    /** The first one that recognises a file reads it. */
    private static final List<ResultImporter> IMPORTERS = List.of(new AssayFile(), new JmhFile(), new HyperfineFile());

    private SavedResults() {}

    /**
     * Another tool's values become {@link Results#measurements} of one program, which is named after the tool.
     *
     * @param file may be a pipe
     * @throws InputException if it cannot be read, is damaged, or is in no known format
     */
    public static Results read(Path file) {
        return read(file, IMPORTERS);
    }

    static Results read(Path file, List<ResultImporter> importers) {
        if (Files.isDirectory(file)) {
            throw new InputException(file.toString(), "this is a folder", formatAdvice());
        }
        try {
            SavedFile saved = SavedFile.open(file);
            for (ResultImporter importer : importers) {
                if (importer.recognises(saved)) {
                    return importer.read(saved);
                }
            }
            throw saved.damage()
                    .orElseGet(() -> new InputException(
                            saved.name(), "these are not the results of " + toolNames(), formatAdvice()));
        } catch (IOException e) {
            throw new InputException(
                    file.toString(), "cannot read the results: " + FileTrees.reason(e), formatAdvice());
        }
    }

    /** The tools whose files can be read, such as "Assay, JMH or hyperfine". */
    public static String toolNames() {
        return alternatives(ResultImporter::name);
    }

    /** Tells the user how to get a file that can be read. */
    public static String formatAdvice() {
        return "name a file written by " + alternatives(ResultImporter::writtenBy);
    }

    private static String alternatives(Function<ResultImporter, String> text) {
        List<String> texts = IMPORTERS.stream().map(text).toList();
        int last = texts.size() - 1;
        return String.join(", ", texts.subList(0, last)) + " or " + texts.get(last);
    }

    static Results of(String tool, Environment environment, List<Finding> findings, List<Measurement> measurements) {
        return new Results(tool, true, environment, List.of(), List.of(), List.of(), findings, List.of(), measurements);
    }
}
