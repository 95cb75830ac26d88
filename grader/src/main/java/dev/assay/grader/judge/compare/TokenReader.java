package dev.assay.grader.judge.compare;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a text token by token, in bounded memory. A token is a string with one character for each byte. */
final class TokenReader {
    private final SlidingBuffer buffer;
    private final boolean lowersCase;
    private final int longest;
    private final StringBuilder token = new StringBuilder();

    /** A token of more than {@code longest} bytes is cut after one byte more, so that it equals no shorter token. */
    TokenReader(SlidingBuffer buffer, boolean lowersCase, int longest) {
        this.buffer = buffer;
        this.lowersCase = lowersCase;
        this.longest = longest;
    }

    /** Null at the end of the text. */
    @Nullable
    String next() throws IOException {
        if (buffer.skipSpaceToEnd()) {
            return null;
        }
        token.setLength(0);
        for (int b = buffer.peek(); b != SlidingBuffer.END && !Spacing.isSpace(b); b = buffer.peek()) {
            if (token.length() <= longest) {
                token.append((char) (lowersCase && b >= 'A' && b <= 'Z' ? b + ('a' - 'A') : b));
            }
            buffer.position++;
        }
        return token.toString();
    }
}
