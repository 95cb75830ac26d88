package dev.assay.grader.support;

import java.util.ArrayList;
import java.util.List;

/**
 * A line, split into words by a POSIX shell's rules for quotes and backslashes. Nothing is expanded.
 *
 * @param openQuote the quote that is still open at the end, or {@link #UNQUOTED}; its word is then left out
 */
public record ShellLine(List<Word> words, char openQuote) {
    public static final char UNQUOTED = 0;
    public static final String WHITE_SPACE = " \t\r\n";

    /** @param quote what protects the text: either quotation mark, a backslash, or {@link #UNQUOTED} */
    public record Part(String text, char quote) {}

    public record Word(List<Part> parts) {
        public String text() {
            StringBuilder text = new StringBuilder();
            for (Part part : parts) {
                text.append(part.text());
            }
            return text.toString();
        }
    }

    /** Splits at each of the {@code separators} that is not quoted. */
    public static ShellLine of(String line, String separators) {
        List<Word> words = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        char quote = UNQUOTED;
        int at = 0;
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (c == '\\' && at < line.length() && isEscaped(line.charAt(at), quote)) {
                char next = line.charAt(at++);
                if (next != '\n') {
                    endPart(text, quote, parts);
                    parts.add(new Part(String.valueOf(next), c));
                }
            } else if (quote == UNQUOTED ? c == '\'' || c == '"' : c == quote) {
                endPart(text, quote, parts);
                quote = quote == UNQUOTED ? c : UNQUOTED;
            } else if (quote == UNQUOTED && separators.indexOf(c) >= 0) {
                endWord(text, parts, words);
            } else {
                text.append(c);
            }
        }
        if (quote == UNQUOTED) {
            endWord(text, parts, words);
        }
        return new ShellLine(words, quote);
    }

    private static boolean isEscaped(char next, char quote) {
        return quote == UNQUOTED || (quote == '"' && "\"\\$`".indexOf(next) >= 0);
    }

    /** Empty quotes are a part too, since they make a word. */
    private static void endPart(StringBuilder text, char quote, List<Part> parts) {
        if (!text.isEmpty() || quote != UNQUOTED) {
            parts.add(new Part(text.toString(), quote));
            text.setLength(0);
        }
    }

    private static void endWord(StringBuilder text, List<Part> parts, List<Word> words) {
        endPart(text, UNQUOTED, parts);
        if (!parts.isEmpty()) {
            words.add(new Word(List.copyOf(parts)));
            parts.clear();
        }
    }

    public boolean isClosed() {
        return openQuote == UNQUOTED;
    }

    public List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (Word word : words) {
            texts.add(word.text());
        }
        return List.copyOf(texts);
    }
}
