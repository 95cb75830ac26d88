package dev.assay.grader.report.html;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.Highlights;
import dev.assay.grader.report.view.MutantText;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The mutants on the page: a line in the opening and a card for each proof, and a card for each solution's counts and
 * survivors. They need no script.
 */
final class MutantCards {
    private static final int MAX_PROOFS = 200;
    private static final int MAX_SURVIVORS = 500;

    /** A longer list of survivors is closed at first. */
    private static final int OPEN_SURVIVORS = 10;

    private final ReportModel model;
    private final XmlWriter html;
    private final List<Mutant> proven;

    MutantCards(ReportModel model, XmlWriter html) {
        this.model = model;
        this.html = html;
        this.proven =
                MutantText.with(Mutant.Status.PROVEN_WRONG, model.results().mutants());
    }

    List<Highlights.Item> items() {
        return proven.stream()
                .map(one -> new Highlights.Item(
                        requireNonNullElse(one.verdict(), Verdict.WA).name(),
                        MutantText.place(one, model),
                        one.mutatedLine().isBlank()
                                ? MutantText.change(one)
                                : one.originalLine() + " → " + one.mutatedLine(),
                        one))
                .toList();
    }

    static String address(Mutant one) {
        return Address.of(
                "mutant",
                one.suite(),
                one.solution(),
                one.file(),
                one.line() + "." + one.column(),
                one.before(),
                one.after());
    }

    void write() throws IOException {
        if (model.results().mutants().isEmpty()) {
            return;
        }
        html.open("section", "id", "mutants", "data-label", "Mutants").leaf("h2", "Mutants");
        html.leaf(
                        "p",
                        "A mutant is an accepted solution with one small fault. If it passes the suite but fails on"
                                + " another input, the suite lacks a case.",
                        "class",
                        "quiet")
                .line();
        for (Mutant one : proven.subList(0, Math.min(MAX_PROOFS, proven.size()))) {
            proof(one);
        }
        if (proven.size() > MAX_PROOFS) {
            String rest = Numbers.count(proven.size() - MAX_PROOFS, "proof");
            html.leaf("p", "--json has the other " + rest + ".", "class", "quiet");
        }
        for (Map.Entry<String, List<Mutant>> solution :
                MutantText.bySolution(model).entrySet()) {
            html.open("div", "class", "card proof").open("h3");
            html.leaf("span", Text.visible(solution.getKey())).text(" ");
            html.leaf("span", MutantText.counts(solution.getValue()), "class", "quiet")
                    .close();
            survivors(MutantText.with(Mutant.Status.SURVIVED, solution.getValue()));
            html.close().line();
        }
        html.close().line();
    }

    private void proof(Mutant one) throws IOException {
        ProofCard card = new ProofCard(html);
        String reason = one.message() == null ? "" : ": " + one.message();
        card.open(
                address(one),
                one.verdict(),
                MutantText.place(one, model),
                "passes every case, but fails on this input" + reason);
        html.open("pre", "class", "diff");
        for (String line : MutantText.diff(one).lines().toList()) {
            html.leaf(line.startsWith("-") ? "del" : "ins", line + "\n");
        }
        html.close().open("div", "class", "panes");
        card.pane("Input", one.input());
        card.pane("Answer", one.answer());
        card.pane("Output of the mutant", one.output());
        html.close();
        card.saved("case", one.savedCase());
        card.saved("mutant", one.savedSource());
        html.close().line();
    }

    private void survivors(List<Mutant> survivors) throws IOException {
        if (survivors.isEmpty()) {
            return;
        }
        String first = survivors.size() > MAX_SURVIVORS ? "The first " + MAX_SURVIVORS + " of " : "";
        html.open("details", "open", survivors.size() > OPEN_SURVIVORS ? null : "");
        html.leaf("summary", first + Numbers.count(survivors.size(), "survivor"));
        html.leaf("p", MutantText.SURVIVORS, "class", "quiet").open("ul", "class", "survivors");
        for (Mutant one : survivors.subList(0, Math.min(MAX_SURVIVORS, survivors.size()))) {
            html.open("li")
                    .leaf("span", Text.visible(one.file() + ":" + one.line()), "class", "quiet")
                    .text(" ");
            html.leaf("code", Text.visible(MutantText.brief(one))).close().line();
        }
        html.close().close();
    }
}
