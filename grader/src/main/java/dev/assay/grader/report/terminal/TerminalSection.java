package dev.assay.grader.report.terminal;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.TerminalWriter;
import dev.assay.grader.report.view.Headline;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.Tone;

/** What the terminal shows for a run: the sections that all formats share, and its own around them. */
abstract class TerminalSection {
    final Screen screen;
    final boolean verbose;
    final Document out;

    TerminalSection(Screen screen, boolean verbose) {
        this.screen = screen;
        this.verbose = verbose;
        this.out = new TerminalWriter(screen, verbose);
    }

    abstract void print(ReportModel model);

    final void printErrors(ReportModel model) {
        for (Finding finding : model.findings(Finding.Severity.ERROR)) {
            screen.print(finding);
        }
    }

    /** Prints the run's headline, then {@code details}, then how long the run took. */
    final void printHeadline(ReportModel model, Line details) {
        Tone tone = Headline.tone(model);
        Line sign = tone == Tone.BAD
                ? Line.of(Style.RED, "✗ ")
                : tone == Tone.DOUBTFUL ? Line.of(Style.YELLOW, "? ") : Line.of(Style.GREEN, "✓ ");
        Double elapsed = model.results().environment().elapsedSeconds();
        screen.print(sign.add(Style.BOLD, Headline.of(model))
                .add(details)
                .add(Style.DIM, elapsed == null ? "" : " · " + Numbers.time(elapsed)));
    }
}
