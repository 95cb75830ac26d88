package dev.assay.grader.judge.compare;

import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.Encoding;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A reusable buffer that slides over a stream. It keeps {@link #REACH} bytes behind the position, and a line feed
 * stands before the first byte, so {@code bytes[position - 1]} always exists. The fields are open to the hot loops.
 */
final class SlidingBuffer implements Closeable {
    /** What {@link #peek} gives at the end of the stream. */
    static final int END = -1;

    /** Enough to find both ends of a number from anywhere inside it. */
    static final int REACH = Decimal.MAX_LENGTH + 24;

    /** Two chunks, and the JDK's native copy of one, fit in a second-level cache. */
    private static final int CHUNK = 1 << 16;

    final byte[] bytes = new byte[2 * REACH + CHUNK];
    int position;
    int limit;

    /** Null once the stream has ended. */
    private @Nullable InputStream in;

    /** The offset in the stream of {@code bytes[0]}. */
    private long base;

    SlidingBuffer open(ByteSource source) throws IOException {
        in = source.open();
        bytes[0] = '\n';
        position = 1;
        limit = 1;
        base = -1;
        return this;
    }

    /** Reads the byte-order mark, without moving past it. Call it before moving. */
    Encoding detectEncoding() throws IOException {
        if (peek() < 0xEF) {
            return Encoding.PLAIN;
        }
        fill(3);
        return Encoding.of(Arrays.copyOfRange(bytes, position, position + 3), limit - position);
    }

    /** Reads until {@code count} bytes, at most {@link #REACH}, lie ahead; false if the stream ends first. */
    boolean fill(int count) throws IOException {
        return limit - position >= count || read(count);
    }

    private boolean read(int count) throws IOException {
        while (in != null && limit - position < count) {
            int spent = Math.max(0, position - REACH);
            System.arraycopy(bytes, spent, bytes, 0, limit - spent);
            base += spent;
            position -= spent;
            limit -= spent;
            int read = in.read(bytes, limit, CHUNK);
            if (read < 0) {
                close();
            } else {
                limit += read;
            }
        }
        return limit - position >= count;
    }

    /** The next byte, unsigned, or {@link #END}. */
    int peek() throws IOException {
        return fill(1) ? bytes[position] & 0xFF : END;
    }

    boolean isAtCrlf() throws IOException {
        return fill(2) && bytes[position] == '\r' && bytes[position + 1] == '\n';
    }

    boolean isAfterCr() {
        return bytes[position - 1] == '\r';
    }

    boolean isAfterSpace() {
        return Spacing.isSpace(bytes[position - 1]);
    }

    /** Skips white space, and tells whether the stream then ends. */
    boolean skipSpaceToEnd() throws IOException {
        while (Spacing.isSpace(peek())) {
            position++;
        }
        return peek() == END;
    }

    /** How many bytes of the stream lie before the position. */
    long offset() {
        return base + position;
    }

    @Override
    public void close() throws IOException {
        InputStream open = in;
        in = null;
        if (open != null) {
            open.close();
        }
    }
}
