package dev.assay.grader.program.build;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Copies one of Assay's own classes out, for a JVM that must see nothing else of Assay. */
public final class PackedClass {
    private PackedClass() {}

    /** {@code classPath} is the folder that the JVM is to find it in. */
    public static void copy(Class<?> type, Path classPath) throws IOException {
        String file = type.getName().replace('.', '/') + ".class";
        Path copy = classPath.resolve(file);
        Files.createDirectories(FileTrees.parent(copy));
        try (InputStream packed = requireNonNull(type.getResourceAsStream("/" + file))) {
            Files.copy(packed, copy);
        }
    }
}
