package dev.assay.grader.support.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.encoding.CleanText.Oddity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stream behind {@link CleanText#open}. */
final class CleanStream extends InputStream {
    static final int CHUNK = 1 << 14;

    private final InputStream in;
    private final Set<Oddity> removed = EnumSet.noneOf(Oddity.class);

    /** Room for a held byte and a chunk, or for a quarter as many UTF-16 units at three bytes each. */
    private final byte[] bytes = new byte[CHUNK + 1];

    private @Nullable Reader utf16;
    private boolean started;
    private boolean ended;
    private int position;
    private int limit;

    /** A CR or Ctrl-Z that ended the last chunk, which is kept or dropped depending on what follows; otherwise 0. */
    private byte held;

    CleanStream(InputStream in) {
        this.in = in;
    }

    /** What has been cleaned away so far. */
    Set<Oddity> removed() {
        return removed;
    }

    @Override
    public int read() throws IOException {
        return fill() ? bytes[position++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(bytes, position, into, offset, count);
        position += count;
        return count;
    }

    private boolean fill() throws IOException {
        while (position == limit && !ended) {
            bytes[0] = held;
            int kept = held == 0 ? 0 : 1;
            int count = started ? readAsUtf8(kept) : readMark();
            position = 0;
            if (count < 0) {
                ended = true;
                limit = held == '\r' ? 1 : 0;
                if (held == CleanText.CTRL_Z) {
                    removed.add(Oddity.CTRL_Z);
                }
            } else {
                limit = dropCrs(kept + count);
                byte last = limit == 0 ? 0 : bytes[limit - 1];
                held = last == '\r' || last == CleanText.CTRL_Z ? bytes[--limit] : 0;
            }
        }
        return position < limit;
    }

    /** Consumes the byte-order mark, and returns how many bytes of text were read in looking for it. */
    private int readMark() throws IOException {
        started = true;
        int count = in.readNBytes(bytes, 0, Encoding.UTF_8_BOM.markLength());
        Encoding encoding = Encoding.of(bytes, count);
        if (encoding == Encoding.PLAIN) {
            return count;
        }
        if (encoding == Encoding.UTF_8_BOM) {
            removed.add(Oddity.BOM);
        } else {
            removed.add(Oddity.UTF_16);
            InputStream afterMark = new ByteArrayInputStream(Arrays.copyOfRange(bytes, encoding.markLength(), count));
            utf16 = new InputStreamReader(new SequenceInputStream(afterMark, in), encoding.charset());
        }
        return 0;
    }

    private int readAsUtf8(int at) throws IOException {
        if (utf16 == null) {
            return in.read(bytes, at, CHUNK);
        }
        // A decoder never ends a bulk read between the halves of a surrogate pair.
        char[] chars = new char[CHUNK / 4];
        int count = utf16.read(chars);
        if (count < 0) {
            return count;
        }
        byte[] encoded = new String(chars, 0, count).getBytes(UTF_8);
        System.arraycopy(encoded, 0, bytes, at, encoded.length);
        return encoded.length;
    }

    /** Turns each CRLF among the first {@code length} bytes into LF, and returns the new length. */
    private int dropCrs(int length) {
        byte[] text = bytes;
        int kept = 0;
        while (kept < length && text[kept] != '\r') {
            kept++;
        }
        for (int i = kept; i < length; i++) {
            if (text[i] != '\r' || i + 1 == length || text[i + 1] != '\n') {
                text[kept++] = text[i];
            }
        }
        if (kept < length) {
            removed.add(Oddity.CRLF);
        }
        return kept;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
