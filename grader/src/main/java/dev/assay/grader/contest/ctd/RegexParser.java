package dev.assay.grader.contest.ctd;

import static dev.assay.grader.contest.ctd.Regex.Repeat.UNBOUNDED;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Parses the POSIX syntax, which differs from that of the matching library in brackets, escapes and counts. */
final class RegexParser {
    private static final int MAX_NESTING = 50;
    private static final int BYTES = 256;

    /** Each pair of characters is a range. */
    private static final Map<String, String> CLASSES = Map.ofEntries(
            Map.entry("alnum", "09AZaz"),
            Map.entry("alpha", "AZaz"),
            Map.entry("blank", "\t\t  "),
            Map.entry("cntrl", "\0\37\177\177"),
            Map.entry("digit", "09"),
            Map.entry("graph", "!~"),
            Map.entry("lower", "az"),
            Map.entry("print", " ~"),
            Map.entry("punct", "!/:@[`{~"),
            Map.entry("space", "\t\r  "),
            Map.entry("upper", "AZ"),
            Map.entry("xdigit", "09AFaf"));

    private final String pattern;
    private int at;

    RegexParser(String pattern) {
        this.pattern = pattern;
    }

    Regex parse() {
        Regex regex = choice(0);
        if (at < pattern.length()) {
            throw malformed("a \")\" has no \"(\"");
        }
        return regex;
    }

    private Regex choice(int depth) {
        List<Regex> options = new ArrayList<>();
        do {
            List<Regex> parts = new ArrayList<>();
            while (at < pattern.length() && !nextIs("|)")) {
                parts.add(repeated(depth));
            }
            options.add(parts.size() == 1 ? parts.get(0) : new Regex.Sequence(List.copyOf(parts)));
        } while (accept("|"));
        return options.size() == 1 ? options.get(0) : new Regex.Choice(List.copyOf(options));
    }

    private Regex repeated(int depth) {
        Regex regex = atom(depth);
        for (int stacked = 0; nextIs("*+?{"); stacked++) {
            if (stacked == 2) {
                throw malformed("more than two repetitions follow each other");
            }
            regex = switch (take()) {
                case '*' -> new Regex.Repeat(regex, 0, UNBOUNDED);
                case '+' -> new Regex.Repeat(regex, 1, UNBOUNDED);
                case '?' -> new Regex.Repeat(regex, 0, 1);
                default -> counted(regex);
            };
        }
        return regex;
    }

    private Regex counted(Regex body) {
        int min = count();
        int max = min;
        if (accept(",")) {
            max = nextIs("}") ? UNBOUNDED : count();
        }
        if (!accept("}") || max < min) {
            throw malformed("a count must look like {3}, {3,} or {3,5}");
        }
        return new Regex.Repeat(body, min, max);
    }

    private int count() {
        int start = at;
        while (nextIs("0123456789")) {
            at++;
        }
        if (at == start || at - start > 9) {
            throw malformed("a count in braces must have 1 to 9 digits");
        }
        return Integer.parseInt(pattern, start, at, 10);
    }

    private Regex atom(int depth) {
        char c = take();
        return switch (c) {
            case '(' -> group(depth + 1);
            case '[' -> bracket();
            case '.' -> oneOf(new BitSet(), true);
            case '^', '$' -> new Regex.Anchor(c == '^');
            case '*', '+', '?', '{' -> throw malformed("\"" + c + "\" follows nothing that it could repeat");
            case '\\' -> {
                char escaped = take();
                if (escaped < 128 && Character.isLetterOrDigit(escaped)) {
                    throw malformed("POSIX has no \\" + escaped + "; list the characters in brackets, as in [0-9]");
                }
                yield new Regex.OneOf(String.valueOf(escaped));
            }
            default -> new Regex.OneOf(String.valueOf(c));
        };
    }

    private Regex group(int depth) {
        if (depth > MAX_NESTING) {
            throw malformed("at most " + MAX_NESTING + " groups may be nested");
        }
        Regex regex = choice(depth);
        if (!accept(")")) {
            throw malformed("a \"(\" has no \")\"");
        }
        return regex;
    }

    /** In brackets, a backslash is an ordinary character, and so is a "]" that comes first. */
    private Regex bracket() {
        boolean negated = accept("^");
        BitSet members = new BitSet();
        do {
            String ranges = accept("[:") ? namedClass() : range();
            for (int i = 0; i < ranges.length(); i += 2) {
                members.set(ranges.charAt(i), ranges.charAt(i + 1) + 1);
            }
        } while (!accept("]"));
        return oneOf(members, negated);
    }

    private String range() {
        char first = take();
        char last = !pattern.startsWith("-]", at) && accept("-") ? take() : first;
        if (last < first) {
            throw malformed("a range in brackets ends before it starts");
        }
        return String.valueOf(first) + last;
    }

    private String namedClass() {
        for (Map.Entry<String, String> named : CLASSES.entrySet()) {
            if (accept(named.getKey() + ":]")) {
                return named.getValue();
            }
        }
        throw malformed("\"[:\" must start a class such as [:digit:]");
    }

    private static Regex oneOf(BitSet members, boolean negated) {
        StringBuilder characters = new StringBuilder();
        for (char c = 0; c < BYTES; c++) {
            if (members.get(c) != negated) {
                characters.append(c);
            }
        }
        return new Regex.OneOf(characters.toString());
    }

    private boolean nextIs(String characters) {
        return at < pattern.length() && characters.indexOf(pattern.charAt(at)) >= 0;
    }

    private boolean accept(String text) {
        boolean found = pattern.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private char take() {
        if (at == pattern.length()) {
            throw malformed("it ends too early");
        }
        return pattern.charAt(at++);
    }

    private GrammarException malformed(String problem) {
        return new GrammarException("the regular expression is malformed at character " + at + ": " + problem);
    }
}
