package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.report.view.CounterexampleText;
import dev.assay.grader.report.view.MutantText;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import java.util.List;

/** The results of a mutation run: accepted solutions that disagree, then the proofs, the survivors and the counts. */
final class MutateSection extends TerminalSection {
    private static final int SHOWN_SURVIVORS = 10;

    MutateSection(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    @Override
    void print(ReportModel model) {
        for (Counterexample one : model.results().counterexamples()) {
            screen.print(Line.of(Style.RED, "✗ ")
                    .add(Style.BOLD, "Accepted solutions disagree")
                    .add(" in " + one.suite() + ": " + one.solution() + " and " + one.reference()));
            printIndented(CounterexampleText.summary(one) + "\n" + CounterexampleText.detail(one));
        }
        List<Mutant> mutants = model.results().mutants();
        for (Mutant one : MutantText.with(Mutant.Status.PROVEN_WRONG, mutants)) {
            screen.print(Line.of(Style.RED, "✗ ")
                    .add(Style.BOLD, MutantText.place(one, model))
                    .add("  " + MutantText.change(one)));
            MutantText.diff(one)
                    .lines()
                    .forEach(
                            line -> screen.print(Line.of(line.startsWith("-") ? Style.RED : Style.GREEN, "  " + line)));
            printIndented(MutantText.proof(one));
        }
        printSurvivors(MutantText.with(Mutant.Status.SURVIVED, mutants), model);
        MutantText.bySolution(model)
                .forEach((name, own) -> screen.print(Line.of(Style.BOLD, name).add("  " + MutantText.counts(own))));
        model.results().findings().forEach(screen::print);
        printHeadline(model, new Line());
    }

    private void printSurvivors(List<Mutant> survivors, ReportModel model) {
        if (survivors.isEmpty()) {
            return;
        }
        screen.print(Line.of(Style.BOLD, "Survivors").add(Style.DIM, "  " + MutantText.SURVIVORS));
        int shown = verbose ? survivors.size() : Math.min(SHOWN_SURVIVORS, survivors.size());
        for (Mutant one : survivors.subList(0, shown)) {
            screen.print(Line.of(Style.DIM, "  " + MutantText.place(one, model) + "  ")
                    .add(MutantText.brief(one)));
        }
        if (shown < survivors.size()) {
            screen.print(Line.of(
                    Style.DIM, "  and " + Numbers.number(survivors.size() - shown) + " more; --verbose lists all"));
        }
        screen.print(new Line());
    }

    private void printIndented(String lines) {
        lines.lines().forEach(line -> screen.print(Line.of("  " + line)));
        screen.print(new Line());
    }
}
