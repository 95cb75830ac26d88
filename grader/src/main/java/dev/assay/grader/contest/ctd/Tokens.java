package dev.assay.grader.contest.ctd;

import dev.assay.grader.support.Text;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of a grammar, and the parsers' position among them. */
final class Tokens {
    private static final int MAX_NESTING = 100;
    private static final Pattern TOKEN = Pattern.compile("(?<NUMBER>[0-9]+(?:\\.[0-9]*)?(?:[eE][+-]?[0-9]+)?)"
            + "|(?<KEYWORD>[A-Z]+)|(?<NAME>[a-z][a-z0-9]*)|[<>=!]=|&&|\\|\\||[-+*/%^<>=!,()\\[\\]]");

    enum Kind {
        NUMBER,
        KEYWORD,
        NAME,
        STRING,
        SYMBOL,
        END_OF_FILE
    }

    /** The {@code text} of a string is its value. */
    record Token(Kind kind, String text, int line, int column, int start, int end) {
        boolean is(String word) {
            return kind != Kind.STRING && text.equals(word);
        }

        String place() {
            return "line " + line + ", column " + column;
        }
    }

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int next;
    private int nesting;

    Tokens(String source) {
        this.source = source;
        Matcher matcher = TOKEN.matcher(source);
        int line = 1;
        int lineStart = 0;
        int at = 0;
        while (at < source.length()) {
            char c = source.charAt(at);
            int end = at + 1;
            int column = at - lineStart + 1;
            try {
                if (c == '#') {
                    while (end < source.length() && "\r\n".indexOf(source.charAt(end)) < 0) {
                        end++;
                    }
                } else if (c == '"') {
                    StringBuilder value = new StringBuilder();
                    end = readString(at + 1, value);
                    tokens.add(new Token(Kind.STRING, value.toString(), line, column, at, end));
                } else if (matcher.region(at, source.length()).lookingAt()) {
                    end = matcher.end();
                    tokens.add(new Token(kind(matcher), matcher.group(), line, column, at, end));
                } else if (" \t\r\n".indexOf(c) < 0) {
                    throw new GrammarException("the character " + new Value.Str(String.valueOf(c)).show()
                            + " may stand only in a string or a comment");
                }
            } catch (GrammarException e) {
                throw e.at("line " + line + ", column " + column);
            }
            for (; at < end; at++) {
                if (source.charAt(at) == '\n' || (source.charAt(at) == '\r' && !source.startsWith("\n", at + 1))) {
                    line++;
                    lineStart = at + 1;
                }
            }
        }
        tokens.add(new Token(Kind.END_OF_FILE, "", line, at - lineStart + 1, at, at));
    }

    private static Kind kind(Matcher matcher) {
        return List.of(Kind.NUMBER, Kind.KEYWORD, Kind.NAME).stream()
                .filter(kind -> matcher.start(kind.name()) >= 0)
                .findFirst()
                .orElse(Kind.SYMBOL);
    }

    /** Returns the position after the closing quotation mark. */
    private int readString(int from, StringBuilder value) {
        int at = from;
        while (at < source.length() && source.charAt(at) != '"') {
            char c = source.charAt(at++);
            if (c == '\\' && at < source.length()) {
                at = readEscape(at, value);
            } else {
                value.append(c);
            }
        }
        if (at == source.length()) {
            throw new GrammarException("this string has no closing quotation mark");
        }
        return at + 1;
    }

    private int readEscape(int from, StringBuilder value) {
        int end = from;
        while (end < Math.min(from + 3, source.length()) && source.charAt(end) >= '0' && source.charAt(end) <= '7') {
            end++;
        }
        if (end > from) {
            int code = Integer.parseInt(source, from, end, 8);
            if (code > 0xFF) {
                throw new GrammarException("an octal escape may be at most \\377");
            }
            value.append((char) code);
            return end;
        }
        int known = "ntrb\"\\".indexOf(source.charAt(from));
        if (known >= 0) {
            value.append("\n\t\r\b\"\\".charAt(known));
        } else if (source.charAt(from) != '\n') {
            value.append('\\').append(source.charAt(from));
        }
        return from + 1;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    Token take() {
        Token token = peek();
        next++;
        return token;
    }

    /** Takes the next token if it is this keyword or symbol. */
    boolean accept(String word) {
        boolean found = peek().is(word);
        next += found ? 1 : 0;
        return found;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw expected('"' + word + '"');
        }
    }

    String name() {
        if (peek().kind() != Kind.NAME) {
            throw expected("a variable's name in lower case");
        }
        return take().text();
    }

    /** One or more items with commas between them. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return List.copyOf(items);
    }

    <T> T inParentheses(Supplier<T> content) {
        expect("(");
        T result = nested(content);
        expect(")");
        return result;
    }

    /** Every recursion of the parsers passes through here, which bounds the depth of the tree. */
    <T> T nested(Supplier<T> content) {
        if (++nesting > MAX_NESTING) {
            throw new GrammarException("at most " + MAX_NESTING + " levels may be nested").at(peek().place());
        }
        T result = content.get();
        nesting--;
        return result;
    }

    /** The rule from {@code first} to the last token taken. */
    GrammarCommand.Rule ruleFrom(Token first) {
        String bytes = source.substring(first.start(), Math.min(peek(-1).end(), first.start() + 400));
        String text = new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
        return new GrammarCommand.Rule(
                first.line(), first.column(), Text.visible(Text.shorten(text.replace('\n', ' '), 80)));
    }

    GrammarException expected(String what) {
        Token found = peek();
        String shown = found.kind() == Kind.END_OF_FILE ? "the end of the file" : new Value.Str(found.text()).show();
        return new GrammarException("expected " + what + ", but found " + shown).at(found.place());
    }
}
