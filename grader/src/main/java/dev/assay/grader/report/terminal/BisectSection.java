package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.model.Bisection;
import dev.assay.grader.report.view.BisectionView;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Text;
import java.util.List;

/** The results of a bisection: its steps, the last comparison, and the commit or the candidates. */
final class BisectSection extends TerminalSection {
    private static final int MAX_CANDIDATES = 20;
    private static final int MAX_SUBJECT = 40;

    BisectSection(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    @Override
    void print(ReportModel model) {
        Bisection bisection = model.results().bisection();
        BenchSection comparisons = new BenchSection(screen, verbose);
        if (bisection == null) {
            comparisons.print(model);
            return;
        }
        BisectionView view = new BisectionView(bisection);
        printSteps(view);
        comparisons.printBody(verbose ? model : ReportModel.of(model.results().withMeasurements(List.of()), List.of()));
        printAnswer(view);
        printHeadline(model, Line.of(" · " + view.range()));
    }

    private void printSteps(BisectionView view) {
        if (view.rows().isEmpty()) {
            return;
        }
        boolean named = view.hasSeveralBenchmarks();
        screen.print(Line.of(Style.BOLD, "Steps"));
        Table table = new Table("<<<>>><<", "commit", "against", "", "change", "99% interval", "pairs", "", "");
        for (BisectionView.Row row : view.rows()) {
            Style style = switch (row.tone()) {
                case BAD -> Style.RED;
                case DOUBTFUL -> Style.YELLOW;
                case GOOD -> Style.GREEN;
            };
            table.add(
                    Line.of(row.commit()),
                    Line.of(Style.DIM, row.against()),
                    Line.of(named ? row.benchmark() : ""),
                    Line.of(row.change()),
                    Line.of(Style.DIM, row.interval()),
                    Line.of(Style.DIM, row.pairs()),
                    Line.of(style, row.result()),
                    Line.of(verbose ? row.subject() : Text.shorten(row.subject(), MAX_SUBJECT)));
            if (row.note() != null) {
                table.add(new Line(), Line.of(Style.DIM, row.note()));
            }
        }
        table.print(screen);
        screen.blank();
    }

    private void printAnswer(BisectionView view) {
        List<String> named = view.named();
        if (named.isEmpty()) {
            return;
        }
        screen.blank();
        screen.print(Line.of(Style.BOLD, view.title()));
        int shown = verbose ? named.size() : Math.min(MAX_CANDIDATES, named.size());
        for (String commit : named.subList(0, shown)) {
            String effect = view.effect(commit);
            screen.print(Line.of("  ")
                    .add(Style.BOLD, Numbers.commit(commit))
                    .add(" " + view.subject(commit))
                    .add(Style.RED, effect.isEmpty() ? "" : "  " + effect));
        }
        if (shown < named.size()) {
            screen.print(Line.of(Style.DIM, "  and " + (named.size() - shown) + " more (-v shows all)"));
        }
        view.notes().forEach(note -> screen.print(Line.of("  " + note)));
        screen.blank();
    }
}
