package dev.assay.grader.support.encoding;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;

/**
 * The judging rule for what editors and other systems add to a text file. It applies to answers, to inputs under {@code
 * --normalize-input}, and to the programs that are judged, so that no mark depends on an editor. Other files are UTF-8.
 */
public final class CleanText {
    /** The byte that DOS tools put at the end of a file. */
    public static final byte CTRL_Z = 0x1A;

    private CleanText() {}

    /** A way in which a text is not plain UTF-8 in tidy LF-ended lines. */
    public enum Oddity {
        CRLF("CRLF line ends", true),
        BOM(Encoding.UTF_8_BOM.description(), true),
        UTF_16(Encoding.UTF_16_LE.description(), true),
        CTRL_Z("a final Ctrl-Z", true),
        TRAILING_SPACE("white space at the end of a line", false),
        TRAILING_BLANK_LINES("blank lines at the end", false),
        NO_FINAL_NEWLINE("no final newline", false),
        NOT_UTF_8("bytes that are not UTF-8", false);

        private final String description;
        private final boolean normalized;

        Oddity(String description, boolean normalized) {
            this.description = description;
            this.normalized = normalized;
        }

        /** A phrase that completes "the input has ...". */
        public String description() {
            return description;
        }

        /** Whether {@link CleanText#open} removes it. */
        public boolean isNormalized() {
            return normalized;
        }
    }

    /** The text as UTF-8 with LF line ends, without a byte-order mark or a final Ctrl-Z. Other bytes are untouched. */
    public static InputStream open(ByteSource source) throws IOException {
        return new CleanStream(source.open());
    }

    /** Up to {@code max} bytes from the start of a source or an answer, as {@link #open} gives them. */
    public static String head(Path file, int max) throws IOException {
        try (InputStream in = open(ByteSource.of(file))) {
            return new String(in.readNBytes(max), StandardCharsets.UTF_8);
        }
    }

    /** Windows writes sources, and the names in a zip, in a code page. That is assumed where they are not UTF-8. */
    public static String decode(byte[] bytes, String codePage) {
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            return new String(bytes, Charset.forName(codePage));
        }
    }

    /** Everything that is odd about a text, in the order of {@link Oddity}. UTF-16 does not also count as a BOM. */
    public static Set<Oddity> oddities(ByteSource source) throws IOException {
        try (CleanStream in = new CleanStream(source.open())) {
            Survey survey = new Survey();
            survey.read(in);
            survey.found.addAll(in.removed());
            return survey.found;
        }
    }

    /** Finds the oddities that cleaning leaves. */
    private static final class Survey {
        private final Set<Oddity> found = EnumSet.noneOf(Oddity.class);
        private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        private final ByteBuffer bytes = ByteBuffer.allocate(CleanStream.CHUNK);
        private final CharBuffer chars = CharBuffer.allocate(CleanStream.CHUNK);
        private int last = '\n';
        private long finalLineFeeds;

        void read(InputStream in) throws IOException {
            int count;
            while ((count = in.read(bytes.array(), bytes.position(), bytes.remaining())) >= 0) {
                int end = bytes.position() + count;
                noteLineEnds(bytes.array(), bytes.position(), end);
                noteFinalLineFeeds(bytes.array(), bytes.position(), end);
                bytes.position(end).flip();
                if (found.contains(Oddity.NOT_UTF_8)
                        || decoder.decode(bytes, chars.clear(), false).isError()) {
                    found.add(Oddity.NOT_UTF_8);
                    bytes.position(end);
                }
                // What stays is the beginning of a character that the next read should complete.
                bytes.compact();
            }
            note(Oddity.NOT_UTF_8, bytes.position() > 0);
            note(Oddity.NO_FINAL_NEWLINE, last != '\n');
            note(Oddity.TRAILING_SPACE, isBlank(last));
            note(Oddity.TRAILING_BLANK_LINES, finalLineFeeds > (last == '\n' ? 1 : 0));
        }

        private void noteLineEnds(byte[] text, int from, int to) {
            int previous = last;
            boolean trailing = false;
            for (int i = from; i < to; i++) {
                int current = text[i];
                trailing |= current == '\n' && isBlank(previous);
                previous = current;
            }
            last = previous;
            note(Oddity.TRAILING_SPACE, trailing);
        }

        private void noteFinalLineFeeds(byte[] text, int from, int to) {
            int lineFeeds = 0;
            int i = to;
            while (i > from && (text[i - 1] == '\n' || isBlank(text[i - 1]))) {
                lineFeeds += text[--i] == '\n' ? 1 : 0;
            }
            finalLineFeeds = lineFeeds + (i == from ? finalLineFeeds : 0);
        }

        private static boolean isBlank(int b) {
            return b == ' ' || b == '\t';
        }

        private void note(Oddity oddity, boolean present) {
            if (present) {
                found.add(oddity);
            }
        }
    }
}
