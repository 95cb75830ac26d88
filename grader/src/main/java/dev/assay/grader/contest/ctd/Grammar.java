package dev.assay.grader.contest.ctd;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.TextFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A parsed Checktestdata program. It is immutable. The end of the input must follow its last command. */
public record Grammar(List<GrammarCommand> commands) {
    private static final int MAX_BYTES = 1 << 20;

    /** @throws GrammarException with the line and column of the first mistake */
    public static Grammar parse(String text) {
        return new Grammar(new CommandParser(new Tokens(text)).program());
    }

    /** The text of a file for {@link #parse}, with one character for each byte. */
    public static String text(ByteSource file) throws IOException {
        byte[] bytes = file.head(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new GrammarException("a grammar may have at most 1 MiB");
        }
        try {
            return new String(
                    TextFiles.read(ByteSource.of(bytes)).getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        } catch (BadValueException e) {
            throw new GrammarException("this file is not UTF-8 text");
        }
    }
}
