package dev.assay.grader.report.terminal;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.view.ReportModel;
import java.util.HashMap;
import java.util.Map;

/** The results of generating: the findings, of which a note for each suite says what was written. */
final class GenerateSection extends TerminalSection {
    /** How many findings with the same code a suite shows. */
    private static final int SHOWN = 5;

    GenerateSection(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    @Override
    void print(ReportModel model) {
        Map<String, Integer> counts = new HashMap<>();
        int hidden = 0;
        for (Finding finding : model.results().findings()) {
            if (verbose || counts.merge(finding.suite() + " " + finding.code(), 1, Integer::sum) <= SHOWN) {
                screen.print(finding);
            } else {
                hidden++;
            }
        }
        printHeadline(model, Line.of(hidden == 0 ? "" : " · -v shows " + hidden + " more"));
    }
}
