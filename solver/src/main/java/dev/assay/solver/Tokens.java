package dev.assay.solver;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Locale;

/** Reads words separated by white space, counting lines. Memory is constant however long a word or the input is. */
final class Tokens {
    /** Longer than any valid word. Reading stops here, so that an endless word is refused at once. */
    private static final int MAX_WORD = 4096;

    private static final int MAX_QUOTED = 20;
    private static final char CTRL_Z = 0x1A;
    private static final char BYTE_ORDER_MARK = 0xFEFF;
    private static final char ZERO_WIDTH_SPACE = 0x200B;

    private final Reader reader;
    private final char[] buffer = new char[2 * MAX_WORD];
    private int position;
    private int limit;
    private boolean drained;
    private int wordStart;
    private long line = 1;
    private long wordLine = 1;

    Tokens(Reader reader) {
        this.reader = reader;
    }

    /** Reads UTF-8, UTF-16 or UTF-32, with or without a byte order mark. */
    static Tokens decoding(InputStream in) throws IOException {
        var stream = new PushbackInputStream(in, 4);
        byte[] head = stream.readNBytes(4);
        stream.unread(head);
        return new Tokens(new InputStreamReader(stream, charsetOf(head)));
    }

    /** Valid input starts with a byte order mark or with ASCII, so its zero bytes give the encoding away. */
    private static Charset charsetOf(byte[] head) {
        if (head.length < 4) {
            return UTF_8;
        }
        if (head[0] == 0 && head[1] == 0) {
            return Charset.forName("UTF-32BE");
        }
        if (head[2] == 0 && head[3] == 0) {
            return Charset.forName("UTF-32LE");
        }
        if (head[0] == 0 || (head[0] == (byte) 0xFE && head[1] == (byte) 0xFF)) {
            return UTF_16BE;
        }
        return head[1] == 0 || (head[0] == (byte) 0xFF && head[1] == (byte) 0xFE) ? UTF_16LE : UTF_8;
    }

    /** Reads a whole number from {@code min} to {@code max}; {@code what} names it in errors. */
    int number(String what, int min, int max) throws IOException {
        if (!advance()) {
            throw error("the input ends before " + what);
        }
        long value = 0;
        for (int i = wordStart; i < position && value <= max; i++) {
            int digit = buffer[i] - '0';
            value = digit >= 0 && digit <= 9 ? 10 * value + digit : Long.MAX_VALUE;
        }
        if (value < min || value > max) {
            throw error(what + " must be a whole number from " + min + " to " + max + ", but is " + quotedWord());
        }
        return (int) value;
    }

    /** Reads row {@code index} (from 0) of a picture with {@code rows} rows, filling {@code row} exactly. */
    void row(char[] row, int index, int rows) throws IOException {
        if (!advance()) {
            throw error("the input ends after " + index + " of " + rows + " rows");
        }
        int length = position - wordStart;
        if (length != row.length) {
            throw error("row " + (index + 1) + " of " + rows + " must be " + row.length
                    + " characters with no spaces between them, but " + quotedWord() + " has "
                    + (length < MAX_WORD ? Integer.toString(length) : "over " + (MAX_WORD - 1)));
        }
        System.arraycopy(buffer, wordStart, row, 0, length);
    }

    /** Whether nothing but white space is left. */
    boolean atEnd() throws IOException {
        char previous = 0;
        while (true) {
            if (!drained && limit - position < MAX_WORD) {
                refill();
            }
            if (position == limit || !isSpace(buffer[position])) {
                return position == limit;
            }
            char c = buffer[position++];
            if (c == '\r' || (c == '\n' && previous != '\r')) {
                line++;
            }
            previous = c;
        }
    }

    /** Refuses any further text; {@code last} names what should have ended the input. */
    void expectEnd(String last) throws IOException {
        if (advance()) {
            throw error("unexpected " + quotedWord() + " after " + last);
        }
    }

    /** An error on the line of the word read last. */
    InvalidInputException error(String problem) {
        return new InvalidInputException(wordLine, problem);
    }

    /** An error for the character at {@code column} (from 0) of the row read last. */
    InvalidInputException wrongCharacter(int column, String expected) {
        return error(
                "character " + (column + 1) + " must be " + expected + ", but is " + quoted(wordStart + column, 1));
    }

    private boolean advance() throws IOException {
        if (atEnd()) {
            return false;
        }
        wordLine = line;
        wordStart = position;
        int end = position;
        int stop = Math.min(limit, end + MAX_WORD);
        while (end < stop && !isSpace(buffer[end])) {
            end++;
        }
        position = end;
        return true;
    }

    /** Leaves a whole word's worth in the buffer, or all that remains of the input. */
    private void refill() throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        while (!drained && limit < MAX_WORD) {
            int count = reader.read(buffer, limit, buffer.length - limit);
            drained = count < 0;
            limit += Math.max(count, 0);
        }
    }

    private static boolean isSpace(char c) {
        if (c > ' ' && c < 0x7F) {
            return false;
        }
        return Character.isWhitespace(c)
                || Character.isSpaceChar(c)
                || c == BYTE_ORDER_MARK
                || c == ZERO_WIDTH_SPACE
                || c == CTRL_Z;
    }

    private String quotedWord() {
        return quoted(wordStart, position - wordStart);
    }

    /** Shows all but printable ASCII by number, so look-alikes stand out and no escape reaches a terminal. */
    private String quoted(int start, int length) {
        var text = new StringBuilder("\"");
        for (int i = 0; i < Math.min(length, MAX_QUOTED); i++) {
            char c = buffer[start + i];
            text.append(c > ' ' && c < 0x7F ? String.valueOf(c) : String.format(Locale.ROOT, "<U+%04X>", (int) c));
        }
        return text.append(length > MAX_QUOTED ? "\"..." : "\"").toString();
    }
}
