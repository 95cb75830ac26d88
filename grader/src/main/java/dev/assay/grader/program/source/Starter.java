package dev.assay.grader.program.source;

import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;

/** A script through which a teacher's command or test starts the built submission as {@code ./NAME}. */
public final class Starter {
    private Starter() {}

    /** Replaces whatever is in its place. */
    public static void write(Path file, List<String> command) throws IOException {
        FileTrees.delete(file);
        Files.writeString(file, "#!/bin/sh\nexec " + Shell.join(command) + " \"$@\"\n");
        Files.setPosixFilePermissions(file, SourceFiles.RUNNABLE);
        // A command that runs make must not take it for up to date.
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    }
}
