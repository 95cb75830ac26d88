package dev.assay.grader.timing.git;

import dev.assay.grader.process.FileTrace;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.LogTail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** A private copy of one version of the project. It lasts until it is removed, or the session ends. */
public final class Checkout {
    private static final int LOG_LINES = 25;

    private final Path originalRoot;
    private final Path root;
    private final Session session;

    /** @param failure why the build failed; empty if it succeeded */
    public record Built(Optional<String> failure, FileTrace trace) {}

    Checkout(Path originalRoot, Path root, Session session) {
        this.originalRoot = originalRoot;
        this.root = root;
        this.session = session;
    }

    /** The copy of a directory of the user's checkout. It is created if this version does not have it. */
    public Path directory(Path original) throws IOException {
        return Files.createDirectories(root.resolve(originalRoot.relativize(original)));
    }

    public Path root() {
        return root;
    }

    /** Runs a shell command in a directory of the copy, and ends every process that it started. */
    public Built build(String command, Path directory, Map<String, String> variables, Progress progress)
            throws IOException {
        Map<String, String> environment = new HashMap<>(variables);
        // The temporary directory may itself lie in a checkout.
        environment.put("GIT_CEILING_DIRECTORIES", session.work().path().toString());
        Path log = Files.createFile(session.work().newPath("build"));
        ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
        progress.begin("Building", 0);
        ScheduledFuture<?> watching =
                watcher.scheduleWithFixedDelay(() -> showLastLine(log, progress), 1, 1, TimeUnit.SECONDS);
        try {
            return run(command, directory, environment, log);
        } finally {
            watching.cancel(false);
            watcher.shutdown();
            progress.end();
        }
    }

    private static void showLastLine(Path log, Progress progress) {
        try {
            LogTail.read(log, 1).forEach(line -> progress.advance(line, false));
        } catch (IOException e) {
            // The progress then shows only the time.
        }
    }

    private Built run(String command, Path directory, Map<String, String> environment, Path log) throws IOException {
        List<String> words =
                List.of("/bin/sh", "-c", "exec /bin/sh -c \"$1\" >\"$2\" 2>&1", "sh", command, log.toString());
        Launch launch = Launch.of(words, ShellPrograms.entries(environment), Limits.NONE)
                .in(directory);
        Path traceLog = session.work().newPath("trace");
        Outcome outcome =
                session.worker(0).run(launch.wrappedIn(session.runners().tracer(traceLog)));
        FileTrace trace = FileTrace.take(traceLog);
        if (trace.isDisturbed() && !outcome.exitedWith(0)) {
            outcome = session.worker(0).run(launch);
        }
        if (outcome.stop() == StopReason.FAULT || outcome.stop() == StopReason.NOT_STARTED) {
            throw new IOException("cannot run the build: " + outcome.fault());
        }
        if (outcome.exitedWith(0)) {
            return new Built(Optional.empty(), trace);
        }
        String ending = outcome.signal() == 0 ? "exited with " + outcome.exitCode() : "got signal " + outcome.signal();
        return new Built(Optional.of(Shell.quote(command) + " " + ending + lastLines(log)), trace);
    }

    /** Deletes the copy now. */
    public void remove() throws IOException {
        FileTrees.delete(root);
    }

    private static String lastLines(Path log) throws IOException {
        List<String> lines = LogTail.read(log, LOG_LINES);
        return lines.isEmpty() ? "" : ":\n" + String.join("\n", lines);
    }
}
