package dev.assay.grader.report.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.Tone;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.function.Consumer;

/** Writes a document as lines on a screen. */
public final class TerminalWriter implements Document {
    private final Screen screen;
    private final boolean verbose;
    private String indent = "";

    public TerminalWriter(Screen screen, boolean verbose) {
        this.screen = screen;
        this.verbose = verbose;
    }

    /** What {@code content} writes, in full and without colours. */
    public static String plainText(Consumer<Document> content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        content.accept(new TerminalWriter(Screen.plain(new PrintStream(bytes, true, UTF_8)), true));
        return bytes.toString(UTF_8);
    }

    @Override
    public Screen screen() {
        return screen;
    }

    @Override
    public int allowed(Limit limit) {
        return verbose ? Limit.ALL : limit.terminal();
    }

    @Override
    public void section(String id, String title, String explanation, Runnable content) {
        heading(Line.of(Style.BOLD, title));
        content.run();
    }

    @Override
    public void folded(Line summary, boolean open, Runnable content) {
        heading(summary);
        content.run();
    }

    @Override
    public void failure(String address, Line title, Verdict verdict, String reason, Runnable content) {
        text(Line.of(Style.RED, "✗ ").add(title).add("  " + verdict + ": " + reason));
        indent = "  ";
        content.run();
        indent = "";
        gap();
    }

    @Override
    public void summary(Line title, Tone tone, List<Entry> entries, int leftOut, List<String> notes) {
        heading(title);
        for (Entry entry : entries) {
            String tag = verbose ? requireNonNullElse(entry.fullTag(), entry.tag()) : entry.tag();
            note(Line.of(Style.BOLD, tag).add(" " + entry.subject() + "  ").add(tone.style(), entry.text()));
        }
        leftOut(leftOut, "more");
        notes.forEach(note -> note(Line.of(note)));
        gap();
    }

    @Override
    public void heading(Line title) {
        text(title);
    }

    @Override
    public void text(Line text) {
        screen.print(Line.of(indent).add(text));
    }

    @Override
    public void paragraph(Line text) {
        text.wrapped(screen.columns() - indent.length()).forEach(this::text);
    }

    @Override
    public void note(Line text) {
        text(Line.of("  ").add(text));
    }

    @Override
    public void table(Table table, int leftOut) {
        table.print(screen, verbose);
        leftOut(leftOut, "more");
    }

    @Override
    public void leftOut(int count, String what) {
        if (count > 0) {
            note(Line.of(Style.DIM, "and " + Numbers.number(count) + " " + what + " (-v shows all)"));
        }
    }

    @Override
    public void quotes(String summary, List<Quote> quotes) {
        Quotes.plain(quotes).lines().forEach(line -> text(Line.of(line)));
    }

    @Override
    public void diff(String lines) {
        lines.lines().forEach(line -> text(Line.of(line.startsWith("-") ? Style.RED : Style.GREEN, line)));
    }

    @Override
    public void command(String label, String command) {
        text(Line.of(label + ": ").add(Style.CYAN, command));
    }

    @Override
    public void gap() {
        screen.blank();
    }
}
