package dev.assay.grader.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** Makes users' text safe to show, and helps to write messages. */
public final class Text {
    private Text() {}

    /** The text on one line, with controls, invisible marks and broken surrogates written as escapes. */
    public static String visible(String text) {
        return escape(text, false);
    }

    /** Like {@link #visible}, but line breaks and tabs stay. */
    public static String visibleLines(String text) {
        return escape(text, true);
    }

    /** A message of many lines, such as a build's log, for a place that has only one. It is not escaped. */
    public static String oneLine(String text) {
        return String.join(
                " ",
                text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList());
    }

    /** Decodes UTF-8, writing each byte that is not part of a character as {@code \xNN}. Controls stay. */
    public static String decode(byte[] bytes, int from, int to) {
        var decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
        var out = java.nio.CharBuffer.allocate(4 * (to - from));
        while (decoder.decode(in, out, true).isError()) {
            out.put("\\x").put(HexFormat.of().toHexDigits(in.get()));
        }
        return out.flip().toString();
    }

    private static String escape(String text, boolean keepLayout) {
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            i += Character.charCount(c);
            if (!isInvisible(c) || (keepLayout && (c == '\n' || c == '\t'))) {
                out.appendCodePoint(c);
            } else {
                out.append(
                        switch (c) {
                            case '\n' -> "\\n";
                            case '\r' -> "\\r";
                            case '\t' -> "\\t";
                            default ->
                                c < 0x80
                                        ? "\\x" + HexFormat.of().toHexDigits((byte) c)
                                        : "\\u{" + Integer.toHexString(c) + "}";
                        });
            }
        }
        return out.toString();
    }

    private static boolean isInvisible(int c) {
        return switch (Character.getType(c)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> c == 0xFFFE || c == 0xFFFF;
        };
    }

    /** A value as messages quote it: visible, shortened, in double quotes. */
    public static String quote(String text) {
        return '"' + visible(shorten(text, 80)) + '"';
    }

    /** The text cut to {@code max} code points, the last of which is then an ellipsis. */
    public static String shorten(String text, int max) {
        if (text.codePointCount(0, text.length()) <= max) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, max - 1)) + "…";
    }

    /** {@code 1 case}, {@code 2 cases}. */
    public static String count(long n, String noun) {
        return n + " " + noun + (n == 1 ? "" : "s");
    }

    /** The first {@code max} items, and how many more there are. */
    public static String some(Collection<String> items, int max) {
        String shown = items.stream().limit(max).collect(Collectors.joining(", "));
        return items.size() <= max ? shown : shown + " and " + (items.size() - max) + " more";
    }
}
