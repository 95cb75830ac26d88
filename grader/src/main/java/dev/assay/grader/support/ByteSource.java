package dev.assay.grader.support;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes that can be read more than once: a file, or a small output that never left memory. */
public interface ByteSource {
    InputStream open() throws IOException;

    /** Up to {@code max} bytes from the start. */
    default byte[] head(int max) throws IOException {
        try (InputStream in = open()) {
            return in.readNBytes(max);
        }
    }

    static ByteSource of(byte[] bytes) {
        return () -> new ByteArrayInputStream(bytes);
    }

    static ByteSource of(Path file) {
        return () -> Files.newInputStream(file);
    }
}
