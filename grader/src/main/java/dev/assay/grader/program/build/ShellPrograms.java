package dev.assay.grader.program.build;

import dev.assay.grader.program.Program;
import dev.assay.grader.program.source.DetectedLanguage;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.Digest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes programs of the user's own command lines. */
public final class ShellPrograms {
    /** A shell's exit code for a command that it cannot find. */
    static final int NOT_FOUND = 127;

    private static final String SHELL = "/bin/sh";
    private static final Set<String> SHELL_WORDS =
            Set.of(".", ":", "cd", "command", "eval", "exec", "exit", "export", "read", "set", "ulimit", "wait");

    private ShellPrograms() {}

    /** A simple line runs directly, so that no shell's time or memory is counted. Any other goes to {@code sh -c}. */
    static Program program(String line, Path directory, Map<String, String> environment) {
        if (line.isBlank()) {
            throw new InputException(
                    "--command", "the command is empty", "give one, like --command 'python3 solve.py'");
        }
        List<String> command = List.of(SHELL, "-c", line);
        List<String> words = Shell.split(line).orElse(List.of());
        if (!words.isEmpty() && !SHELL_WORDS.contains(words.get(0))) {
            List<Path> found = search(words.get(0), environment.getOrDefault("PATH", Toolchain.SYSTEM_PATH), directory);
            if (found.isEmpty()) {
                boolean here = Files.isRegularFile(directory.resolve(words.get(0)));
                throw new InputException(
                        "--command " + Shell.quote(line),
                        Text.quote(words.get(0))
                                + (here ? " is a file here, but it cannot be started as a command" : " was not found"),
                        here
                                ? "make it executable and write it with ./, or pass it as --solution"
                                : "check its spelling, or give its path");
            }
            if (DetectedLanguage.isProgram(found.get(0))) {
                command = new ArrayList<>(words);
                command.set(0, found.get(0).toString());
            }
        }
        String first = command.get(0);
        return new Program(
                null,
                command,
                Map.of(),
                entries(environment),
                directory,
                null,
                () -> identity(line, first.equals(SHELL) ? "" : first, directory, environment),
                List.of(),
                null);
    }

    /** The line, and the content of its program and of each file that it names. */
    private static String identity(String line, String program, Path directory, Map<String, String> environment)
            throws IOException {
        Digest digest = new Digest().add(line);
        List<String> words = new ArrayList<>(Shell.split(line).orElse(List.of()));
        words.add(program);
        words.addAll(List.of(line.split("[\\s;|&<>()=]+")));
        words.addAll(List.of(line.split("[\"']")));
        Set<File> others = NamedFiles.in(line, directory, environment);
        // Stored resume keys depend on this order, so the files that only a shell would find come last.
        for (String word : words) {
            File file = word.startsWith("/") ? new File(word) : new File(directory.toFile(), word);
            if (file.isFile() && file.canRead()) {
                digest.addContent(file.toPath());
                others.remove(file);
            }
        }
        for (File file : others) {
            digest.addContent(file.toPath());
        }
        return digest.hex();
    }

    /** The existing files that a command line names. */
    public static List<Path> namedFiles(String line, Path directory, Map<String, String> environment) {
        return NamedFiles.in(line, directory, environment).stream()
                .map(File::toPath)
                .toList();
    }

    /** The executable files that a name could mean, in the order in which a shell would try them. */
    public static List<Path> search(String name, String searchPath, Path directory) {
        List<Path> found = new ArrayList<>();
        for (String entry : name.contains("/") ? new String[] {""} : searchPath.split(":")) {
            Path file = directory.resolve(entry).resolve(name);
            if (file.toFile().isFile() && file.toFile().canExecute()) {
                found.add(file);
            }
        }
        return found;
    }

    /** An environment as {@code NAME=value} entries. */
    public static List<String> entries(Map<String, String> environment) {
        List<String> entries = new ArrayList<>();
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            entries.add(variable.getKey() + "=" + variable.getValue());
        }
        return entries;
    }
}
