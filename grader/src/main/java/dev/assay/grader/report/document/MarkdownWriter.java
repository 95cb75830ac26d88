package dev.assay.grader.report.document;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.chart.Chart;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.Tone;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a document as GitHub-flavoured Markdown that fits a comment. What does not fit is left out, and it says so. */
public final class MarkdownWriter implements Document {
    /** A GitHub comment holds 65,536 characters. */
    private static final int MAX_CHARS = 58_000;

    /** The headings of sections, and the lines that say what is left out, may go on to here. */
    private static final int MAX_CHARS_WITH_NOTICES = 62_000;

    private static final int MAX_SPAN = 300;
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$]");
    private static final Pattern LINK = Pattern.compile("@|#(?=\\d)|:(?=//|[a-z_]+:)|www(?=\\.)");
    private static final Pattern BLOCK_MARK = Pattern.compile("^(\\d*)((?<!\\d)[#+-]|(?<=\\d)[.)](?= |$))");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final StringBuilder text = new StringBuilder();
    private final @Nullable String chartFolder;
    private boolean incomplete;

    /** @param chartFolder the start of a link to a chart's file; null if there are no such files */
    public MarkdownWriter(@Nullable String chartFolder) {
        this.chartFolder = chartFolder;
    }

    @Override
    public void charts(Supplier<List<Chart>> charts) {
        if (chartFolder != null) {
            for (Chart chart : charts.get()) {
                block("![" + prose(Text.visible(chart.title())) + "](" + chartFolder + Address.encoded(chart.id())
                        + ".svg)");
            }
        }
    }

    /** The first line. */
    public void title(String title) {
        notice("## " + prose(Text.visible(title)));
    }

    @Override
    public @Nullable Screen screen() {
        return null;
    }

    @Override
    public int allowed(Limit limit) {
        return limit.markdown();
    }

    @Override
    public void section(String id, String title, String explanation, Runnable content) {
        notice("### " + inline(Line.of(title), false));
        if (!explanation.isEmpty()) {
            text(Line.of(explanation));
        }
        content.run();
    }

    @Override
    public void folded(Line summary, boolean open, Runnable content) {
        if (block(details(summary, open))) {
            content.run();
            text.append("</details>\n\n");
        }
    }

    @Override
    public void failure(String address, Line title, Verdict verdict, String reason, Runnable content) {
        if (block("#### " + inline(title, false) + "\n\n**" + verdict + "**: " + inline(Line.of(reason), false))) {
            content.run();
        }
    }

    @Override
    public void summary(Line title, Tone tone, List<Entry> entries, int leftOut, List<String> notes) {
        notice("### " + inline(title, false));
        for (Entry entry : entries) {
            note(Line.code(entry.tag()).add(" ").add(entry.subject()).add(" ").add(tone.style(), entry.text()));
        }
        leftOut(leftOut, "more");
        notes.forEach(note -> note(Line.of(note)));
    }

    @Override
    public void heading(Line title) {
        block("#### " + inline(title, false));
    }

    @Override
    public void text(Line line) {
        block(unmarked(line));
    }

    @Override
    public void note(Line line) {
        block("- " + unmarked(line));
    }

    /** The first character of a paragraph could make it a heading, a list or a rule. */
    private static String unmarked(Line line) {
        return BLOCK_MARK.matcher(inline(line, true)).replaceFirst("$1\\\\$2");
    }

    @Override
    public void table(Table whole, int leftOut) {
        Table table = whole.forFile();
        List<Column> columns = table.columns();
        String head = row(columns.stream()
                        .map(column -> inline(column.title(), false))
                        .toList())
                + row(columns.stream()
                        .map(column -> column.right() ? "--:" : "---")
                        .toList());
        int shown = 0;
        for (Table.Row row : table.rows()) {
            String line = (shown == 0 ? head : "") + row(cells(row, columns.size()));
            if (text.length() + line.length() > MAX_CHARS) {
                break;
            }
            text.append(line);
            shown++;
        }
        text.append(shown == 0 ? "" : "\n");
        leftOut(leftOut + table.rows().size() - shown, "more");
    }

    private static List<String> cells(Table.Row row, int columns) {
        List<String> cells = new ArrayList<>();
        row.cells().forEach(cell -> cells.add(inline(cell, true)));
        int last = cells.size() - 1;
        row.notes().forEach(note -> cells.set(last, cells.get(last) + "<br>" + inline(note, true)));
        while (cells.size() < columns) {
            cells.add("");
        }
        return cells;
    }

    private static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    @Override
    public void leftOut(int count, String what) {
        if (count > 0) {
            notice("…and " + Numbers.number(count) + " " + what + ", which `--html` and `--json` list.");
        }
    }

    @Override
    public void quotes(String summary, List<Quote> quotes) {
        foldedCode(Line.of(summary), Quotes.plain(quotes));
    }

    /** Lines of plain text, behind their summary. */
    public void foldedCode(Line summary, String lines) {
        block(details(summary, false) + "\n\n" + fenced("text", lines) + "\n\n</details>");
    }

    @Override
    public void diff(String lines) {
        block(fenced("diff", lines));
    }

    @Override
    public void command(String label, String command) {
        block(inline(Line.of(label), false) + ":\n\n" + fenced("sh", Text.visible(command)));
    }

    /** The fence is one that the lines cannot close. */
    private static String fenced(String language, String lines) {
        int longest = BACKTICKS
                .matcher(lines)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
        String fence = "`".repeat(Math.max(3, longest + 1));
        return fence + language + "\n" + lines.stripTrailing() + "\n" + fence;
    }

    /** Markdown is not read inside a summary element, but HTML is. */
    private static String details(Line summary, boolean open) {
        StringBuilder html = new StringBuilder(open ? "<details open><summary>" : "<details><summary>");
        for (Line.Span span : summary.spans()) {
            String shown = escapeHtml(Text.shorten(span.text(), MAX_SPAN));
            html.append(span.code() ? "<code>" + shown + "</code>" : unlinked(shown));
        }
        return html + "</summary>";
    }

    /** Markdown has no colours, so with {@code emphasis} what is coloured is bold. */
    private static String inline(Line line, boolean emphasis) {
        StringBuilder markdown = new StringBuilder();
        for (Line.Span span : line.spans()) {
            String shown = Text.shorten(span.text(), MAX_SPAN);
            boolean bold = emphasis && span.style() != Style.PLAIN && span.style() != Style.DIM && !shown.isBlank();
            if (span.code()) {
                markdown.append(code(shown));
            } else if (bold) {
                markdown.append(shown.startsWith(" ") ? " **" : "**")
                        .append(prose(shown.strip()))
                        .append(shown.endsWith(" ") ? "** " : "**");
            } else {
                markdown.append(prose(shown));
            }
        }
        return markdown.toString().strip();
    }

    /** As code, a name can neither mention someone nor become a link. */
    private static String code(String name) {
        boolean simple = name.chars().noneMatch(c -> "`|\\<".indexOf(c) >= 0) && name.equals(name.strip());
        return simple ? "`" + name + "`" : "<code>" + escape(name) + "</code>";
    }

    private static String prose(String sentence) {
        return unlinked(escape(sentence));
    }

    /** A zero-width space keeps {@code @name}, {@code #1} and addresses from becoming links. */
    private static String unlinked(String escaped) {
        return LINK.matcher(escaped).replaceAll("$0&#8203;");
    }

    private static String escape(String plain) {
        return MARKUP.matcher(escapeHtml(plain)).replaceAll("\\\\$0");
    }

    private static String escapeHtml(String plain) {
        return plain.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private boolean block(String markdown) {
        return append(markdown, MAX_CHARS);
    }

    private void notice(String markdown) {
        append(markdown, MAX_CHARS_WITH_NOTICES);
    }

    private boolean append(String markdown, int maxChars) {
        boolean fits = text.length() + markdown.length() <= maxChars;
        if (fits) {
            text.append(markdown).append("\n\n");
        }
        incomplete |= !fits;
        return fits;
    }

    @Override
    public String toString() {
        return text.toString().stripTrailing() + "\n"
                + (incomplete ? "\nSome parts did not fit; `--html` and `--json` have them.\n" : "");
    }
}
