package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Results;
import java.io.IOException;

/**
 * Reads a harness whose results may stand among other lines, and may come from several processes. {@link #recognises} is
 * about one JSON value, and {@link #recognisesText} about printed lines.
 */
interface HarnessImporter extends ResultImporter {
    /** {@link Results#command} of its results. */
    String tool();

    @Override
    default boolean recognises(SavedFile file) throws IOException {
        return false;
    }

    /** Adds the figures of a JSON value that it has recognised. */
    default void readJson(JsonValue json, MeasurementCollector figures) {}

    default boolean recognisesText(SavedFile file) throws IOException {
        return false;
    }

    /** Whether its lines are so plain that they count only in a text that no earlier harness has recognised. */
    default boolean isLastResort() {
        return false;
    }

    /** Of a {@link #isLastResort last resort}, in the text of another harness: names the lines that look like its own. */
    default void nameUnreadLines(SavedFile file, MeasurementCollector figures) throws IOException {}

    /** Adds the figures of a text that it has recognised. */
    default void readText(SavedFile file, MeasurementCollector figures) throws IOException {}

    @Override
    default RunPart read(SavedFile file) throws IOException {
        MeasurementCollector figures = new MeasurementCollector(file.name(), tool(), file.isOneRound());
        readJson(file.json().orElseThrow(), figures);
        return figures.part();
    }
}
