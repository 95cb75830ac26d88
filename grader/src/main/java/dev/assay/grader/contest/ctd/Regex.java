package dev.assay.grader.contest.ctd;

import java.util.List;

/** A POSIX extended regular expression over bytes, as an immutable tree. */
public sealed interface Regex {
    /** @throws GrammarException if it is malformed */
    static Regex parse(String pattern) {
        return new RegexParser(pattern).parse();
    }

    /** One byte out of {@code characters}, which are in ascending order. */
    record OneOf(String characters) implements Regex {}

    /** Each part in turn. */
    record Sequence(List<Regex> parts) implements Regex {}

    /** Any one of the options. */
    record Choice(List<Regex> options) implements Regex {}

    /** The body, from {@code min} to {@code max} times. */
    record Repeat(Regex body, int min, int max) implements Regex {
        public static final int UNBOUNDED = Integer.MAX_VALUE;
    }

    /** {@code ^} holds where the match starts, and {@code $} at the end of the input. */
    record Anchor(boolean isStart) implements Regex {}
}
