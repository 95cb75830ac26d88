package dev.assay.grader.report;

import static dev.assay.grader.report.MarkdownText.code;
import static dev.assay.grader.report.MarkdownText.prose;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.report.view.BisectionView;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import java.util.List;

/** A bisection in a Markdown summary: the commit or the candidates, and the steps. */
final class MarkdownBisection {
    private static final int MAX_ROWS = 50;

    private MarkdownBisection() {}

    static void write(ReportModel model, MarkdownText out) {
        Bisection bisection = model.results().bisection();
        if (bisection == null) {
            return;
        }
        BisectionView view = new BisectionView(bisection);
        if (!view.named().isEmpty()) {
            out.block("### " + view.title());
            out.table(
                    "Commit,Subject,Change",
                    view.named(),
                    MAX_ROWS,
                    commit -> List.of(
                            code(Numbers.commit(commit)), prose(view.subject(commit)), prose(view.effect(commit))));
        }
        view.notes().forEach(note -> out.bullet(prose(note)));
        if (!view.rows().isEmpty()) {
            out.folded(
                    Numbers.count(view.rows().size(), "step"),
                    () -> out.table(
                            "Commit,Subject,Against,Benchmark,Change:,Interval,Pairs:,Result",
                            view.rows(),
                            MAX_ROWS,
                            MarkdownBisection::cells));
        }
    }

    private static List<String> cells(BisectionView.Row row) {
        return List.of(
                code(row.commit()),
                prose(row.subject()),
                code(row.against()),
                code(row.benchmark()),
                row.change(),
                row.interval(),
                row.pairs(),
                "**" + row.result() + "**" + (row.note() == null ? "" : "<br>" + prose(row.note())));
    }
}
