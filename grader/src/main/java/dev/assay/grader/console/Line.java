package dev.assay.grader.console;

import dev.assay.grader.support.Text;

/** Pieces of text in different styles. Every piece is escaped as it is added, so users' text cannot control a terminal. */
public final class Line {
    private final StringBuilder plain = new StringBuilder();
    private final StringBuilder styled = new StringBuilder();

    public static Line of(String text) {
        return new Line().add(text);
    }

    public static Line of(Style style, String text) {
        return new Line().add(style, text);
    }

    public Line add(String text) {
        return add(Style.PLAIN, text);
    }

    public Line add(Style style, String text) {
        String visible = Text.visible(text);
        plain.append(visible);
        styled.append(style.apply(visible));
        return this;
    }

    public Line add(Line other) {
        plain.append(other.plain);
        styled.append(other.styled);
        return this;
    }

    /** How many columns it takes in a terminal. */
    public int width() {
        int width = 0;
        for (int i = 0; i < plain.length(); i += Character.charCount(plain.codePointAt(i))) {
            width += width(plain.codePointAt(i));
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
        return (colour ? styled : plain).toString();
    }
}
