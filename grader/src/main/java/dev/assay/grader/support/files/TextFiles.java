package dev.assay.grader.support.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.apache.commons.io.input.BOMInputStream;

/** Reads files that people save by hand. They are UTF-8, and may start with a byte-order mark. */
public final class TextFiles {
    private TextFiles() {}

    /**
     * The whole text, with LF line ends. The caller bounds its size.
     *
     * @throws BadValueException if it is not UTF-8
     */
    public static String read(ByteSource file) throws IOException {
        try (InputStream in = open(file)) {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString()
                    .replace("\r\n", "\n");
        } catch (CharacterCodingException e) {
            throw new BadValueException("this file is not UTF-8 text", "save it as UTF-8");
        }
    }

    /** For a file that is only searched, so that a stray byte does no harm. */
    public static BufferedReader reader(ByteSource file) throws IOException {
        return new BufferedReader(new InputStreamReader(open(file), UTF_8));
    }

    private static InputStream open(ByteSource file) throws IOException {
        return BOMInputStream.builder().setInputStream(file.open()).get();
    }
}
