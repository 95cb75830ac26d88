package dev.assay.grader.program.build;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.BuildManifest;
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
import org.jspecify.annotations.Nullable;

/** Builds a package's own program from its {@code build} and {@code run} scripts. */
final class Scripts {
    private static final String BUILD = "build";
    private static final String RUN = "run";

    private Scripts() {}

    static boolean areAmong(SourceFiles files) {
        return files.places().contains(RUN) || files.places().contains(BUILD);
    }

    /** It is built in the directory where it stays, and never cached: a script may record that path, or read anything. */
    static Build build(
            SourceFiles files,
            Path directory,
            List<String> environment,
            @Nullable SandboxPaths sandboxPaths,
            Compiler compiler,
            Worker worker)
            throws IOException {
        Digest copied = new Digest();
        files.copyTo(
                directory,
                Stream.of(BUILD, RUN)
                        .filter(name -> files.places().contains(name) && !DetectedLanguage.isBinary(files.file(name)))
                        .toList(),
                copied);
        try {
            if (files.places().contains(BUILD)) {
                compiler.runScript(command(directory.resolve(BUILD)), environment, directory, sandboxPaths, worker);
                // The script may use any compiler or library, and only what it made shows which.
                copied.add(BuildManifest.checksum(directory));
            }
        } catch (Compiler.Failure e) {
            return e.toBuild(null);
        }
        String identity = copied.hex();
        Path run = directory.resolve(RUN);
        if (!Files.isRegularFile(run) || !makeExecutable(run, directory)) {
            return new Build.Failed(Verdict.CE, "its build script left no program named run", null);
        }
        return new Build.Ready(new Program(
                null,
                command(run),
                Map.of(),
                environment,
                null,
                sandboxPaths == null ? null : sandboxPaths.plus(List.of(directory)),
                () -> identity,
                List.of(),
                null));
    }

    /** The script may have left a link to a file that is not its own. */
    private static boolean makeExecutable(Path run, Path directory) throws IOException {
        return run.toRealPath().startsWith(directory) ? run.toFile().setExecutable(true) : Files.isExecutable(run);
    }

    private static List<String> command(Path script) {
        return DetectedLanguage.isProgram(script) ? List.of(script.toString()) : List.of("/bin/sh", script.toString());
    }
}
