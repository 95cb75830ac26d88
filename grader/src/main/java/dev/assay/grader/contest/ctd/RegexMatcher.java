package dev.assay.grader.contest.ctd;

import static dev.assay.grader.contest.ctd.Regex.Repeat.UNBOUNDED;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the longest match at a position, in time linear in the input. RE2/J does so in general. It writes out every
 * repetition, though, so a pattern that never has a choice, such as {@code [a-z]{1,1000000}}, is matched by a loop.
 */
final class RegexMatcher {
    /** The most characters that a pattern for RE2/J may have, with its repetitions written out. */
    private static final long MAX_SIZE = 100_000;

    /** RE2/J takes counts up to 1000, but recurses once for each optional repetition. */
    private static final int BLOCK = 250;

    private final List<Run> runs;
    private final @Nullable Pattern pattern;

    /** From {@code min} to {@code max} bytes out of a set. */
    record Run(BitSet members, int min, int max) {}

    RegexMatcher(Regex regex) {
        runs = runs(regex);
        pattern = runs.isEmpty() ? compile(regex) : null;
    }

    /** The run that is the whole pattern, if it is that simple. */
    @Nullable
    Run onlyRun() {
        return runs.size() == 1 ? runs.get(0) : null;
    }

    /** Where the match ends, or -1 if there is none. {@code onRead} is called for each byte that RE2/J reads. */
    int match(byte[] data, int from, Runnable onRead) {
        if (pattern != null) {
            Matcher matcher = pattern.matcher(new Rest(data, from, onRead));
            try {
                return matcher.lookingAt() ? from + matcher.end() : -1;
            } catch (StackOverflowError e) {
                throw tooLarge();
            }
        }
        int at = from;
        for (Run run : runs) {
            int start = at;
            while (at < data.length && at - start < run.max() && run.members().get(data[at] & 0xFF)) {
                at++;
            }
            if (at - start < run.min()) {
                return -1;
            }
        }
        return at;
    }

    /** The pattern as runs, of which each may take all that it can; empty if it is not of that form. */
    private static List<Run> runs(Regex regex) {
        List<Run> runs = new ArrayList<>();
        for (Regex part : regex instanceof Regex.Sequence sequence ? sequence.parts() : List.of(regex)) {
            Regex.Repeat repeat = part instanceof Regex.Repeat given ? given : new Regex.Repeat(part, 1, 1);
            if (!(repeat.body() instanceof Regex.OneOf set)) {
                return List.of();
            }
            Run run = new Run(members(set), repeat.min(), repeat.max());
            Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
            if (last != null
                    && last.min() < last.max()
                    && (run.min() == 0 || last.members().intersects(run.members()))) {
                return List.of();
            }
            runs.add(run);
        }
        return runs;
    }

    private static BitSet members(Regex.OneOf set) {
        BitSet members = new BitSet();
        set.characters().chars().forEach(members::set);
        return members;
    }

    private static Pattern compile(Regex regex) {
        size(regex);
        try {
            return Pattern.compile("\\A" + syntax(regex), Pattern.LONGEST_MATCH);
        } catch (PatternSyntaxException | StackOverflowError e) {
            throw tooLarge();
        }
    }

    private static long size(Regex regex) {
        long size = 1;
        if (regex instanceof Regex.Repeat repeat) {
            size = size(repeat.body()) * Math.max(1, repeat.max() == UNBOUNDED ? repeat.min() : repeat.max());
        } else if (regex instanceof Regex.Sequence sequence) {
            size = Math.max(
                    1, sequence.parts().stream().mapToLong(RegexMatcher::size).sum());
        } else if (regex instanceof Regex.Choice choice) {
            size = choice.options().stream().mapToLong(RegexMatcher::size).sum();
        }
        if (size > MAX_SIZE) {
            throw tooLarge();
        }
        return size;
    }

    private static GrammarException tooLarge() {
        return new GrammarException("the regular expression is too large, as it may have at most " + MAX_SIZE
                + " characters with its counts written out; use + or *, and check the length with STRLEN");
    }

    /** The expression as one atom in the syntax of RE2. */
    private static String syntax(Regex regex) {
        if (regex instanceof Regex.OneOf set) {
            return syntax(members(set));
        }
        if (regex instanceof Regex.Sequence sequence) {
            return sequence.parts().stream().map(RegexMatcher::syntax).collect(Collectors.joining("", "(?:", ")"));
        }
        if (regex instanceof Regex.Choice choice) {
            return choice.options().stream().map(RegexMatcher::syntax).collect(Collectors.joining("|", "(?:", ")"));
        }
        if (regex instanceof Regex.Repeat repeat) {
            String body = syntax(repeat.body());
            if (repeat.max() <= BLOCK || (repeat.max() == UNBOUNDED && repeat.min() <= BLOCK)) {
                return "(?:" + body + "{" + repeat.min() + "," + (repeat.max() == UNBOUNDED ? "" : repeat.max()) + "})";
            }
            return "(?:" + (body + "{" + BLOCK + "}").repeat(repeat.min() / BLOCK) + body + "{" + repeat.min() % BLOCK
                    + "}" + (repeat.max() == UNBOUNDED ? body + "*" : upTo(body, repeat.max() - repeat.min())) + ")";
        }
        return ((Regex.Anchor) regex).isStart() ? "(?:\\A)" : "(?:\\z)";
    }

    private static String syntax(BitSet members) {
        StringBuilder ranges = new StringBuilder();
        for (int first = members.nextSetBit(0); first >= 0; first = members.nextSetBit(members.nextClearBit(first))) {
            ranges.append("\\x{").append(Integer.toHexString(first)).append("}-\\x{");
            ranges.append(Integer.toHexString(members.nextClearBit(first) - 1)).append('}');
        }
        return members.isEmpty() ? "\\x{100}" : "[" + ranges + "]";
    }

    /** Each number of repetitions matches in one way only, so that RE2/J follows few paths at once. */
    private static String upTo(String body, int count) {
        int blocks = count / BLOCK;
        return ("(?:" + body + "{0," + (BLOCK - 1) + "}|" + body + "{" + BLOCK + "}").repeat(blocks) + body + "{0,"
                + count % BLOCK + "}" + ")".repeat(blocks);
    }

    /** The input from a position on, without a copy. */
    private static final class Rest implements CharSequence {
        private final byte[] data;
        private final int from;
        private final Runnable onRead;

        Rest(byte[] data, int from, Runnable onRead) {
            this.data = data;
            this.from = from;
            this.onRead = onRead;
        }

        @Override
        public int length() {
            return data.length - from;
        }

        @Override
        public char charAt(int index) {
            onRead.run();
            return (char) (data[from + index] & 0xFF);
        }

        @Override
        public String subSequence(int start, int end) {
            return new String(data, from + start, end - start, StandardCharsets.ISO_8859_1);
        }

        @Override
        public String toString() {
            return subSequence(0, length());
        }
    }
}
