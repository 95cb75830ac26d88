package dev.assay.grader.timing.importers;

import dev.assay.grader.model.json.ResultsFile;
import java.io.IOException;

/** Reads Assay's own results file. */
final class AssayFile implements ResultImporter {
    @Override
    public String name() {
        return "Assay";
    }

    @Override
    public String writtenBy() {
        return "assay --json";
    }

    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.hasJsonField("format");
    }

    @Override
    public RunPart read(SavedFile file) {
        return RunPart.of(file.name(), ResultsFile.read(file.name(), file.bytes()));
    }
}
