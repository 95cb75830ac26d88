package dev.assay.grader.report.chart;

import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the shapes of SVG. A failure to write is thrown as an {@link UncheckedIOException}. */
public final class Canvas {
    /** The mean width of a character, on the generous side, since the reader's font is not known. */
    static final double CHARACTER = 6.9;

    /** Series differ in shape as well as in colour. */
    private static final List<String> SHAPES = List.of(
            "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
            "m-3-3h6v6h-6z",
            "m0-4l4 7h-8z",
            "m0-4.4l4.4 4.4l-4.4 4.4l-4.4-4.4z",
            "m0 4l4-7h-8z",
            "m-1.2-4h2.4v2.8h2.8v2.4h-2.8v2.8h-2.4v-2.8h-2.8v-2.4h2.8z",
            "m-3.5-4l7.5 4l-7.5 4z",
            "m3.5-4l-7.5 4l7.5 4z");

    private static final String INK = "currentColor";

    /** Which part of a text stands at its position. */
    enum Anchor {
        START,
        MIDDLE,
        END
    }

    private final XmlWriter xml;

    Canvas(XmlWriter xml) {
        this.xml = xml;
    }

    static double width(String text) {
        return CHARACTER * Line.of(text).width();
    }

    /** The text without as much of its middle as it must lose, since names tend to differ at their ends. */
    static String fit(String text, double width) {
        int[] chars = text.codePoints().toArray();
        int max = Math.max(3, (int) (chars.length * width / width(text)));
        if (width(text) <= width || chars.length <= max) {
            return text;
        }
        int tail = max - max / 3 - 1;
        return new String(chars, 0, max / 3) + "…" + new String(chars, chars.length - tail, tail);
    }

    void text(double x, double y, String text, Ink ink, Anchor anchor) {
        String side = anchor == Anchor.START ? null : anchor.name().toLowerCase(Locale.ROOT);
        element("text", text, ink, "x", number(x), "y", number(y), "fill", INK, "text-anchor", side);
    }

    void heading(double x, double y, String text, int size) {
        element(
                "text",
                text,
                Ink.TEXT,
                "x",
                number(x),
                "y",
                number(y),
                "fill",
                INK,
                "font-weight",
                "600",
                "font-size",
                number(size));
    }

    void line(double x1, double y1, double x2, double y2, Ink ink, double thickness) {
        path(List.of(new double[] {x1, y1}, new double[] {x2, y2}), ink, thickness, false);
    }

    void path(List<double[]> points, Ink ink, double thickness, boolean dashed) {
        String steps = points.stream()
                .map(point -> number(point[0]) + " " + number(point[1]))
                .collect(Collectors.joining("L", "M", ""));
        element(
                "path",
                "",
                ink,
                "d",
                steps,
                "fill",
                "none",
                "stroke",
                INK,
                "stroke-width",
                number(thickness),
                "stroke-dasharray",
                dashed ? "3 4" : null);
    }

    void box(double x, double y, double width, double height, Ink ink, double opacity, String tip) {
        element(
                "rect",
                tip,
                ink,
                "x",
                number(x),
                "y",
                number(y),
                "width",
                number(Math.max(1, width)),
                "height",
                number(height),
                "rx",
                "2",
                "fill",
                INK,
                "fill-opacity",
                Double.toString(opacity));
    }

    void marker(double x, double y, int shape, Ink ink, boolean solid, String tip) {
        element(
                "path",
                tip,
                ink,
                "d",
                "M" + number(x) + " " + number(y) + SHAPES.get(shape % SHAPES.size()),
                "fill",
                INK,
                "fill-opacity",
                solid ? null : "0.1",
                "stroke",
                INK);
    }

    /** The content of anything but a text is its tip. */
    private void element(String name, String content, Ink ink, @Nullable String... attributes) {
        List<@Nullable String> all = new ArrayList<>(Arrays.asList(attributes));
        all.addAll(List.of("class", ink.className()));
        try {
            xml.open(name, all.toArray(new String[0]));
            if (name.equals("text")) {
                xml.text(Text.visible(content));
            } else if (!content.isEmpty()) {
                xml.leaf("title", Text.visible(content));
            }
            xml.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String number(double value) {
        long tenths = Math.round(10 * value);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }
}
