package dev.assay.grader.support;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * A pattern for names with {@code /} between folders: {@code *} and {@code ?} stay within a folder, {@code **} crosses
 * folders, <code>{a,b}</code> is either, and a backslash makes the next character plain, as is a brace with no partner.
 *
 * <p>Matching tracks the set of reachable places in the name, so it takes O(pattern * name) time on any input.
 */
public final class Glob {
    private static final int MAX_NESTING = 100;

    private final String pattern;
    /** For an opening brace, where its partner stands; else 0. */
    private final int[] closers;

    private Glob(String pattern) {
        this.pattern = pattern;
        this.closers = new int[pattern.length()];
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '\\') {
                i++;
            } else if (c == '{') {
                open.push(i);
            } else if (c == '}' && !open.isEmpty()) {
                closers[open.pop()] = i;
            }
            if (open.size() > MAX_NESTING) {
                throw new InputException(
                        Text.quote(pattern),
                        "braces nest more than " + MAX_NESTING + " deep",
                        "write a simpler pattern");
            }
        }
    }

    public static Glob of(String pattern) {
        return new Glob(pattern);
    }

    /** A pattern that matches this name and no other. */
    public static String escape(String name) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            out.append("*?{}\\".indexOf(c) >= 0 ? "\\" : "").append(c);
        }
        return out.toString();
    }

    /** Whether the whole name matches. */
    public boolean matches(String name) {
        BitSet start = new BitSet();
        start.set(0);
        return advance(start, name, 0, pattern.length(), false).get(name.length());
    }

    /** The places reached from {@code start} by a stretch of the pattern, whose commas part choices if it is in braces. */
    private BitSet advance(BitSet start, String name, int from, int to, boolean inBraces) {
        BitSet reached = new BitSet();
        BitSet places = start;
        for (int i = from; i < to && (inBraces || !places.isEmpty()); i++) {
            char c = pattern.charAt(i);
            if (c == ',' && inBraces) {
                reached.or(places);
                places = start;
            } else if (closers[i] > 0) {
                places = advance(places, name, i + 1, closers[i], true);
                i = closers[i];
            } else if (pattern.startsWith("**/", i)) {
                places = afterFolders(places, name);
                i += 2;
            } else if (c == '*') {
                boolean crossing = pattern.startsWith("**", i);
                places = afterStar(places, name, crossing);
                i += crossing ? 1 : 0;
            } else if (c == '\\' && i + 1 < to) {
                places = afterOne(places, name, pattern.charAt(++i), false);
            } else {
                places = afterOne(places, name, c, c == '?');
            }
        }
        reached.or(places);
        return reached;
    }

    private static BitSet afterOne(BitSet places, String name, char c, boolean any) {
        BitSet next = new BitSet();
        for (int at = places.nextSetBit(0); at >= 0 && at < name.length(); at = places.nextSetBit(at + 1)) {
            if (any ? name.charAt(at) != '/' : name.charAt(at) == c) {
                next.set(any ? name.offsetByCodePoints(at, 1) : at + 1);
            }
        }
        return next;
    }

    private static BitSet afterStar(BitSet places, String name, boolean crossing) {
        BitSet next = (BitSet) places.clone();
        for (int at = next.nextSetBit(0); at >= 0 && at < name.length(); at = next.nextSetBit(at + 1)) {
            if (crossing || name.charAt(at) != '/') {
                next.set(at + 1);
            }
        }
        return next;
    }

    private static BitSet afterFolders(BitSet places, String name) {
        BitSet next = (BitSet) places.clone();
        if (!places.isEmpty()) {
            for (int at = name.indexOf('/', places.nextSetBit(0)); at >= 0; at = name.indexOf('/', at + 1)) {
                next.set(at + 1);
            }
        }
        return next;
    }

    @Override
    public String toString() {
        return pattern;
    }
}
