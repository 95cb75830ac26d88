package dev.assay.grader.program.source;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.nio.file.Path;

/** Reads the files that describe a program's package. One that is malformed says nothing, so the defaults apply. */
final class Manifests {
    private static final int MAX_BYTES = 1 << 18;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ObjectMapper TOML = new ObjectMapper(new TomlFactory());

    private Manifests() {}

    static JsonNode packageJson(Path file) throws IOException {
        return read(JSON, file);
    }

    static JsonNode cargoToml(Path file) throws IOException {
        return read(TOML, file);
    }

    private static JsonNode read(ObjectMapper format, Path file) throws IOException {
        try {
            return format.readTree(CleanText.head(file, MAX_BYTES));
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }
}
