package dev.assay.grader.report.html;

import dev.assay.grader.model.Mutant;
import dev.assay.grader.report.view.MutantText;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.XmlWriter;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The mutants on the page: a card for each proof, and one for each solution's counts and survivors. They need no script. */
final class MutantCards {
    private static final int MAX_PROOFS = 200;
    private static final int MAX_SURVIVORS = 500;

    private MutantCards() {}

    static void write(ReportModel model, XmlWriter html) throws IOException {
        List<Mutant> proven =
                MutantText.with(Mutant.Status.PROVEN_WRONG, model.results().mutants());
        for (Mutant one : proven.subList(0, Math.min(MAX_PROOFS, proven.size()))) {
            html.open("div", "class", "card group bad counterexample");
            html.leaf(
                    "h2",
                    Text.visible("Proven wrong: " + MutantText.place(one, model) + "  " + MutantText.change(one)));
            html.leaf("pre", MutantText.diff(one))
                    .leaf("pre", MutantText.proof(one))
                    .close()
                    .line();
        }
        if (proven.size() > MAX_PROOFS) {
            html.leaf(
                    "p",
                    "--json has the other " + Numbers.count(proven.size() - MAX_PROOFS, "proof") + ".",
                    "class",
                    "quiet");
        }
        for (Map.Entry<String, List<Mutant>> solution :
                MutantText.bySolution(model).entrySet()) {
            html.open("div", "class", "card group counterexample");
            html.leaf("h2", Text.visible(solution.getKey())).leaf("p", MutantText.counts(solution.getValue()));
            List<Mutant> survivors = MutantText.with(Mutant.Status.SURVIVED, solution.getValue());
            if (!survivors.isEmpty()) {
                html.open("details")
                        .leaf(
                                "summary",
                                (survivors.size() > MAX_SURVIVORS ? "The first " + MAX_SURVIVORS + " of " : "")
                                        + Numbers.count(survivors.size(), "survivor"));
                html.leaf("p", MutantText.SURVIVORS, "class", "quiet");
                html.leaf(
                        "pre",
                        survivors.stream()
                                .limit(MAX_SURVIVORS)
                                .map(one -> Text.visible(one.file() + ":" + one.line() + "  " + MutantText.brief(one)))
                                .collect(Collectors.joining("\n")));
                html.close();
            }
            html.close().line();
        }
    }
}
