package dev.assay.grader.model.json;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves and opens the results model. docs/results.schema.json describes the file. */
public final class ResultsFile {
    public static final String FORMAT = "assay-results";

    /** Rises only when an older Assay would misread a file. Adding a field that may be absent does not raise it. */
    public static final int VERSION = 1;

    private ResultsFile() {}

    /** Writes UTF-8 JSON with one row a line, and leaves the stream open. */
    public static void write(Results results, OutputStream out) throws IOException {
        RecordWriter.writeFile(results, out);
    }

    /** Reads one result, as {@link RecordWriter} wrote it. */
    public static CaseResult readRow(byte[] json) throws IOException {
        return ResultsParser.parseRow(json);
    }

    /**
     * Opens a file of this or any earlier version. An absent field becomes null where the model allows that, and else
     * empty or 0.
     *
     * @throws InputException if it cannot be read, is damaged, or is of another format or a newer version
     */
    public static Results read(Path file) {
        return read(file.toString(), () -> Files.newInputStream(file));
    }

    /** Like {@link #read(Path)}, for bytes that messages call {@code file}. */
    public static Results read(String file, ByteSource source) {
        try (InputStream in = source.open()) {
            return ResultsParser.parse(file, in);
        } catch (IOException e) {
            throw new InputException(
                    file,
                    "cannot read the results: " + FileTrees.reason(e),
                    "name a file that Assay wrote with --json");
        }
    }
}
