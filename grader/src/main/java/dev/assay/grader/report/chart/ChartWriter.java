package dev.assay.grader.report.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.report.chart.Canvas.Anchor;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;

/** Puts a chart's legend and panels together: as a figure of the page, or as a file. */
public final class ChartWriter {
    private static final int WIDE = 780;
    private static final int NARROW = 350;
    private static final int MARGIN = 20;
    private static final int TEXT_LINE = 18;
    private static final int PANEL_TITLE = 22;

    private final Chart chart;
    private final XmlWriter xml;
    private final Canvas canvas;

    private ChartWriter(Chart chart, XmlWriter xml) {
        this.chart = chart;
        this.xml = xml;
        this.canvas = new Canvas(xml);
    }

    /** A lone panel is drawn at two widths, of which the page's style shows one. Small multiples wrap. */
    public static void writeFigure(Chart chart, XmlWriter html) throws IOException {
        new ChartWriter(chart, html).figure();
    }

    /**
     * A file that needs no other, has its own background, and follows the viewer's theme.
     *
     * @param notes lines for below the chart, such as the method
     */
    public static void writeFile(Chart chart, String title, List<String> notes, OutputStream out) throws IOException {
        XmlWriter xml = new XmlWriter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)));
        new ChartWriter(chart, xml).file(title, notes);
        xml.line().flush();
    }

    private void figure() throws IOException {
        xml.open("figure", "class", "chart").leaf("figcaption", Text.visible(chart.caption()), "class", "quiet");
        if (!chart.legend().isEmpty()) {
            xml.open("ul", "class", "legend-line");
            for (int i = 0; i < chart.legend().size(); i++) {
                xml.open("li").open("svg", "width", "12", "height", "12", "aria-hidden", "true");
                canvas.marker(6, 6, i, Ink.ofSeries(i), true, "");
                xml.close().text(Text.visible(chart.legend().get(i))).close();
            }
            xml.close();
        }
        boolean alone = chart.panels().size() == 1;
        xml.open("div", "class", alone ? "panel" : "panels").line();
        for (Chart.Panel panel : chart.panels()) {
            for (int width : alone ? List.of(WIDE, NARROW) : List.of(NARROW)) {
                String label =
                        chart.title() + (panel.title().isEmpty() ? "" : ", " + panel.title()) + ". " + chart.caption();
                xml.open(
                        "svg",
                        "viewBox",
                        "0 0 " + width + " " + height(panel, width),
                        "role",
                        "img",
                        "aria-label",
                        label,
                        "font-size",
                        "12",
                        "class",
                        !alone ? null : width == WIDE ? "wide" : "narrow");
                panel(panel, 0, 0, width);
                xml.close().line();
            }
        }
        xml.close().close();
    }

    private void file(String title, List<String> notes) throws IOException {
        int count = chart.panels().size();
        int columns = count == 1 ? 1 : count <= 6 ? 2 : 3;
        int each = count == 1 ? WIDE : (WIDE - MARGIN) / 2;
        int inner = columns * (each + MARGIN) - MARGIN;
        int tall = chart.panels().stream()
                        .mapToInt(panel -> height(panel, each))
                        .max()
                        .orElse(0)
                + 8;
        List<String> caption = wrap(List.of(chart.caption()), inner);
        List<String> footer = wrap(notes, inner);
        List<double[]> keys = legendPlaces(inner);
        int legendTop = MARGIN + 24 + TEXT_LINE * caption.size();
        int panelsTop = legendTop + 6 + (keys.isEmpty() ? 0 : (int) keys.get(keys.size() - 1)[1] + TEXT_LINE + 6);
        int footerTop = panelsTop + tall * ((count + columns - 1) / columns);
        int width = inner + 2 * MARGIN;
        int height = footerTop + TEXT_LINE * footer.size() + 12;
        xml.open(
                "svg",
                "xmlns",
                "http://www.w3.org/2000/svg",
                "width",
                Integer.toString(width),
                "height",
                Integer.toString(height),
                "viewBox",
                "0 0 " + width + " " + height,
                "role",
                "img",
                "font-size",
                "12",
                "font-family",
                "system-ui, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif");
        xml.leaf("title", Text.visible(title))
                .line()
                .leaf("style", Ink.fileStyle())
                .line();
        canvas.box(0, 0, width, height, Ink.PAPER, 1, "");
        canvas.heading(MARGIN, MARGIN + 12, Canvas.fit(title, inner * 0.72), 16);
        lines(caption, MARGIN + 34);
        for (int i = 0; i < keys.size(); i++) {
            double x = MARGIN + keys.get(i)[0];
            double y = legendTop + keys.get(i)[1] + 10;
            canvas.marker(x + 5, y, i, Ink.ofSeries(i), true, "");
            canvas.text(x + 15, y + 4, Canvas.fit(chart.legend().get(i), inner - 15), Ink.TEXT, Anchor.START);
        }
        for (int i = 0; i < count; i++) {
            xml.line();
            panel(chart.panels().get(i), MARGIN + i % columns * (each + MARGIN), panelsTop + i / columns * tall, each);
        }
        lines(footer, footerTop + 12);
        xml.line().close();
    }

    private List<double[]> legendPlaces(int width) {
        List<double[]> places = new ArrayList<>();
        double x = 0;
        double y = 0;
        for (String name : chart.legend()) {
            if (x > 0 && x + Canvas.width(name) + 15 > width) {
                x = 0;
                y += TEXT_LINE;
            }
            places.add(new double[] {x, y});
            x += Canvas.width(name) + 28;
        }
        return places;
    }

    /** Prose is narrower than the names for which {@link Canvas#CHARACTER} allows. */
    private static List<String> wrap(List<String> texts, int width) {
        return texts.stream()
                .flatMap(text -> Line.of(text).wrapped((int) (1.08 * width / Canvas.CHARACTER)).stream())
                .map(Line::text)
                .toList();
    }

    private void lines(List<String> lines, int top) {
        for (int i = 0; i < lines.size(); i++) {
            canvas.text(MARGIN, top + TEXT_LINE * i, lines.get(i), Ink.QUIET, Anchor.START);
        }
    }

    private static int height(Chart.Panel panel, int width) {
        return panel.height(width) + (panel.title().isEmpty() ? 0 : PANEL_TITLE);
    }

    private void panel(Chart.Panel panel, int x, int y, int width) throws IOException {
        int top = y + height(panel, width) - panel.height(width);
        if (top > y) {
            canvas.heading(x, y + 14, Canvas.fit(panel.title(), width), 12);
        }
        xml.open("g", "transform", "translate(" + x + " " + top + ")");
        panel.draw(canvas, width);
        xml.close();
    }
}
