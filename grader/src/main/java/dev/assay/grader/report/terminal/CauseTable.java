package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.report.view.CausesView;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Text;
import java.util.List;

/** The functions whose cost grew most in each regression that was profiled, and one line for those that were not. */
final class CauseTable {
    private static final int MAX_ROWS = 5;
    private static final int MAX_NAME = 70;

    private CauseTable() {}

    static void print(ReportModel model, Screen screen, boolean verbose) {
        for (CausesView view : CausesView.of(model)) {
            if (view.isProfiled()) {
                screen.print(Line.of(Style.BOLD, "Causes in " + view.subject()).add(Style.DIM, " · " + view.method()));
                printRows(view.rows(), screen, verbose);
                view.explanation().notes().forEach(note -> screen.print(Line.of(Style.YELLOW, "  " + note)));
            } else {
                screen.print(Line.of(Style.YELLOW, "? ")
                        .add(view.subject() + ", " + view.metrics() + ": "
                                + String.join(" ", view.explanation().notes())));
            }
            screen.blank();
        }
    }

    private static void printRows(List<CausesView.Row> rows, Screen screen, boolean verbose) {
        if (rows.isEmpty()) {
            return;
        }
        boolean noisy = rows.stream().anyMatch(row -> !row.noise().isEmpty());
        Table table = new Table(">>><", "of old total", noisy ? "noise" : "", "was", "function");
        for (CausesView.Row row : rows.subList(0, verbose ? rows.size() : Math.min(MAX_ROWS, rows.size()))) {
            table.add(
                    Line.of(Style.RED, row.change()),
                    Line.of(Style.DIM, row.noise()),
                    Line.of(row.oldShare()),
                    Line.of(verbose ? row.function() : Text.shorten(row.function(), MAX_NAME))
                            .add(
                                    Style.DIM,
                                    row.through().isEmpty()
                                            ? ""
                                            : ", mostly in " + Text.shorten(row.through(), MAX_NAME)));
        }
        table.print(screen);
    }
}
