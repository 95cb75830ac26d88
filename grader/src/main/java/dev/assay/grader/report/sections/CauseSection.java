package dev.assay.grader.report.sections;

import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.CausesView;
import dev.assay.grader.report.view.ReportModel;
import java.util.List;

/** The functions behind each change and the hottest of each single program, and one line for what was not profiled. */
public final class CauseSection {
    private static final Limit FUNCTIONS = new Limit(5, 5, Limit.ALL);

    private CauseSection() {}

    public static void write(ReportModel model, Document out) {
        for (CausesView.Kind kind : CausesView.Kind.values()) {
            write(model, kind, out);
        }
    }

    public static void write(ReportModel model, CausesView.Kind kind, Document out) {
        for (CausesView view : CausesView.of(model)) {
            if (view.kind() != kind) {
                continue;
            }
            List<String> notes = view.explanation().notes();
            if (view.isProfiled()) {
                out.heading(Line.of(Style.BOLD, kind == CausesView.Kind.HOTSPOTS ? "Hottest in " : "Causes in ")
                        .addCode(Style.BOLD, view.subject())
                        .add(Style.DIM, " · " + view.method()));
                writeFunctions(view.rows(), kind, out);
                notes.forEach(note -> out.note(Line.of(Style.YELLOW, note)));
            } else {
                out.text(Line.of(Style.YELLOW, "? ")
                        .add(Line.code(view.subject()))
                        .add((view.metrics().isEmpty() ? "" : ", " + view.metrics()) + ": " + String.join(" ", notes)));
            }
            out.gap();
        }
    }

    private static void writeFunctions(List<CausesView.Row> rows, CausesView.Kind kind, Document out) {
        if (rows.isEmpty()) {
            return;
        }
        boolean alone = kind == CausesView.Kind.HOTSPOTS;
        boolean noisy = rows.stream().anyMatch(row -> !row.noise().isEmpty());
        Table table = new Table(List.of(
                Column.right(alone ? "Share" : "Change"),
                Column.right(noisy ? "Noise" : ""),
                Column.right(alone ? "" : "Was"),
                Column.text("Function", 70)));
        for (CausesView.Row row : out.first(rows, FUNCTIONS)) {
            table.add(
                    Line.of(alone ? Style.BOLD : kind == CausesView.Kind.GAIN ? Style.GREEN : Style.RED, row.change()),
                    Line.of(Style.DIM, row.noise()),
                    Line.of(row.oldShare()),
                    Line.code(row.function())
                            .add(Style.DIM, row.through().isEmpty() ? "" : ", mostly in ")
                            .addCode(Style.DIM, row.through()));
        }
        out.table(table, rows.size() - table.rows().size());
        out.text(Line.of(
                Style.DIM,
                alone
                        ? "Shares include calls to the standard library."
                        : "Changes are shares of the old total, and include calls to the standard library."));
    }
}
