package dev.assay.grader.cli;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.ProgressBar;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.terminal.TerminalReport;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Progress;
import java.nio.file.Path;
import java.util.List;

/** Shows a run's warnings, notes and progress on standard error, and stops a run whose report would overwrite an input. */
final class TerminalListener implements RunListener {
    private final Screen screen;
    private final ReportOptions reports;
    private final Progress progress;

    TerminalListener(Context context, ReportOptions reports) {
        this.screen = context.err();
        this.reports = reports;
        this.progress = screen.terminal() ? ProgressBar.on(screen) : context.log();
    }

    @Override
    public void suitesFound(List<Suite> suites) {
        reports.protectSuites(suites);
    }

    @Override
    public void originalsFound(List<Path> files) {
        reports.protect(files);
    }

    @Override
    public void warnings(List<Finding> findings) {
        TerminalReport.printWarnings(findings, screen);
    }

    @Override
    public Progress progress() {
        return progress;
    }

    @Override
    public void note(String text) {
        if (!screen.terminal()) {
            progress.begin(text, 0);
        }
        screen.printOverProgress(Line.of(Style.DIM, text));
    }
}
