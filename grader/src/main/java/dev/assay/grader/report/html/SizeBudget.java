package dev.assay.grader.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Limits the space for texts, so that a page's size is bounded by its number of results and not by what programs
 * printed. Texts are taken in order of rank, so every solution's first failure comes before any solution's tenth.
 */
final class SizeBudget {
    /** The bytes that a text's key and punctuation take in JSON. */
    private static final int OVERHEAD = 12;

    private record Claim(int rank, long bytes, Runnable keep) {}

    private final List<Claim> claims = new ArrayList<>();

    /** Asks for space. If {@link #grant} finds it, it runs {@code keep}. Lower ranks are served first. */
    void claim(int rank, long bytes, Runnable keep) {
        claims.add(new Claim(rank, bytes, keep));
    }

    /** Keeps what fits, and returns how many texts did not. */
    int grant(long room) {
        claims.sort(Comparator.comparingInt(Claim::rank));
        long left = room;
        int refused = 0;
        for (Claim claim : claims) {
            if (claim.bytes() <= left) {
                left -= claim.bytes();
                claim.keep().run();
            } else {
                refused++;
            }
        }
        return refused;
    }

    /** An upper bound on the size of a text in the page's JSON. */
    static long bytes(@Nullable String text) {
        long bytes = OVERHEAD;
        for (int i = 0; text != null && i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '<' || Character.isSurrogate(c)) {
                bytes += 6;
            } else {
                bytes += c >= 0x80 ? 3 : c < ' ' || c == '"' || c == '\\' ? 2 : 1;
            }
        }
        return bytes;
    }
}
