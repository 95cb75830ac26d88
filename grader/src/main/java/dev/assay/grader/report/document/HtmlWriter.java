package dev.assay.grader.report.document;

import static dev.assay.grader.report.console.Table.Trait.NOT_ON_PHONE;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.chart.Chart;
import dev.assay.grader.report.chart.ChartWriter;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.Tone;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a document as elements of the page, which need no script. An element's id is its address, so links work without
 * the script too. A failure to write is thrown as an {@link UncheckedIOException}.
 */
public final class HtmlWriter implements Document {
    private static final int VISIBLE_ENTRIES = 5;
    private static final int MAX_ENTRY_TEXT = 300;

    @FunctionalInterface
    private interface Elements {
        void write() throws IOException;
    }

    private final XmlWriter html;

    /** Names the tables for a screen reader: the title of the section or folded part that is being written. */
    private String label = "";

    public HtmlWriter(XmlWriter html) {
        this.html = html;
    }

    @Override
    public @Nullable Screen screen() {
        return null;
    }

    @Override
    public int allowed(Limit limit) {
        return limit.page();
    }

    @Override
    public void section(String id, String title, String explanation, Runnable content) {
        label = title;
        write(() -> {
            html.open("section", "id", id, "data-label", title).leaf("h2", title);
            if (!explanation.isEmpty()) {
                html.leaf("p", explanation, "class", "quiet");
            }
            html.line();
            content.run();
            html.close();
        });
    }

    @Override
    public void folded(Line summary, boolean open, Runnable content) {
        String outer = label;
        label = summary.text();
        write(() -> {
            html.open("details", "class", "folded", "open", open ? "" : null);
            element("summary", summary);
            content.run();
            html.close();
        });
        label = outer;
    }

    @Override
    public void failure(String address, Line title, Verdict verdict, String reason, Runnable content) {
        write(() -> {
            html.open("div", "class", "card proof", "id", address.substring(1)).open("h3");
            html.leaf("span", verdict.name(), "class", "tag " + verdict.name()).text(" ");
            element("span", title);
            html.text(" ")
                    .leaf("span", Text.visible(reason), "class", "quiet")
                    .close()
                    .line();
            content.run();
            html.close();
        });
    }

    @Override
    public void summary(Line title, Tone tone, List<Entry> entries, int leftOut, List<String> notes) {
        write(() -> {
            html.open("div", "class", "card group " + tone.label()).open("h2");
            for (Line.Span span : title.spans()) {
                if (span.style() == Style.DIM) {
                    html.leaf("span", span.text(), "class", "count");
                } else {
                    html.text(span.text());
                }
            }
            html.close();
            int visible = entries.size() <= VISIBLE_ENTRIES + 1 ? entries.size() : VISIBLE_ENTRIES;
            entries(entries.subList(0, visible));
            if (entries.size() > visible) {
                html.open("details").leaf("summary", Numbers.number(entries.size() + leftOut - visible) + " more");
                entries(entries.subList(visible, entries.size()));
                if (leftOut > 0) {
                    text(Line.of("The sections below, or --json, have the other " + Numbers.number(leftOut) + "."));
                }
                html.close();
            }
            notes.forEach(note -> text(Line.of(note)));
            html.close();
        });
    }

    private void entries(List<Entry> entries) throws IOException {
        html.open("ul").line();
        for (Entry entry : entries) {
            boolean verdict =
                    Arrays.stream(Verdict.values()).anyMatch(one -> one.name().equals(entry.tag()));
            html.open("li").open("a", "href", entry.address());
            html.leaf(
                    "span",
                    brief(entry.tag()),
                    "class",
                    verdict ? "tag " + entry.tag() : "tag",
                    "title",
                    entry.fullTag());
            html.text(" ")
                    .open("span", "class", "what")
                    .leaf("b", brief(entry.subject()))
                    .text(" ");
            html.leaf("span", brief(entry.text()), "class", "quiet").close();
            html.close().close().line();
        }
        html.close();
    }

    private static String brief(String text) {
        return Text.visible(Text.shorten(text, MAX_ENTRY_TEXT));
    }

    @Override
    public void heading(Line title) {
        write(() -> element("h3", title));
    }

    @Override
    public void text(Line text) {
        write(() -> element("p", text));
    }

    @Override
    public void part(String address, Line title, Runnable content) {
        String outer = label;
        label = title.text();
        write(() -> {
            html.open("div", "class", "card part", "id", address.substring(1));
            element("h3", title);
            content.run();
            html.close();
        });
        label = outer;
    }

    @Override
    public void charts(Supplier<List<Chart>> charts) {
        charts.get().forEach(chart -> write(() -> ChartWriter.writeFigure(chart, html)));
    }

    @Override
    public void note(Line text) {
        text(text);
    }

    @Override
    public void table(Table whole, int leftOut) {
        Table table = whole.forFile();
        write(() -> {
            html.open("div", "class", "card").open("div", "class", "scroll");
            html.open("table", "class", "written", "aria-label", label)
                    .open("thead")
                    .open("tr");
            for (Column column : table.columns()) {
                element("th", column.title(), "scope", "col", "class", classes(column));
            }
            html.close().close().open("tbody").line();
            for (Table.Row row : table.rows()) {
                row(row, table.columns());
            }
            html.close().close().close().close();
        });
        leftOut(leftOut, "more");
    }

    private void row(Table.Row row, List<Column> columns) throws IOException {
        String address = row.address();
        html.open("tr", "class", "item", "id", address == null ? null : address.substring(1));
        int last = row.cells().size() - 1;
        for (int i = 0; i <= last; i++) {
            if (i == last && last < columns.size() - 1) {
                html.open("td", "colspan", Integer.toString(columns.size() - last));
            } else {
                html.open("td", "class", classes(columns.get(i)));
            }
            if (i == 0 && address != null) {
                html.open("a", "href", address);
                spans(row.cells().get(i));
                html.close();
            } else {
                spans(row.cells().get(i));
            }
            if (i == 0 && row.phoneNote() != null) {
                html.text(" ").leaf("small", Text.visible(row.phoneNote()), "class", "quiet phone-note");
            }
            for (Line note : i == last ? row.notes() : List.<Line>of()) {
                element("small", note);
            }
            html.close();
        }
        html.close().line();
    }

    private static String classes(Column column) {
        return (column.right() ? "number" : column.maxWidth() > 0 ? "text" : "short")
                + (column.is(NOT_ON_PHONE) ? " wide" : "");
    }

    @Override
    public void leftOut(int count, String what) {
        if (count > 0) {
            text(Line.of(Style.DIM, "…and " + Numbers.number(count) + " " + what + ", which --json lists."));
        }
    }

    @Override
    public void quotes(String summary, List<Quote> quotes) {
        write(() -> {
            html.open("div", "class", "panes");
            for (Quote quote : quotes) {
                String content = quote.content();
                html.open("div", "class", "pane").leaf("h4", Text.visible(quote.label()));
                // A browser drops the first line feed of a pre element.
                html.leaf(
                        "pre",
                        content.isEmpty() ? "(nothing)" : "\n" + Quotes.excerpt(content),
                        "class",
                        content.isEmpty() ? "quiet" : null);
                if (Quotes.isShortened(content)) {
                    html.leaf("small", Quotes.SHORTENED, "class", "quiet");
                }
                html.close().line();
            }
            html.close();
        });
    }

    @Override
    public void diff(String lines) {
        write(() -> {
            html.open("pre", "class", "diff");
            for (String line : lines.lines().toList()) {
                html.leaf(line.startsWith("-") ? "del" : "ins", line + "\n");
            }
            html.close();
        });
    }

    @Override
    public void command(String label, String command) {
        write(() -> html.open("div", "class", "pane")
                .leaf("h4", label)
                .leaf("pre", Text.visible(command), "class", "command")
                .close());
    }

    private void element(String name, Line content, String... attributes) throws IOException {
        html.open(name, attributes);
        spans(content);
        html.close();
    }

    private void spans(Line line) throws IOException {
        for (Line.Span span : line.spans()) {
            String classes = switch (span.style()) {
                case PLAIN, BOLD, CYAN -> null;
                case DIM -> "quiet";
                case RED, MAGENTA -> "status bad";
                case YELLOW -> "status doubtful";
                case GREEN -> "status good";
            };
            String name = span.code() ? "code" : span.style() == Style.BOLD ? "b" : "span";
            if (classes == null && name.equals("span")) {
                html.text(span.text());
            } else {
                html.leaf(name, span.text(), "class", classes);
            }
        }
    }

    private void write(Elements elements) {
        try {
            elements.write();
            html.line();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
