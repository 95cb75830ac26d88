package dev.assay.grader.suite;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.ShellLine;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A program that makes an input, with its arguments. It is trusted.
 *
 * @param words its arguments, in which {@code {seed}} and {@code {size}} are filled in for each run
 */
public record Generator(JuryProgram program, List<String> words) {
    public static final String SEED = "{seed}";
    public static final String SIZE = "{size}";

    /**
     * Reads a line such as {@code gen.py {seed} 10}, whose first word is a source or an executable in the directory.
     *
     * @throws InputException if the line is empty, or the program does not exist
     */
    public static Generator parse(String line, Path directory, String where) {
        List<String> words = split(line, where);
        Path path =
                directory.resolve(FileNames.path(words.get(0))).toAbsolutePath().normalize();
        if (!Files.exists(path)) {
            throw new InputException(
                    where,
                    "the generator " + Text.quote(words.get(0)) + " does not exist",
                    "start the command with the path of a source file or an executable, like gen.py {seed}");
        }
        return new Generator(
                JuryProgram.at(words.get(0), path, JuryProgram.Protocol.KATTIS), words.subList(1, words.size()));
    }

    /** Splits a line into one or more words. Quotes and backslashes work as in a shell, and nothing is expanded. */
    public static List<String> split(String line, String where) {
        ShellLine split = ShellLine.of(line, ShellLine.WHITE_SPACE);
        if (!split.isClosed() || split.words().isEmpty()) {
            throw new InputException(
                    where,
                    !split.isClosed() ? "a quote is not closed in " + Text.quote(line) : "the command is empty",
                    "write a generator and its arguments, like gen.py {seed} 10");
        }
        return split.texts();
    }

    /** Whether an argument holds {@link #SEED} or {@link #SIZE}, whichever is asked. */
    public boolean uses(String placeholder) {
        return words.stream().anyMatch(word -> word.contains(placeholder));
    }

    public List<String> arguments(long seed, long size) {
        return words.stream()
                .map(word -> word.replace(SEED, Long.toString(seed)).replace(SIZE, Long.toString(size)))
                .toList();
    }

    /** One run as a command line, for messages. */
    public String describe(long seed, long size) {
        return (Shell.quote(program.name()) + " " + Shell.join(arguments(seed, size))).strip();
    }
}
