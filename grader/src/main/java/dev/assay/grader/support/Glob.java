package dev.assay.grader.support;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * A pattern for names with {@code /} between folders: {@code *} and {@code ?} stay within a folder, {@code **} crosses
 * folders, <code>{a,b}</code> is either, and a backslash escapes the next character. An unmatched brace is literal.
 *
 * <p>Matching tracks the set of reachable positions in the name, so it takes O(pattern * name) time on any input.
 */
public final class Glob {
    private static final int MAX_NESTING = 100;

    private final String pattern;
    /** For an opening brace, the index of its closing brace; else 0. */
    private final int[] closers;

    private final boolean hasFolders;

    private Glob(String pattern, boolean hasFolders) {
        this.pattern = pattern;
        this.hasFolders = hasFolders;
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
        return new Glob(pattern, true);
    }

    /** A pattern for names that are not paths, such as those of benchmarks. A {@code /} is an ordinary character. */
    public static Glob flat(String pattern) {
        return new Glob(pattern, false);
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

    /** The positions that a part of the pattern reaches from {@code start}. In braces, commas separate choices. */
    private BitSet advance(BitSet start, String name, int from, int to, boolean inBraces) {
        BitSet reached = new BitSet();
        BitSet positions = start;
        for (int i = from; i < to && (inBraces || !positions.isEmpty()); i++) {
            char c = pattern.charAt(i);
            if (c == ',' && inBraces) {
                reached.or(positions);
                positions = start;
            } else if (closers[i] > 0) {
                positions = advance(positions, name, i + 1, closers[i], true);
                i = closers[i];
            } else if (hasFolders && pattern.startsWith("**/", i)) {
                positions = afterFolders(positions, name);
                i += 2;
            } else if (c == '*') {
                boolean crossing = pattern.startsWith("**", i);
                positions = afterStar(positions, name, crossing);
                i += crossing ? 1 : 0;
            } else if (c == '\\' && i + 1 < to) {
                positions = afterOne(positions, name, pattern.charAt(++i), false);
            } else {
                positions = afterOne(positions, name, c, c == '?');
            }
        }
        reached.or(positions);
        return reached;
    }

    private BitSet afterOne(BitSet positions, String name, char c, boolean any) {
        BitSet next = new BitSet();
        for (int at = positions.nextSetBit(0); at >= 0 && at < name.length(); at = positions.nextSetBit(at + 1)) {
            if (any ? !isSeparator(name.charAt(at)) : name.charAt(at) == c) {
                next.set(any ? name.offsetByCodePoints(at, 1) : at + 1);
            }
        }
        return next;
    }

    private BitSet afterStar(BitSet positions, String name, boolean crossing) {
        BitSet next = (BitSet) positions.clone();
        for (int at = next.nextSetBit(0); at >= 0 && at < name.length(); at = next.nextSetBit(at + 1)) {
            if (crossing || !isSeparator(name.charAt(at))) {
                next.set(at + 1);
            }
        }
        return next;
    }

    private boolean isSeparator(char c) {
        return hasFolders && c == '/';
    }

    private static BitSet afterFolders(BitSet positions, String name) {
        BitSet next = (BitSet) positions.clone();
        if (!positions.isEmpty()) {
            for (int at = name.indexOf('/', positions.nextSetBit(0)); at >= 0; at = name.indexOf('/', at + 1)) {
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
