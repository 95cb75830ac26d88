package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.report.view.CounterexampleText;
import dev.assay.grader.report.view.ReportModel;

/** The results of a stress test: the counter-examples, the findings, and the headline. */
final class StressSection extends TerminalSection {
    StressSection(Screen screen, boolean verbose) {
        super(screen, verbose);
    }

    @Override
    void print(ReportModel model) {
        for (Counterexample one : model.results().counterexamples()) {
            screen.print(Line.of(Style.RED, "✗ ")
                    .add(Style.BOLD, one.solution())
                    .add("  " + CounterexampleText.summary(one)));
            CounterexampleText.detail(one).lines().forEach(line -> screen.print(Line.of("  " + line)));
            screen.print(new Line());
        }
        model.results().findings().forEach(screen::print);
        printHeadline(model, new Line());
    }
}
