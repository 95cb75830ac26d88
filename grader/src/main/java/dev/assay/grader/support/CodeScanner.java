package dev.assay.grader.support;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Splits a source into its code and its string literals, in one pass. It accepts any text, valid or not. */
public final class CodeScanner {
    /** The longest escape in a character literal, with its quotes. A longer one is a Rust lifetime or a separator. */
    private static final int LONGEST_CHARACTER = 12;

    private final String text;
    private final Style style;
    private final StringBuilder code = new StringBuilder();
    private final List<String> literals = new ArrayList<>();

    /** How a language writes comments and strings. */
    public enum Style {
        /** C, Java, Rust and their like. */
        SLASHES,
        /** As {@link #SLASHES}, with strings also in single quotes and backticks. */
        JAVASCRIPT,
        /** Python and the shells. */
        HASH;

        public static Style of(String languageId) {
            return switch (languageId) {
                case "c", "cpp", "java", "rust", "go", "kotlin", "csharp" -> SLASHES;
                case "javascript" -> JAVASCRIPT;
                default -> HASH;
            };
        }
    }

    /** @param code without comments, and with each literal replaced by {@code ""} */
    public record Scanned(String code, List<String> literals) {}

    private CodeScanner(String text, Style style) {
        this.text = text;
        this.style = style;
    }

    public static Scanned scan(String text, Style style) {
        CodeScanner scanner = new CodeScanner(text, style);
        int at = 0;
        while (at < text.length()) {
            at = scanner.step(at);
        }
        return new Scanned(scanner.code.toString(), scanner.literals);
    }

    /** The position of the first character that is neither white space nor in a comment. */
    public static int codeStart(String text, Style style) {
        CodeScanner scanner = new CodeScanner(text, style);
        int at = 0;
        while (at < text.length()) {
            int next = " \t\r\n".indexOf(text.charAt(at)) >= 0 ? at + 1 : scanner.afterComment(at);
            if (next == at) {
                break;
            }
            at = next;
        }
        return at;
    }

    /** The position after the comment that starts at {@code at}; {@code at} itself if none does. */
    private int afterComment(int at) {
        char c = text.charAt(at);
        if (style != Style.HASH && c == '/' && text.startsWith("/*", at)) {
            int end = text.indexOf("*/", at + 2);
            return end < 0 ? text.length() : end + 2;
        }
        if (style == Style.HASH ? c == '#' : c == '/' && text.startsWith("//", at)) {
            int end = text.indexOf('\n', at);
            return end < 0 ? text.length() : end;
        }
        return at;
    }

    /** Returns the position after the comment, literal or character that starts at {@code at}. */
    private int step(int at) {
        char c = text.charAt(at);
        int afterComment = afterComment(at);
        if (afterComment > at) {
            code.append(' ');
            return afterComment;
        }
        if (c == '\'' && style == Style.SLASHES) {
            return character(at);
        }
        if (c == '"' || c == '\'' || (c == '`' && style == Style.JAVASCRIPT)) {
            return literal(at);
        }
        code.append(c);
        return at + 1;
    }

    private int character(int at) {
        boolean escaped = text.startsWith("\\", at + 1);
        int last = Math.min(text.length() - 1, at + (escaped ? LONGEST_CHARACTER : 2));
        code.append(' ');
        for (int i = at + (escaped ? 3 : 2); i <= last; i++) {
            if (text.charAt(i) == '\'') {
                return i + 1;
            }
        }
        return at + 1;
    }

    /** A literal of one line that is never closed ends with its line. */
    private int literal(int at) {
        String single = text.substring(at, at + 1);
        String quote = text.startsWith(single.repeat(3), at) ? single.repeat(3) : single;
        boolean oneLine = quote.length() == 1 && !quote.equals("`");
        int from = at + quote.length();
        int end = from;
        while (end < text.length() && !text.startsWith(quote, end) && !(oneLine && text.charAt(end) == '\n')) {
            end = Math.min(text.length(), end + (text.charAt(end) == '\\' ? 2 : 1));
        }
        literals.add(text.substring(from, end));
        code.append("\"\"");
        return text.startsWith(quote, end) ? end + quote.length() : end;
    }

    public static boolean isWordPart(char c) {
        return c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }

    /** The words of some code and its other characters, one by one, without white space. */
    public static List<String> tokens(String code) {
        List<String> tokens = new ArrayList<>();
        int at = 0;
        while (at < code.length()) {
            int end = at + 1;
            while (isWordPart(code.charAt(at)) && end < code.length() && isWordPart(code.charAt(end))) {
                end++;
            }
            if (!Character.isWhitespace(code.charAt(at))) {
                tokens.add(code.substring(at, end));
            }
            at = end;
        }
        return tokens;
    }

    /**
     * A module that Python code imports.
     *
     * @param module its dotted name, which starts with a dot if it is relative
     * @param indented whether the statement is inside a block
     */
    public record Import(String module, boolean indented) {
        /** The first part of the name. */
        public String top() {
            return module.split("\\.", 2)[0];
        }
    }

    /** The imports in the {@link Scanned#code} of a Python source. */
    public static List<Import> pythonImports(String code) {
        List<Import> imports = new ArrayList<>();
        for (String line : code.replace('\r', '\n').split("\n")) {
            for (String statement : line.replace('\t', ' ').split(";")) {
                String[] words = statement.strip().split(" ", 2);
                if (words.length == 2 && (words[0].equals("import") || words[0].equals("from"))) {
                    for (String clause : words[0].equals("import") ? words[1].split(",") : new String[] {words[1]}) {
                        imports.add(
                                new Import(clause.strip().split(" ", 2)[0], Character.isWhitespace(line.charAt(0))));
                    }
                }
            }
        }
        return imports;
    }

    /** The names of the C functions whose bodies stand outside all braces. */
    public static Set<String> definedFunctions(List<String> tokens) {
        Set<String> names = new HashSet<>();
        int braces = 0;
        int parentheses = 0;
        String name = "";
        for (int i = 1; i < tokens.size(); i++) {
            switch (tokens.get(i)) {
                case "(" -> name = parentheses++ == 0 ? tokens.get(i - 1) : name;
                case ")" -> parentheses = Math.max(0, parentheses - 1);
                case "}" -> braces = Math.max(0, braces - 1);
                case "{" -> {
                    if (braces++ == 0 && tokens.get(i - 1).equals(")")) {
                        names.add(name);
                    }
                }
                default -> {}
            }
        }
        return names;
    }
}
