package dev.assay.grader.judge.compare;

import dev.assay.grader.model.Difference.Excerpt;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.Encoding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A position in one of the two texts, with the bytes around it. */
final class MismatchLocation {
    private static final int CONTEXT_LINES = 2;

    /** The most bytes that are shown of a line, and of a token in a message. */
    private static final int LINE_WIDTH = 100;

    private static final int TOKEN_WIDTH = 48;

    private final long offset;
    private final long line;
    private final long token;
    private final Encoding encoding;

    /**
     * Up to {@link SlidingBuffer#REACH} bytes on each side. It begins with a line feed if it holds the text's start.
     */
    private final byte[] near;

    private final int at;
    private final boolean holdsEnd;

    private MismatchLocation(SlidingBuffer buffer, long line, long token, Encoding encoding) throws IOException {
        this.holdsEnd = !buffer.fill(SlidingBuffer.REACH);
        this.offset = buffer.offset();
        this.line = line;
        this.token = token;
        this.encoding = encoding;
        this.at = Math.min(buffer.position, SlidingBuffer.REACH);
        this.near = Arrays.copyOfRange(
                buffer.bytes, buffer.position - at, Math.min(buffer.limit, buffer.position + SlidingBuffer.REACH));
    }

    /** Reads a text up to an offset, counting its lines and the tokens of the last. */
    static MismatchLocation find(SlidingBuffer buffer, ByteSource text, long offset) throws IOException {
        try (SlidingBuffer open = buffer.open(text)) {
            Encoding encoding = buffer.detectEncoding();
            long line = 1;
            long tokens = 0;
            while (buffer.offset() < offset && buffer.fill(1)) {
                int from = buffer.position;
                buffer.position += (int) Math.min(buffer.limit - from, offset - buffer.offset());
                int lineFeeds = countLineFeeds(buffer.bytes, from, buffer.position);
                line += lineFeeds;
                tokens = (lineFeeds > 0 ? 0 : tokens) + countLastLinesTokens(buffer.bytes, from, buffer.position);
            }
            return new MismatchLocation(buffer, line, buffer.isAfterSpace() ? tokens + 1 : tokens, encoding);
        }
    }

    private static int countLineFeeds(byte[] bytes, int from, int to) {
        int count = 0;
        for (int i = from; i < to; i++) {
            // Only a line feed leaves zero, and so a borrow; a branch here would often be mispredicted.
            count += (((bytes[i] & 0xFF) ^ '\n') - 1) >>> 31;
        }
        return count;
    }

    private static int countLastLinesTokens(byte[] bytes, int from, int to) {
        int count = 0;
        for (int i = to - 1; i >= from && bytes[i] != '\n'; i--) {
            if (!Spacing.isSpace(bytes[i]) && Spacing.isSpace(bytes[i - 1])) {
                count++;
            }
        }
        return count;
    }

    /** The number of the line, from 1. */
    long line() {
        return line;
    }

    /** The number within its line, from 1, of the token that is here or ends here. */
    long token() {
        return token;
    }

    Encoding encoding() {
        return encoding;
    }

    /** The unsigned byte that lies {@code distance} ahead, or {@link SlidingBuffer#END}. */
    int peek(int distance) {
        return at + distance < near.length ? near[at + distance] & 0xFF : SlidingBuffer.END;
    }

    boolean isAtToken() {
        return at < near.length && !Spacing.isSpace(near[at]);
    }

    boolean isEmptyText() {
        return offset == 0 && at == near.length;
    }

    boolean isAtLineStart() {
        return near[at - 1] == '\n';
    }

    /** Whether the token here, or the one that ends here, is a whole number. */
    boolean isInteger() {
        Decimal number = new Decimal();
        return number.parse(near, tokenStart(), near.length) && number.isInteger();
    }

    /** The token here, or the one that ends here, not yet escaped. A long one is cut to the part around here. */
    String tokenText() {
        Span shown = around(tokenStart(), tokenEnd(), TOKEN_WIDTH);
        return shown.before() + Text.decode(near, shown.from(), shown.to()) + shown.after();
    }

    private int tokenStart() {
        int start = at;
        while (start > 0 && !Spacing.isSpace(near[start - 1])) {
            start--;
        }
        return start;
    }

    private int tokenEnd() {
        int end = at;
        while (end < near.length && !Spacing.isSpace(near[end])) {
            end++;
        }
        return end;
    }

    /**
     * The lines around here, as far as they begin within reach.
     *
     * @param inToken whether to mark the token that ends here, when none begins or goes on
     * @param keepCr whether the CR of a CRLF counts, and so is shown
     */
    Excerpt excerpt(boolean inToken, boolean keepCr) {
        boolean pastEnd = at == near.length && !inToken;
        int start = lineStart(at);
        List<String> lines = new ArrayList<>();
        for (int from = start; from > 1 && lines.size() < CONTEXT_LINES; ) {
            from = lineStart(from - 1);
            if (from > 0) {
                lines.add(0, lineHead(from, keepCr));
            }
        }
        int marked = lines.size();
        if (pastEnd && start == at) {
            return new Excerpt(line - marked, List.copyOf(lines), marked, 0, 0);
        }
        Span shown = around(start, Math.max(at, lineEnd(at, keepCr)), LINE_WIDTH);
        boolean marksToken = inToken || isAtToken();
        int from = Math.max(shown.from(), marksToken ? tokenStart() : at);
        int to = Math.min(shown.to(), marksToken ? tokenEnd() : at + 1);
        String before = shown.before() + Text.decode(near, shown.from(), from);
        String mark = Text.decode(near, from, to);
        lines.add(before + mark + Text.decode(near, to, shown.to()) + shown.after());
        if (pastEnd) {
            return new Excerpt(line - marked, List.copyOf(lines), lines.size(), 0, 0);
        }
        int next = lineEnd(at, true) + 1;
        while (next < near.length && lines.size() <= marked + CONTEXT_LINES) {
            lines.add(lineHead(next, keepCr));
            next = lineEnd(next, true) + 1;
        }
        return new Excerpt(line - marked, List.copyOf(lines), marked, before.length(), before.length() + mark.length());
    }

    private int lineStart(int inside) {
        int start = inside;
        while (start > 0 && near[start - 1] != '\n') {
            start--;
        }
        return start;
    }

    private int lineEnd(int inside, boolean keepCr) {
        int end = inside;
        while (end < near.length && near[end] != '\n') {
            end++;
        }
        return !keepCr && end < near.length && near[end - 1] == '\r' ? end - 1 : end;
    }

    private String lineHead(int start, boolean keepCr) {
        int end = lineEnd(start, keepCr);
        int to = end - start <= LINE_WIDTH ? end : characterStart(start + LINE_WIDTH);
        return Text.decode(near, start, to) + (to < end || (end == near.length && !holdsEnd) ? "…" : "");
    }

    /** A range of {@code near}, and the ellipses that show where it was cut. */
    private record Span(int from, int to, String before, String after) {}

    /** About {@code width} bytes of a range that holds this location, keeping the location in view. */
    private Span around(int start, int end, int width) {
        int first = Math.max(start, Math.min(at - width / 2, end - width));
        int from = first == start ? start : Math.max(start, characterStart(first));
        int to = first + width >= end ? end : characterStart(first + width);
        return new Span(from, to, from > start ? "…" : "", to < end ? "…" : "");
    }

    /** Steps back over the continuation bytes of UTF-8, so that a cut splits no character. */
    private int characterStart(int index) {
        int start = index;
        while (start > Math.max(0, index - 3) && (near[start] & 0xC0) == 0x80) {
            start--;
        }
        return start;
    }
}
