package dev.assay.grader.suite.discovery;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.ShellLine;
import dev.assay.grader.support.Text;
import java.util.List;

/** Parsers for what a case's own files and {@code per-case} entries say. Each throws {@link BadValueException}. */
final class CaseValues {
    private static final int MAX_EXIT_CODE = 255;
    private static final double MAX_POINTS = 1e6;

    private CaseValues() {}

    static int exitCode(String text) {
        String digits = text.strip();
        if (!digits.matches("[0-9]{1,3}") || Integer.parseInt(digits) > MAX_EXIT_CODE) {
            throw new BadValueException(
                    Text.quote(digits) + " is not an exit code", "write one number from 0 to " + MAX_EXIT_CODE);
        }
        return Integer.parseInt(digits);
    }

    static double points(String text) {
        String digits = text.strip();
        if (!digits.matches("[0-9]+(\\.[0-9]*)?|\\.[0-9]+") || Double.parseDouble(digits) > MAX_POINTS) {
            throw new BadValueException(
                    Text.quote(digits) + " is not a number of points", "write a number from 0 to 1000000, like 2.5");
        }
        return Double.parseDouble(digits);
    }

    /** Splits at white space, with a shell's quotes and backslashes. Nothing is expanded. */
    static List<String> arguments(String text) {
        ShellLine line = ShellLine.of(text, ShellLine.WHITE_SPACE);
        for (ShellLine.Word word : line.words()) {
            for (ShellLine.Part part : word.parts()) {
                for (char c : part.text().toCharArray()) {
                    if (part.quote() == ShellLine.UNQUOTED && "<>|".indexOf(c) >= 0) {
                        throw new BadValueException(
                                "the arguments hold " + c + ", but no shell reads them",
                                "put standard input in the case's input file; to pass the character itself, put it in quotes");
                    }
                }
            }
        }
        if (!line.isClosed()) {
            throw new BadValueException(
                    "the quote " + line.openQuote() + " in the arguments is never closed",
                    "close it, or write \\" + line.openQuote());
        }
        return checked(line.texts());
    }

    /** The arguments, if a program can be given them. */
    static List<String> checked(List<String> arguments) {
        if (String.join("", arguments).indexOf('\0') >= 0) {
            throw new BadValueException("an argument holds a NUL byte", "remove it, or save the file as UTF-8");
        }
        return List.copyOf(arguments);
    }
}
