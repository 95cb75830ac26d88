package dev.assay.grader.report;

import static dev.assay.grader.report.MarkdownText.code;
import static dev.assay.grader.report.MarkdownText.prose;

import dev.assay.grader.report.view.CausesView;
import dev.assay.grader.report.view.ReportModel;
import java.util.List;

/** The functions whose cost grew most in each regression. */
final class MarkdownCauses {
    private static final int MAX_ROWS = 5;

    private MarkdownCauses() {}

    static void write(ReportModel model, MarkdownText out) {
        for (CausesView view : CausesView.of(model)) {
            List<String> notes = view.explanation().notes();
            if (!view.isProfiled()) {
                out.bullet(code(view.subject()) + ", " + prose(view.metrics() + ": " + String.join(" ", notes)));
                continue;
            }
            out.block("#### Causes in " + code(view.subject()));
            if (!view.causes().isEmpty()) {
                out.table(
                        "Function,Change:,Noise:,Was:,Mostly in",
                        view.rows(),
                        MAX_ROWS,
                        row -> List.of(
                                code(row.function()),
                                "**" + row.change() + "**",
                                row.noise(),
                                row.oldShare(),
                                code(row.through())));
            }
            out.block(prose("Profile: " + view.method() + ". " + CausesView.LEGEND));
            notes.forEach(note -> out.bullet(prose(note)));
        }
    }
}
