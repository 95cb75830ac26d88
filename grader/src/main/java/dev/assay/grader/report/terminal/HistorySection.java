package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.Trend;
import java.util.List;

/** The results of a history: the values of the first few trends, a line for every trend, and the headline. */
final class HistorySection extends TerminalSection {
    private static final int SHOWN_TABLES = 3;

    HistorySection(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    @Override
    void print(ReportModel model) {
        List<Trend> trends = model.trends();
        for (int i = 0; i < trends.size(); i++) {
            if (verbose
                    || i == 0
                    || (i < SHOWN_TABLES && !trends.get(i).shifts().isEmpty())) {
                TrendTables.printValues(trends.get(i), screen, verbose);
            }
        }
        TrendTables.printOverview(trends, screen, verbose);
        printErrors(model);
        printHeadline(model, new Line());
    }
}
