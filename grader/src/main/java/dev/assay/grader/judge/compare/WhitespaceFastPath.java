package dev.assay.grader.judge.compare;

import java.util.Arrays;

/**
 * Skips blocks of tokens whose spacing differs. It copies each side with one space for every gap, and compares the
 * copies. No branch depends on a byte, so short tokens cost no mispredictions; but it cannot tell where a block
 * differs.
 */
final class WhitespaceFastPath {
    /** The bytes of output in a block. */
    static final int BLOCK = 2048;

    /** Set in a table's entry for a byte of a token. The low byte of an entry is what gets copied. */
    private static final int SOLID = 1 << 8;

    private static final int[] SAME_CASE = table(false);
    private static final int[] ANY_CASE = table(true);

    private final byte[] outCopy = new byte[BLOCK];
    private final byte[] ansCopy = new byte[BLOCK];

    private static int[] table(boolean ignoresCase) {
        int[] table = new int[256];
        for (int b = 0; b < table.length; b++) {
            table[b] = Spacing.isSpace(b) ? ' ' : SOLID | (ignoresCase && b >= 'A' && b <= 'Z' ? b | ' ' : b);
        }
        return table;
    }

    /** Moves both buffers past the blocks that match and are already read. */
    void pass(SlidingBuffer out, SlidingBuffer ans, boolean ignoresCase) {
        int[] table = ignoresCase ? ANY_CASE : SAME_CASE;
        while (out.limit - out.position >= BLOCK) {
            int length = squeeze(out.bytes, out.position, out.position + BLOCK, table, outCopy, 0);
            int at = ans.position;
            int copied = 0;
            while (copied < length && at < ans.limit) {
                // A byte adds at most one to the copy, so this cannot overshoot.
                int to = Math.min(ans.limit, at + length - copied);
                copied = squeeze(ans.bytes, at, to, table, ansCopy, copied);
                at = to;
            }
            if (!Arrays.equals(outCopy, 0, length, ansCopy, 0, copied)) {
                return;
            }
            out.position += BLOCK;
            ans.position = at;
        }
    }

    /** Appends to a copy of {@code length} bytes, and returns its new length. */
    private static int squeeze(byte[] text, int from, int to, int[] table, byte[] copy, int length) {
        int end = length;
        int previous = table[text[from - 1] & 0xFF];
        for (int i = from; i < to; i++) {
            int entry = table[text[i] & 0xFF];
            copy[end] = (byte) entry;
            end += (entry | previous) >>> 8;
            previous = entry;
        }
        return end;
    }
}
