package dev.assay.grader.contest.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.grader.contest.generate.BuiltGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A valid input, in a temporary file of its own.
 *
 * @param index its place in the stream of {@link Inputs}; a shrunk input keeps that of the one that it came from
 * @param origin where it came from, in words
 * @param size the size that was asked for; 0 if its source takes none
 * @param generator the generator whose exact output it is; else null
 */
public record Input(
        Path file,
        long index,
        String origin,
        int size,
        @Nullable BuiltGenerator generator) {
    /** The file's content, with one character for each byte. */
    String text() throws IOException {
        return new String(Files.readAllBytes(file), ISO_8859_1);
    }

    /** FNV-1a. Two inputs with one hash would only cost a trial. */
    static long hash(String text) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
        }
        return hash;
    }
}
