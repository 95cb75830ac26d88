package dev.assay.grader.timing;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds valgrind, and turns a run into a run under one of its tools. */
public final class Valgrind {
    /** The fix for a machine that lacks it. */
    public static final String INSTALL = "install valgrind, as with apt-get install valgrind";

    /** Code that makes many calls runs up to about 100 times slower under callgrind. */
    private static final long SLOWDOWN = 200;

    private static final long START_NANOS = 60_000_000_000L;

    private final Path executable;

    private Valgrind(Path executable) {
        this.executable = executable;
    }

    /** The first one on the user's PATH. */
    public static Optional<Valgrind> find(Map<String, String> environment, Path directory) {
        return ShellPrograms.search("valgrind", environment.getOrDefault("PATH", "/usr/bin:/bin"), directory).stream()
                .findFirst()
                .map(FileTrees::real)
                .map(found -> {
                    // Debian's valgrind is a script that changes the program's variables, and then starts this file.
                    Path binary = found.resolveSibling("valgrind.bin");
                    return new Valgrind(Files.isExecutable(binary) ? binary : found);
                });
    }

    /**
     * The run and all its child processes under a tool, with limits that allow for the tool's cost. An untrusted program
     * stays in the sandbox, so the tool can write only to its scratch directory.
     */
    public Launch wrap(Launch launch, String tool, List<String> options) {
        Limits limits = launch.limits();
        List<String> words = new ArrayList<>(List.of(
                executable.toString(),
                "--command-line-only=yes",
                "--tool=" + tool,
                "--quiet",
                "--vgdb=no",
                "--trace-children=yes",
                "--fair-sched=try"));
        if (limits.stackBytes() > 0) {
            words.add("--main-stacksize=" + limits.stackBytes());
        }
        words.addAll(options);
        SandboxPaths paths = launch.sandboxPaths();
        Path prefix = FileTrees.parent(FileTrees.parent(executable));
        List<Path> own = List.of(executable, prefix.resolve("libexec/valgrind"), prefix.resolve("lib/valgrind"));
        return launch.wrappedIn(words)
                .confinedTo(
                        paths == null
                                ? null
                                : paths.plus(own.stream().filter(Files::exists).toList()))
                .under(new Limits(
                        slowed(limits.cpuNanos()),
                        slowed(limits.wallNanos()),
                        limits.memoryBytes() == 0 ? 0 : 2 * limits.memoryBytes() + 1024 * Units.MIB,
                        limits.outputBytes()));
    }

    /** The option's value for a file in {@code directory}. In {@code name}, {@code %p} stands for the process's id. */
    public static String fileIn(Path directory, String name) {
        return directory.toString().replace("%", "%%") + "/" + name;
    }

    private static long slowed(long nanos) {
        return nanos == 0 ? 0 : (long) Math.min(1e18, (double) nanos * SLOWDOWN + START_NANOS);
    }
}
