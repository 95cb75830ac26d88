package dev.assay.grader.program.source;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Reads the files that describe a program's package. One that is malformed says nothing, so the defaults apply. It
 * uses the parsers alone, since starting Jackson's mapper would add a fifth of a second to grading.
 */
final class Manifests {
    private static final int MAX_BYTES = 1 << 18;

    private Manifests() {}

    static Map<String, String> ofPackageJson(Path file, String section) throws IOException {
        return texts(new JsonFactory(), file, section);
    }

    static Map<String, String> ofCargoToml(Path file, String section) throws IOException {
        return texts(new TomlFactory(), file, section);
    }

    /** The entries of one section at the top of the file whose values are texts. */
    private static Map<String, String> texts(JsonFactory format, Path file, String section) throws IOException {
        Map<String, String> texts = new LinkedHashMap<>();
        try (JsonParser parser = format.createParser(CleanText.head(file, MAX_BYTES))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                JsonStreamContext place = parser.getParsingContext();
                if (token == JsonToken.VALUE_STRING
                        && place.inObject()
                        && section.equals(place.getParent().getCurrentName())
                        && place.getParent().getParent().inRoot()) {
                    texts.put(place.getCurrentName(), parser.getText());
                }
            }
            return texts;
        } catch (JacksonException e) {
            return Map.of();
        }
    }
}
