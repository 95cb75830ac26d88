package dev.assay.grader.judge;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.source.Starter;
import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs a case's command among a copy of the built submission's files, under the submission's own limits and sandbox. */
final class CommandRuns {
    private static final int NOT_FOUND = 127;

    /** A step that downloads what it needs, unless it is told to work offline. */
    private static final Pattern DOWNLOADS = Pattern.compile(
            "(?<![\\w.-])(gradlew?|mvnw?|npm (?:install|ci|i)|yarn install|pip3? install|bundle install|git clone|dotnet)"
                    + "(?![\\w./-])(?![^;&|\\n]* (?:-o|--offline|--no-index)\\b)");

    /** Takes the setup, the script and the case's arguments. What the setup prints is shown only if it fails. */
    private static final String DRIVER = """
            log=$("$0" -c "$1" 2>&1 </dev/null) || { code=$?; printf '%s\\n' "$log" >&2; exit $code; }
            script=$2; shift 2; exec "$0" -c "$script" sh "$@"
            """;

    private CommandRuns() {}

    /** The launch of the case's command; {@code base} itself for an ordinary case. */
    static Launch launch(Program program, Launch base, TestCase test) {
        CaseCommand command = test.caseConfig().command();
        if (command == null) {
            return base;
        }
        String shell = command.buildsItself() || !Files.isExecutable(Path.of("/bin/bash")) ? "/bin/sh" : "/bin/bash";
        return base.withCommand(
                        command.setup().isBlank()
                                ? List.of(shell, "-c", command.script(), "sh")
                                : List.of(shell, "-c", DRIVER, shell, command.setup(), command.script()))
                .after(scratch -> fill(scratch, program, base, command));
    }

    private static void fill(Path scratch, Program program, Launch base, CaseCommand command) throws IOException {
        CaseInput.copy(CaseInput.byPath(command.defaults()), scratch);
        for (String directory : program.placeholders().getOrDefault("dir", List.of())) {
            CaseInput.copy(CaseInput.filesIn(Path.of(directory)), scratch);
        }
        for (String name : command.programs()) {
            if (isFree(base, name)) {
                Starter.write(scratch.resolve(name), base.command());
            }
        }
        String folder = CaseCommand.OUTPUT_FOLDER;
        if ((command.setup() + command.script()).contains(folder) && isFree(base, folder)) {
            FileTrees.delete(scratch.resolve(folder));
            Files.createDirectory(scratch.resolve(folder));
        }
    }

    /** The entries of a {@code --command}'s own directory are linked into the working directory. */
    private static boolean isFree(Launch base, String name) {
        Path directory = base.directory();
        return directory == null || !Files.exists(directory.resolve(name), LinkOption.NOFOLLOW_LINKS);
    }

    /** Throws if a run failed because this machine lacks a tool that the case's command names, or may have for want of a network. */
    static void requireTools(Program program, TestCase test, Outcome outcome) throws IOException {
        CaseCommand command = test.caseConfig().command();
        if (command == null) {
            return;
        }
        Matcher download = DOWNLOADS.matcher(command.setup() + "\n" + command.script());
        if (program.sandboxPaths() != null && download.find()) {
            throw new IOException("the case's command runs " + download.group(1)
                    + ", and the sandbox has no network; make the command work offline");
        }
        String said = outcome.stderr().text();
        for (String word : command.words()) {
            // A pipeline or a later step hides the exit code, so the shell's own complaint counts too.
            boolean lacksProgram = (outcome.exitCode() == NOT_FOUND || said.startsWith("sh: "))
                    && !word.contains("/")
                    && (said.contains(": " + word + ": not found")
                            || said.contains(": " + word + ": command not found"));
            if (lacksProgram
                    || (outcome.exitCode() != 0
                            && word.equals("pytest")
                            && said.contains(": No module named pytest"))) {
                throw new IOException("the case's command needs " + word
                        + ", which the sandbox lacks; install it for the whole system");
            }
        }
    }

    /** The file that a command wrote; null if there is none. A link does not count, since it could lead to the answer. */
    static @Nullable Path written(Path scratch, String place) {
        Path file = FileTrees.real(scratch).resolve(FileNames.path(place));
        return Files.isRegularFile(file)
                        && Files.isReadable(file)
                        && FileTrees.real(file).equals(file)
                ? file
                : null;
    }
}
