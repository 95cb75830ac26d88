package dev.assay.grader.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Writes and reads POSIX shell words. */
public final class Shell {
    private Shell() {}

    /** The word as a shell must be given it. Control characters are written as escapes, so the result is safe to print. */
    public static String quote(String word) {
        boolean plain = !word.isEmpty();
        for (int i = 0; plain && i < word.length(); i++) {
            plain = isPlain(word.charAt(i));
        }
        if (plain) {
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
        List<String> words = new ArrayList<>();
        StringBuilder word = null;
        boolean quoted = false;
        for (char c : (line + " ").toCharArray()) {
            if (c == ' ' && !quoted) {
                if (word != null) {
                    words.add(word.toString());
                }
                word = null;
                continue;
            }
            word = word == null ? new StringBuilder() : word;
            if (c == '\'') {
                quoted = !quoted;
            } else if (quoted || (isPlain(c) && (c != '=' || !words.isEmpty()))) {
                word.append(c);
            } else {
                return Optional.empty();
            }
        }
        return quoted || words.isEmpty() ? Optional.empty() : Optional.of(words);
    }

    private static boolean isPlain(char c) {
        return Character.isLetterOrDigit(c) || "_-./=:,+@%".indexOf(c) >= 0;
    }
}
