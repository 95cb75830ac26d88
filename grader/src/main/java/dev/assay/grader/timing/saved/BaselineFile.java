package dev.assay.grader.timing.saved;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.importers.JsonValue;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The stored format {@value #NAME}, which names a folder's accepted run.
 *
 * @param replaces the files that were there when it was accepted, in the order in which they came
 */
record BaselineFile(String accepted, List<String> replaces) {
    static final String NAME = "assay-baseline.json";

    private static final String FORMAT = "assay-baseline";
    private static final int VERSION = 1;

    static Path in(Path folder) {
        return folder.resolve(NAME);
    }

    /** The replaced runs, and then the accepted one. */
    List<String> runs() {
        return Stream.concat(replaces.stream(), Stream.of(accepted)).toList();
    }

    /** Empty if no run of the folder was accepted. */
    static Optional<BaselineFile> read(Path folder) {
        Path file = in(folder);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        JsonValue fields;
        try {
            fields = JsonValue.parse(file.toString(), ByteSource.of(file));
        } catch (IOException e) {
            throw ResultsFolder.cannotRead(file, e);
        }
        if (!fields.get("format").text().equals(FORMAT)) {
            throw fields.get("format").wrong(Text.quote(FORMAT));
        }
        if (fields.get("formatVersion").amount() > VERSION) {
            throw new InputException(
                    file.toString(),
                    "it is in format version " + fields.get("formatVersion").text()
                            + ", and this Assay reads up to version " + VERSION,
                    "use a newer Assay, such as the one that wrote the file");
        }
        return Optional.of(new BaselineFile(
                fields.get("accepted").text(),
                fields.get("replaces").items().stream().map(JsonValue::text).toList()));
    }

    void write(Path folder) throws IOException {
        FileTrees.writeAtomically(in(folder), this::write);
    }

    private void write(OutputStream out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        json.writeStartObject();
        json.writeStringField("format", FORMAT);
        json.writeNumberField("formatVersion", VERSION);
        json.writeStringField("accepted", accepted);
        json.writeArrayFieldStart("replaces");
        for (String name : replaces) {
            json.writeString(name);
        }
        json.writeEndArray();
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }
}
