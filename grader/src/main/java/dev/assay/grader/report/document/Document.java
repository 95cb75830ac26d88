package dev.assay.grader.report.document;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.chart.Chart;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.view.Tone;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A report that is being written: headings, tables and text, in reading order. A section says what there is to show, and
 * the writer decides how it looks. Every text is plain. The writer escapes it, so that users' text stays text.
 */
public interface Document {
    /** What a program read or wrote. */
    record Quote(String label, String content) {}

    /**
     * A line of a {@link #summary}.
     *
     * @param tag a verdict, a change or another short word
     * @param fullTag what the tag is short for
     * @param address of its details on the page
     */
    record Entry(String tag, @Nullable String fullTag, String subject, String text, String address) {}

    /** The terminal that shows it, or null for a file. Only a terminal has a width to keep to. */
    @Nullable
    Screen screen();

    /** This format's part of a limit. */
    int allowed(Limit limit);

    /** As many of the items as this format shows. */
    default <T> List<T> first(List<T> items, Limit limit) {
        return items.subList(0, Math.min(items.size(), allowed(limit)));
    }

    /**
     * A main part.
     *
     * @param id its anchor on the page
     * @param explanation for a reader who did not run the command, so the terminal leaves it out; may be empty
     */
    void section(String id, String title, String explanation, Runnable content);

    /** A part that a reader opens on demand. The terminal shows it under its summary. */
    void folded(Line summary, boolean open, Runnable content);

    /** A part about one program that failed. A link to {@code address} leads to it. */
    void failure(String address, Line title, Verdict verdict, String reason, Runnable content);

    /** A short list of what matters most, with sentences below it. */
    void summary(Line title, Tone tone, List<Entry> entries, int leftOut, List<String> notes);

    /** A heading within a section. */
    void heading(Line title);

    void text(Line text);

    /** Prose, which the terminal breaks to its width. */
    default void paragraph(Line text) {
        text(text);
    }

    /** A part of a section, under its heading. A link to {@code address} leads to it. */
    default void part(String address, Line title, Runnable content) {
        heading(title);
        content.run();
        gap();
    }

    /** Only a format that can show charts asks for them. */
    default void charts(Supplier<List<Chart>> charts) {}

    /** A remark on what is above it. */
    void note(Line text);

    /** @param leftOut how many more rows there are */
    void table(Table table, int leftOut);

    /** Says that there is more and where to find it, unless {@code count} is 0. {@code what} is like "more proofs". */
    void leftOut(int count, String what);

    /** Texts that belong together. Each is cut as {@link Quotes} says. */
    void quotes(String summary, List<Quote> quotes);

    /** Lines that start with {@code -} or {@code +}. */
    void diff(String lines);

    /** A command for the reader to copy. It is never shortened. */
    void command(String label, String command);

    /** Ends the parts that belong together. Only the terminal needs to be told, and leaves a blank line. */
    default void gap() {}
}
