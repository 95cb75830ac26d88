package dev.assay.grader.timing.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** A private copy of one version, in which commands can run. */
public interface ProjectCopy {
    /** What messages call it. */
    String name();

    /** The top of the copy. */
    Path root();

    /** Runs a shell command in a folder of the copy. Returns why it failed, with the end of its output. */
    Optional<String> run(String command, Path directory) throws IOException;
}
