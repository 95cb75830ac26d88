package dev.assay.grader.program.build;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.source.DetectedLanguage;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.support.files.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Builds a package's own program from its {@code build} and {@code run} scripts. */
final class Scripts {
    private static final String BUILD = "build";
    private static final String RUN = "run";

    private Scripts() {}

    static boolean areAmong(SourceFiles files) {
        return files.places().contains(RUN) || files.places().contains(BUILD);
    }

    /** It is built in the directory where it stays, and never cached: a script may record that path, or read anything. */
    static Build build(SourceFiles files, Path directory, List<String> environment, Compiler compiler, Worker worker)
            throws IOException {
        files.copyTo(
                directory,
                Stream.of(BUILD, RUN)
                        .filter(name -> files.places().contains(name) && !DetectedLanguage.isBinary(files.file(name)))
                        .toList());
        try {
            if (files.places().contains(BUILD)) {
                compiler.runScript(command(directory.resolve(BUILD)), environment, directory, worker);
            }
        } catch (Compiler.Failure e) {
            return e.toBuild(null);
        }
        Path run = directory.resolve(RUN);
        if (!Files.isRegularFile(run) || !run.toFile().setExecutable(true)) {
            return new Build.Failed(Verdict.CE, "its build script left no program named run", null);
        }
        return new Build.Ready(new Program(
                null,
                command(run),
                Map.of(),
                environment,
                null,
                null,
                () -> files.addTo(new Digest()).hex(),
                List.of(),
                null));
    }

    private static List<String> command(Path script) {
        return DetectedLanguage.isProgram(script) ? List.of(script.toString()) : List.of("/bin/sh", script.toString());
    }
}
