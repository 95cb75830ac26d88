package dev.assay.grader.measure.importers;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Opens a file that Assay, JMH or hyperfine wrote, and tells them apart by their content. */
public final class SavedResults {
    /** Stands in {@link Results#command} for a file of JMH's. */
    public static final String JMH = "jmh";

    /** Stands in {@link Results#command} for a file of hyperfine's. */
    public static final String HYPERFINE = "hyperfine";

    private SavedResults() {}

    /**
     * The figures of JMH and hyperfine become {@link Results#measurements}, of a program that is named after the tool.
     *
     * @param file may be a pipe
     * @throws InputException if it cannot be read, is damaged, or is of none of the formats
     */
    public static Results read(Path file) {
        try {
            ByteSource source = Files.isRegularFile(file) ? ByteSource.of(file) : JsonValue.drain(file);
            return switch (JsonValue.glance(file.toString(), source)) {
                case ARRAY -> JmhFile.read(JsonValue.parse(file.toString(), source));
                case COMMANDS -> HyperfineFile.read(JsonValue.parse(file.toString(), source));
                case ASSAY -> ResultsFile.read(file.toString(), source);
            };
        } catch (IOException e) {
            throw new InputException(
                    file.toString(), "cannot read the results: " + FileTrees.reason(e), JsonValue.FORMATS);
        }
    }

    static Results of(String tool, Environment environment, List<Finding> findings, List<Measurement> measurements) {
        return new Results(tool, true, environment, List.of(), List.of(), List.of(), findings, List.of(), measurements);
    }

    /** The name, with a number added if it is taken already. */
    public static String unique(String name, Set<String> taken) {
        String candidate = name;
        for (int number = 2; !taken.add(candidate); number++) {
            candidate = name + " (" + number + ")";
        }
        return candidate;
    }
}
