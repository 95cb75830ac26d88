package dev.assay.grader.timing.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs git in one directory, with every feature that could write to the repository turned off. */
final class Git {
    /** A git hook sets these. With them, git and a build would use the user's repository from any directory. */
    private static final List<String> REPOSITORY_VARIABLES = List.of(
            "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY");

    private static final List<String> SETTINGS = List.of(
            "core.fsmonitor=false",
            "core.hooksPath=/dev/null",
            "core.sparseCheckout=false",
            "core.splitIndex=false",
            "index.sparse=false",
            "submodule.recurse=false",
            "maintenance.auto=false",
            "gc.auto=0");

    private final Path program;
    private final Path directory;
    private final Map<String, String> environment;
    private final List<String> settings;

    /** What a git command printed. {@code raw} has one character for each byte. */
    record Reply(boolean succeeded, String raw, String errorOutput) {
        /** Without the final line break. */
        String text() {
            return new String(raw.getBytes(StandardCharsets.ISO_8859_1), UTF_8).replaceFirst("\n\\z", "");
        }

        /** The entries of a {@code -z} listing, one character for each byte. */
        List<String> entries() {
            return raw.isEmpty() ? List.of() : List.of(raw.split("\0"));
        }
    }

    private Git(Path program, Path directory, Map<String, String> environment, List<String> settings) {
        this.settings = settings;
        this.program = program;
        this.directory = directory;
        this.environment = environment;
    }

    static Git find(Path directory, Map<String, String> userEnvironment) {
        List<Path> found =
                ShellPrograms.search("git", userEnvironment.getOrDefault("PATH", "/usr/bin:/bin"), directory);
        if (found.isEmpty()) {
            throw new InputException("assay", "git was not found", "install git, or add it to PATH");
        }
        return new Git(found.get(0), directory, withoutRepository(userEnvironment), SETTINGS)
                .with("GIT_OPTIONAL_LOCKS", "0")
                .with("GIT_TERMINAL_PROMPT", "0");
    }

    static Map<String, String> withoutRepository(Map<String, String> environment) {
        Map<String, String> rest = new HashMap<>(environment);
        REPOSITORY_VARIABLES.forEach(rest::remove);
        return rest;
    }

    /** Converts an entry of a listing to a path, whatever its encoding. */
    static Path path(String entry) {
        StringBuilder escaped = new StringBuilder("file:///");
        for (int i = 0; i < entry.length(); i++) {
            char c = entry.charAt(i);
            escaped.append(c == '/' ? "/" : "%" + HexFormat.of().toHexDigits((byte) c));
        }
        Path absolute = Path.of(URI.create(escaped.toString()));
        return absolute.subpath(0, absolute.getNameCount());
    }

    Path directory() {
        return directory;
    }

    Git in(Path other) {
        return new Git(program, other, environment, settings);
    }

    Git with(String variable, Object value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value.toString());
        return new Git(program, directory, more, settings);
    }

    /** With one more {@code name=value} of git's configuration. */
    Git configured(String setting) {
        List<String> more = new ArrayList<>(settings);
        more.add(setting);
        return new Git(program, directory, environment, more);
    }

    /** Whether the user's own configuration makes this a sparse checkout. */
    boolean isSparse() throws IOException {
        // The last value is the one in SETTINGS.
        List<String> values = tryRun("config", "-z", "--type=bool", "--get-all", "core.sparseCheckout")
                .entries();
        return values.size() > 1 && values.get(values.size() - 2).equals("true");
    }

    /** A file or folder of the repository, such as {@code objects}. It need not exist. */
    Path file(String name) throws IOException {
        return directory.resolve(
                FileNames.path(run("rev-parse", "--git-path", name).text()));
    }

    /** Runs a command that may fail. */
    Reply tryRun(String... words) throws IOException {
        return execute("", words);
    }

    /** Runs a command that must succeed, that reads a {@code -z} listing, and that prints nothing. */
    void feed(List<String> entries, String... words) throws IOException {
        if (!entries.isEmpty()) {
            checked(execute(String.join("\0", entries) + "\0", words), words[0]);
        }
    }

    private Reply execute(String input, String... words) throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        settings.forEach(setting -> command.addAll(List.of("-c", setting)));
        command.addAll(List.of(words));
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        FutureTask<byte[]> errorOutput = new FutureTask<>(process.getErrorStream()::readAllBytes);
        new Thread(errorOutput, "git").start();
        try {
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(StandardCharsets.ISO_8859_1));
            }
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
            return new Reply(process.waitFor() == 0, output, new String(errorOutput.get(), UTF_8).strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted while git ran", e);
        } catch (ExecutionException e) {
            throw new IOException("cannot read from git", e);
        } finally {
            process.destroy();
        }
    }

    /** Like {@link #tryRun}, for a command that must succeed. */
    Reply run(String... words) throws IOException {
        return checked(tryRun(words), words[0]);
    }

    private Reply checked(Reply reply, String command) {
        if (!reply.succeeded()) {
            throw new InputException(
                    directory.toString(),
                    "git " + command + " failed: " + Text.shorten(reply.errorOutput(), 1000),
                    "remove the cause that git names, and run the command again");
        }
        return reply;
    }

    /** The id of the commit that a name means, if there is one. */
    Optional<String> commit(String name) throws IOException {
        Reply reply = tryRun("rev-parse", "--quiet", "--verify", "--end-of-options", name + "^{commit}");
        return reply.succeeded() ? Optional.of(reply.text()) : Optional.empty();
    }
}
