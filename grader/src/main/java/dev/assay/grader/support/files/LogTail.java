package dev.assay.grader.support.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.input.ReversedLinesFileReader;

/** Reads the end of a log, for a message about why a program failed. */
public final class LogTail {
    /** A log may be huge, or be one very long line. No more than this is read. */
    static final int MAX_BYTES = 4000;

    private LogTail() {}

    /** Up to {@code count} last lines, in their order, without blank lines at either end. */
    public static List<String> read(Path log, int count) throws IOException {
        byte[] end;
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - MAX_BYTES));
            end = in.readNBytes(MAX_BYTES);
        }
        String text = Text.decode(end, 0, end.length).strip();
        if (text.isEmpty()) {
            return List.of();
        }
        // The reader drops the first empty line that it meets, taking it for the final line break. So there must be
        // one.
        byte[] terminated = (text + "\n").getBytes(UTF_8);
        try (ReversedLinesFileReader reader = ReversedLinesFileReader.builder()
                .setByteArray(terminated)
                .setCharset(UTF_8)
                .get()) {
            List<String> lines = new ArrayList<>(reader.readLines(count));
            Collections.reverse(lines);
            return lines;
        }
    }
}
