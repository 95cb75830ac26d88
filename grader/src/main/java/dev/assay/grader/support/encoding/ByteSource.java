package dev.assay.grader.support.encoding;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystems;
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
        return () -> openFile(file);
    }

    /** A {@link FileInputStream} runs far less Java than a channel does, which counts while the JVM is cold. */
    private static InputStream openFile(Path file) throws IOException {
        if (file.getFileSystem() != FileSystems.getDefault()) {
            return Files.newInputStream(file);
        }
        try {
            return new FileInputStream(file.toFile());
        } catch (FileNotFoundException e) {
            // This throws an exception whose type tells why.
            return Files.newInputStream(file);
        }
    }
}
