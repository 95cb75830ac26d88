package dev.assay.grader.timing.importers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.grader.model.json.JsonErrors;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of results in a format that is not known yet. Each {@link ResultImporter} may inspect it, as text or as JSON.
 * Asking about JSON is no error when the file is plain text.
 */
final class SavedFile {
    private static final int MAX_PIPED_BYTES = 256 << 20;
    private static final int MAX_TEXT_BYTES = 64 << 20;
    private static final int START_BYTES = 8192;

    /** No harness prints a longer row. The bound keeps the time of a pattern match small. */
    private static final int MAX_LINE = 4096;

    private static final Pattern TERMINAL_CODE = Pattern.compile("\\e\\[[0-9;?]{0,32}[A-Za-z]");

    private final String name;
    private final ByteSource bytes;
    private final boolean oneRound;
    private @Nullable String text;
    private @Nullable List<String> lines;
    private @Nullable JsonValue json;
    private @Nullable InputException jsonError;

    private SavedFile(String name, ByteSource bytes, boolean oneRound) {
        this.oneRound = oneRound;
        this.name = name;
        this.bytes = bytes;
    }

    /** A pipe can be read only once, so its content is kept in memory. */
    static SavedFile open(Path file) throws IOException {
        return new SavedFile(file.toString(), Files.isRegularFile(file) ? ByteSource.of(file) : readPipe(file), false);
    }

    static SavedFile of(String name, String text, boolean oneRound) {
        return new SavedFile(name, ByteSource.of(text.getBytes(StandardCharsets.UTF_8)), oneRound);
    }

    /** One JSON value of a longer text. It is parsed at once, so that each importer need not read it again. */
    static SavedFile ofJson(String name, String text) throws IOException {
        SavedFile file = of(name, text, false);
        file.json = JsonValue.parse(name, JsonValue.parser(text.toCharArray(), 0));
        return file;
    }

    private static ByteSource readPipe(Path pipe) throws IOException {
        byte[] content;
        // Without a buffer, a file stream seeks when it is asked for many bytes, and a pipe cannot seek.
        try (InputStream in = new BufferedInputStream(ByteSource.of(pipe).open())) {
            content = in.readNBytes(MAX_PIPED_BYTES + 1);
        }
        if (content.length > MAX_PIPED_BYTES) {
            throw new InputException(
                    pipe.toString(),
                    "Assay reads at most " + Units.size(MAX_PIPED_BYTES) + " from a pipe",
                    "save the results in a file first");
        }
        return ByteSource.of(content);
    }

    /** Whether it is what one command printed just now, on this machine. */
    boolean isOneRound() {
        return oneRound;
    }

    /** What messages call it. */
    String name() {
        return name;
    }

    /** The content as it was saved.  */
    ByteSource bytes() {
        return bytes;
    }

    /** The whole content, without a terminal's colour codes. */
    String text() throws IOException {
        if (text == null) {
            byte[] all = bytes.head(MAX_TEXT_BYTES + 1);
            if (all.length > MAX_TEXT_BYTES) {
                throw new InputException(
                        name,
                        "this is not one JSON value of a known tool, and Assay reads at most "
                                + Units.size(MAX_TEXT_BYTES) + " of other text",
                        "keep only the part that holds the results");
            }
            text = TERMINAL_CODE.matcher(decode(all)).replaceAll("");
        }
        return text;
    }

    /** The first few kilobytes of the text. */
    String start() throws IOException {
        return decode(bytes.head(START_BYTES));
    }

    /** The lines of {@link #text}, without white space at their ends. A line that is too long for a result is cut. */
    List<String> lines() throws IOException {
        if (lines == null) {
            lines = text().lines()
                    .map(line -> Text.shorten(line.strip(), MAX_LINE))
                    .toList();
        }
        return lines;
    }

    /** The place of one of the {@link #lines}, for a message. */
    String at(int index) {
        return name + ":" + (index + 1);
    }

    /** A folder of baselines keeps each file as it came, and PowerShell saves a tool's output as UTF-16. */
    private static String decode(byte[] saved) throws IOException {
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(saved)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            return IOUtils.toString(in, in.hasBOM() ? in.getBOMCharsetName() : "UTF-8");
        }
    }

    /** Whether it is a JSON object with this field. This keeps nothing in memory, so it suits a file of any size. */
    boolean hasJsonField(String field) throws IOException {
        if (json != null) {
            return json.has(field);
        }
        try (JsonParser parser = JsonValue.parser(bytes)) {
            try {
                if (parser.nextToken() != JsonToken.START_OBJECT) {
                    return false;
                }
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    if (key.equals(field)) {
                        return true;
                    }
                    parser.nextToken();
                    parser.skipChildren();
                }
            } catch (JsonProcessingException e) {
                JsonValue.requireWithinLimit(name, parser);
                jsonError = JsonErrors.explain(name, parser, e);
            }
            return false;
        }
    }

    boolean startsAsJsonList() throws IOException {
        if (json != null) {
            return json.isListOf(item -> true);
        }
        try (JsonParser parser = JsonValue.parser(bytes)) {
            return parser.nextToken() == JsonToken.START_ARRAY;
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    /** The whole content, which is parsed only once. Empty if it is not valid JSON. */
    Optional<JsonValue> json() throws IOException {
        if (json == null && jsonError == null) {
            JsonParser parser = JsonValue.parser(bytes);
            try {
                json = JsonValue.parse(name, parser);
            } catch (InputException e) {
                JsonValue.requireWithinLimit(name, parser);
                jsonError = e;
            }
        }
        return Optional.ofNullable(json);
    }

    /** After no importer has recognised it: the error, if its cause is known. */
    Optional<InputException> damage() throws IOException {
        String start = start().strip();
        if (start.isEmpty()) {
            return Optional.of(JsonErrors.empty(name));
        }
        if (start.indexOf('\u00a0') >= 0) {
            return Optional.of(new InputException(
                    name,
                    "the file holds no-break spaces (U+00A0), as text from a web page does",
                    "replace them with plain spaces, or download the raw log"));
        }
        return start.startsWith("{") || start.startsWith("[") ? Optional.ofNullable(jsonError) : Optional.empty();
    }
}
