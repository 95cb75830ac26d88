package dev.assay.grader.suite;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checker, interactor or input validator. It is trusted.
 *
 * @param name how findings call it: its path in the suite
 * @param path absolute
 * @param language an id or alias from the language table; null to tell from the files
 * @param resources files that are built with it, such as {@code testlib.h}
 */
public record Tool(
        String name, Path path, Protocol protocol, @Nullable String language, List<Path> resources) {
    /** How it is called, and what its exit codes mean. */
    public enum Protocol {
        TESTLIB,
        KATTIS
    }
}
