package dev.assay.grader.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Writes and reads POSIX shell words. */
public final class Shell {
    private static final String SEPARATORS = ShellLine.WHITE_SPACE + ";|&<>()";

    private Shell() {}

    /** The word as a shell must be given it. Control characters are written as escapes, so the result is safe to print. */
    public static String quote(String word) {
        if (!word.isEmpty() && isPlain(word)) {
            return word;
        }
        if (Text.visible(word).equals(word)) {
            return quoteLiterally(word);
        }
        StringBuilder out = new StringBuilder("$'");
        for (byte b : word.getBytes(UTF_8)) {
            out.append(
                    b > 0 && isPlain((char) b)
                            ? String.valueOf((char) b)
                            : "\\x" + HexFormat.of().toHexDigits(b));
        }
        return out.append('\'').toString();
    }

    /** The word in single quotes, which every shell reads. For scripts, not for showing. */
    public static String quoteLiterally(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }

    public static String join(List<String> words) {
        StringJoiner line = new StringJoiner(" ");
        for (String word : words) {
            line.add(quote(word));
        }
        return line.toString();
    }

    /** The words of a command line, or empty if it needs a shell: it holds more than plain and single-quoted words. */
    public static Optional<List<String>> split(String line) {
        ShellLine split = ShellLine.of(line, " ");
        boolean first = true;
        for (ShellLine.Word word : split.words()) {
            for (ShellLine.Part part : word.parts()) {
                boolean assigns = first && part.text().contains("=");
                if (part.quote() != '\'' && (part.quote() != ShellLine.UNQUOTED || assigns || !isPlain(part.text()))) {
                    return Optional.empty();
                }
            }
            first = false;
        }
        return split.isClosed() && !split.words().isEmpty() ? Optional.of(split.texts()) : Optional.empty();
    }

    /** The words of any command line, without its operators and quotes. Nothing is expanded. */
    public static List<String> words(String line) {
        return ShellLine.of(line, SEPARATORS).texts();
    }

    /**
     * The {@link #words} of a line, and those within its quotes, where the script of {@code sh -c} has its own.
     *
     * @param separators what also ends a word
     */
    public static List<String> nestedWords(String line, String separators) {
        Set<String> found = new LinkedHashSet<>();
        for (ShellLine.Word word : ShellLine.of(line, SEPARATORS + separators).words()) {
            found.add(word.text());
            for (ShellLine.Part part : word.parts()) {
                if (part.quote() == ShellLine.UNQUOTED) {
                    found.add(part.text());
                } else {
                    found.addAll(nestedWords(part.text(), separators));
                }
            }
        }
        found.remove("");
        return List.copyOf(found);
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!isPlain(text.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPlain(char c) {
        return Character.isLetterOrDigit(c) || "_-./=:,+@%".indexOf(c) >= 0;
    }
}
