package dev.assay.grader.suite;

import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checker, interactor or input validator. It is trusted.
 *
 * @param name its path in the suite, for findings
 * @param path absolute
 * @param language an id or alias from the language table; null to tell from the files
 * @param resources files that are built with it, such as {@code testlib.h}
 */
@Buildable
public record JuryProgram(
        String name, Path path, Protocol protocol, @Nullable String language, List<Path> resources)
        implements JuryProgramBuilder.With {
    /** The program at a path. A single source file is built with the headers beside it. */
    public static JuryProgram at(String name, Path path, Protocol protocol) {
        List<Path> headers = new ArrayList<>();
        if (Files.isRegularFile(path) && FileNames.name(path).matches("(?i).*\\.(c|cc|cpp|cxx|c\\+\\+)")) {
            try {
                FileTrees.list(FileTrees.parent(path)).stream()
                        .filter(file -> isHeader(file) && Files.isRegularFile(file))
                        .forEach(headers::add);
            } catch (IOException e) {
                // The compiler will name any header that it lacks.
            }
        }
        return new JuryProgram(name, path, protocol, null, headers);
    }

    public static boolean isHeader(Path file) {
        String name = FileNames.name(file);
        return name.endsWith(".h") || name.endsWith(".hpp") || name.endsWith(".hh");
    }

    /**
     * How it is called, and what its exit codes mean. The names are values of a flag and part of resume keys: never
     * rename one.
     */
    public enum Protocol {
        TESTLIB,
        KATTIS,
        CMS,
        DMOJ
    }
}
