package dev.assay.grader.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The files that a trusted run and its descendants used, as the supervisor's {@code trace.c} lists them. Paths are
 * absolute, and may hold links.
 *
 * @param isKnown false if the system does not allow tracing
 * @param isDisturbed whether the run used a debugger's calls or gained privileges, which fails under a tracer
 * @param isPartial whether it also took input from a server, a named pipe, or a file that it opened to update
 * @param read the files that it read or executed
 * @param missing the paths that it tried to read, and that did not exist
 */
public record FileTrace(boolean isKnown, boolean isDisturbed, boolean isPartial, List<Path> read, List<Path> missing) {
    /** Reads and deletes a log. If there is none, nothing is known. */
    public static FileTrace take(Path log) throws IOException {
        List<String> entries =
                Files.exists(log) ? List.of(new String(Files.readAllBytes(log), UTF_8).split("\0")) : List.of();
        Files.deleteIfExists(log);
        return new FileTrace(
                entries.contains("T"),
                entries.contains("D"),
                entries.contains("P"),
                paths(entries, "R"),
                paths(entries, "M"));
    }

    private static List<Path> paths(List<String> entries, String kind) {
        List<Path> paths = new ArrayList<>();
        for (String entry : entries) {
            if (entry.startsWith(kind)) {
                paths.add(FileNames.path(entry.substring(1)));
            }
        }
        return paths;
    }
}
