package dev.assay.grader.report.html;

import dev.assay.grader.model.Counterexample;
import dev.assay.grader.report.view.CounterexampleText;
import dev.assay.grader.report.view.Highlights;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.List;

/** The counter-examples on the page: a line in the opening and a card for each. They need no script. */
final class CounterexampleCards {
    private CounterexampleCards() {}

    static List<Highlights.Item> items(ReportModel model) {
        return model.results().counterexamples().stream()
                .map(one -> new Highlights.Item(
                        one.verdict().name(), title(one, model), CounterexampleText.reason(one), one))
                .toList();
    }

    static String address(Counterexample one) {
        return Address.of("counterexample", one.suite(), one.solution(), one.reference());
    }

    private static String title(Counterexample one, ReportModel model) {
        return (model.suites().size() > 1 ? one.suite() + ": " : "") + one.solution();
    }

    static void write(ReportModel model, XmlWriter html) throws IOException {
        if (model.results().counterexamples().isEmpty()) {
            return;
        }
        html.open("section", "id", "counterexamples", "data-label", "Counter-examples");
        html.leaf("h2", "Counter-examples").line();
        ProofCard card = new ProofCard(html);
        for (Counterexample one : model.results().counterexamples()) {
            card.open(address(one), one.verdict(), title(one, model), CounterexampleText.reason(one));
            html.open("div", "class", "panes");
            card.pane("Input", one.input());
            card.pane("Answer of " + one.reference(), one.answer());
            card.pane("Output of " + one.solution(), one.output());
            card.pane("Standard error", one.stderr());
            html.close();
            html.leaf("p", Text.visible("Input: " + CounterexampleText.origin(one)), "class", "quiet");
            card.saved("case", one.saved());
            if (one.rerun() != null) {
                html.open("div", "class", "pane").leaf("h4", "Run it again");
                html.leaf("pre", Text.visible(one.rerun()), "class", "command").close();
            }
            html.close().line();
        }
        html.close().line();
    }
}
