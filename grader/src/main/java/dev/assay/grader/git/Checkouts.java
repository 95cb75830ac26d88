package dev.assay.grader.git;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.program.build.Commands;
import dev.assay.grader.session.Session;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.files.LogTail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Copies of the base and of the working tree, at paths of equal length, because a path's length can change a timing. */
public final class Checkouts {
    private static final int LOG_LINES = 25;

    private final Repository repository;
    private final Session session;
    private final Path oldRoot;
    private final Path newRoot;

    /** Makes the copies. Each keeps the name of the checkout's folder, because suites and some builds are named after it. */
    public Checkouts(Repository repository, String commit, Session session, Interruption interruption)
            throws IOException {
        this.repository = repository;
        this.session = session;
        Path parent = session.work().newDirectory();
        Path name = requireNonNullElse(repository.root().getFileName(), Path.of("root"));
        oldRoot = parent.resolve("old").resolve(name);
        newRoot = parent.resolve("new").resolve(name);
        repository.copyWorkingTree(newRoot, session.work().path(), interruption);
        repository.copyCommit(commit, oldRoot, parent.resolve("index"));
    }

    /** The base's copy of a directory of the user's checkout. It is created if the base does not have it. */
    public Path inOld(Path directory) throws IOException {
        return Files.createDirectories(oldRoot.resolve(repository.root().relativize(directory)));
    }

    public Path inNew(Path directory) throws IOException {
        return Files.createDirectories(newRoot.resolve(repository.root().relativize(directory)));
    }

    /** The user's variables, without those that would lead a build or a benchmark back to the user's checkout. */
    public static Map<String, String> environment(Map<String, String> user) {
        Map<String, String> environment = Git.withoutRepository(user);
        environment.remove("PWD");
        return environment;
    }

    /** Runs a shell command, and ends every process that it started. Returns why it failed, or empty if it succeeded. */
    public Optional<String> build(String command, Path directory, Map<String, String> user) throws IOException {
        Map<String, String> environment = environment(user);
        // The temporary directory may itself lie in a checkout.
        environment.put("GIT_CEILING_DIRECTORIES", session.work().path().toString());
        Path log = Files.createFile(session.work().newPath("build"));
        List<String> words =
                List.of("/bin/sh", "-c", "exec /bin/sh -c \"$1\" >\"$2\" 2>&1", "sh", command, log.toString());
        Outcome outcome = session.worker(0)
                .run(Launch.of(words, Commands.entries(environment), Limits.NONE)
                        .in(directory));
        if (outcome.stop() == StopReason.FAULT || outcome.stop() == StopReason.NOT_STARTED) {
            throw new IOException("cannot run the build: " + outcome.fault());
        }
        if (outcome.exitedWith(0)) {
            return Optional.empty();
        }
        String ending = outcome.signal() == 0 ? "exited with " + outcome.exitCode() : "got signal " + outcome.signal();
        return Optional.of(Shell.quote(command) + " " + ending + lastLines(log));
    }

    private static String lastLines(Path log) throws IOException {
        List<String> lines = LogTail.read(log, LOG_LINES);
        return lines.isEmpty() ? "" : ":\n" + String.join("\n", lines);
    }
}
