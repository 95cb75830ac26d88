package dev.assay.grader.report.console;

import dev.assay.grader.model.Finding;
import dev.assay.grader.support.Diagnostic;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * Standard output or standard error, with what it can show.
 *
 * @param terminal whether a person watches it live
 * @param columns its width, or a default for a file or a pipe
 */
public record Screen(PrintStream stream, boolean terminal, boolean colour, int columns) {
    /** A file or a pipe. */
    public static Screen plain(PrintStream stream) {
        return new Screen(stream, false, false, 120);
    }

    public void print(Line line) {
        String text = line.render(colour).stripTrailing();
        // CI systems read these markers as commands, even when they come from the output of a graded program.
        if (text.stripLeading().startsWith("::")) {
            text = text.replaceFirst("::", "\\\\::");
        }
        stream.print(text.replace("##[", "#\\#[").replace("##vso[", "#\\#vso[").replace("##teamcity[", "#\\#teamcity[")
                + "\n");
    }

    /** Prints a line at once, in place of the progress bar if one is on this line. */
    public void printOverProgress(Line line) {
        stream.print(terminal ? "\r\033[K" : "");
        print(line);
        stream.flush();
    }

    public void blank() {
        stream.print("\n");
    }

    public void print(Diagnostic diagnostic) {
        print(Style.RED, "error", diagnostic.where() + ": " + diagnostic.problem(), diagnostic.fix());
    }

    public void print(Finding finding) {
        Style style = switch (finding.severity()) {
            case ERROR -> Style.RED;
            case WARNING -> Style.YELLOW;
            case NOTE -> Style.CYAN;
        };
        String where = (finding.suite() == null ? "" : finding.suite() + ": ")
                + (finding.path() == null ? "" : finding.path() + ": ");
        print(style, finding.severity().label() + "[" + finding.code() + "]", where + finding.message(), finding.fix());
    }

    private void print(Style style, String label, String message, @Nullable String fix) {
        printLines(Line.of(style, label + ": "), message);
        if (fix != null) {
            printLines(Line.of(Style.DIM, "  fix: "), fix);
        }
        stream.flush();
    }

    private void printLines(Line start, String text) {
        Line line = start;
        for (String part : text.split("\n")) {
            print(line.add(part));
            line = Line.of("    ");
        }
    }
}
