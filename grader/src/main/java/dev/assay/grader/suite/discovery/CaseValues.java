package dev.assay.grader.suite.discovery;

import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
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
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean inWord = false;
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == '\\' && text.startsWith("\n", at)) {
                at++;
            } else if (" \t\r\n".indexOf(c) >= 0) {
                if (inWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                inWord = false;
            } else {
                at = append(c, text, at, word);
                inWord = true;
            }
        }
        if (inWord) {
            words.add(word.toString());
        }
        return checked(words);
    }

    /** The arguments, if a program can be given them. */
    static List<String> checked(List<String> arguments) {
        if (String.join("", arguments).indexOf('\0') >= 0) {
            throw new BadValueException("an argument holds a NUL byte", "remove it, or save the file as UTF-8");
        }
        return List.copyOf(arguments);
    }

    /** Adds the part of a word that starts with {@code first}, and returns the index after it. */
    private static int append(char first, String text, int next, StringBuilder word) {
        if (first == '\'' || first == '"') {
            return appendQuoted(first, text, next, word);
        }
        if (first == '<' || first == '>' || first == '|') {
            throw new BadValueException(
                    "the arguments hold " + first + ", but no shell reads them",
                    "put standard input in the case's input file; to pass the character itself, put it in quotes");
        }
        boolean escapes = first == '\\' && next < text.length();
        word.append(escapes ? text.charAt(next) : first);
        return escapes ? next + 1 : next;
    }

    private static int appendQuoted(char quote, String text, int from, StringBuilder word) {
        int at = from;
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == quote) {
                return at;
            }
            boolean escapes = quote == '"' && c == '\\' && at < text.length() && "\"\\$`".indexOf(text.charAt(at)) >= 0;
            word.append(escapes ? text.charAt(at++) : c);
        }
        throw new BadValueException(
                "the quote " + quote + " in the arguments is never closed", "close it, or write \\" + quote);
    }
}
