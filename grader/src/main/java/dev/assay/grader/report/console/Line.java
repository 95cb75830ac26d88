package dev.assay.grader.report.console;

import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.List;

/**
 * Pieces of text in different styles, for the terminal and for every other format. Control characters are spelt out as a
 * piece is added, so users' text cannot control a terminal.
 */
public final class Line {
    /** @param code whether it is a name or a piece of a program, which Markdown and HTML set as code */
    public record Span(Style style, String text, boolean code) {}

    private final List<Span> spans = new ArrayList<>(2);

    public static Line of(String text) {
        return new Line().add(text);
    }

    public static Line of(Style style, String text) {
        return new Line().add(style, text);
    }

    public static Line code(String name) {
        return new Line().addCode(Style.PLAIN, name);
    }

    public static Line code(Style style, String name) {
        return new Line().addCode(style, name);
    }

    public Line add(String text) {
        return add(Style.PLAIN, text);
    }

    public Line add(Style style, String text) {
        return add(style, text, false);
    }

    public Line addCode(Style style, String name) {
        return add(style, name, true);
    }

    private Line add(Style style, String text, boolean code) {
        if (!text.isEmpty()) {
            spans.add(new Span(style, Text.visible(text), code));
        }
        return this;
    }

    public Line add(Line other) {
        spans.addAll(other.spans);
        return this;
    }

    public List<Span> spans() {
        return List.copyOf(spans);
    }

    /** Without its styles. */
    public String text() {
        return render(false);
    }

    /** Broken at spaces into lines of at most {@code columns}. A longer word gets a line of its own. */
    public List<Line> wrapped(int columns) {
        List<Line> lines = new ArrayList<>(List.of(new Line()));
        boolean mayBreak = false;
        for (Span span : spans) {
            for (String word : span.text().split("(?<= )")) {
                Line line = lines.get(lines.size() - 1);
                // One column is kept for punctuation that follows in another style.
                if (mayBreak && line.width() + of(word.stripTrailing()).width() >= columns) {
                    line = new Line();
                    lines.add(line);
                }
                line.spans.add(new Span(span.style(), word, span.code()));
                mayBreak = word.endsWith(" ");
            }
        }
        return lines;
    }

    public boolean isEmpty() {
        return spans.isEmpty();
    }

    /** A copy in which no piece has more than {@code max} characters. */
    Line shortened(int max) {
        Line line = new Line();
        for (Span span : spans) {
            line.spans.add(new Span(span.style(), Text.shorten(span.text(), max), span.code()));
        }
        return line;
    }

    /** How many columns it takes in a terminal. */
    public int width() {
        int width = 0;
        for (Span span : spans) {
            String text = span.text();
            for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
                width += width(text.codePointAt(i));
            }
        }
        return width;
    }

    private static int width(int c) {
        if (c < 0x300) {
            return 1;
        }
        boolean wide = (c >= 0x1100 && c <= 0x115F)
                || (c >= 0x2E80 && c <= 0xA4CF)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xFF01 && c <= 0xFF60)
                || (c >= 0x1F300 && c <= 0x3FFFD);
        return Character.getType(c) == Character.NON_SPACING_MARK ? 0 : wide ? 2 : 1;
    }

    String render(boolean colour) {
        StringBuilder text = new StringBuilder();
        for (Span span : spans) {
            text.append(colour ? span.style().apply(span.text()) : span.text());
        }
        return text.toString();
    }
}
