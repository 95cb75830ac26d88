package dev.assay.grader.report;

import static dev.assay.grader.report.MarkdownText.code;

import dev.assay.grader.model.Mutant;
import dev.assay.grader.report.view.MutantText;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import java.util.List;

/** The mutants in a Markdown summary: the proofs, the counts, and the survivors. */
final class MarkdownMutants {
    private static final int MAX_PROOFS = 20;
    private static final int MAX_ROWS = 100;

    private MarkdownMutants() {}

    static void write(ReportModel model, MarkdownText out) {
        List<Mutant> mutants = model.results().mutants();
        if (mutants.isEmpty()) {
            return;
        }
        out.block("### Mutants");
        out.table(
                "Solution,Result",
                List.copyOf(MutantText.bySolution(model).entrySet()),
                MAX_ROWS,
                one -> List.of(code(one.getKey()), MutantText.counts(one.getValue())));
        List<Mutant> proven = MutantText.with(Mutant.Status.PROVEN_WRONG, mutants);
        for (Mutant one : proven.subList(0, Math.min(MAX_PROOFS, proven.size()))) {
            out.block("**Proven wrong:** " + code(MutantText.place(one, model)) + " " + code(MutantText.change(one)));
            out.fenced("The change and the input", MutantText.diff(one) + MutantText.proof(one));
        }
        if (proven.size() > MAX_PROOFS) {
            out.block("The other reports have " + Numbers.count(proven.size() - MAX_PROOFS, "more proof") + ".");
        }
        List<Mutant> survivors = MutantText.with(Mutant.Status.SURVIVED, mutants);
        if (!survivors.isEmpty()) {
            out.folded(Numbers.count(survivors.size(), "survivor"), () -> {
                out.block(MutantText.SURVIVORS);
                out.table(
                        "Where,Change",
                        survivors,
                        MAX_ROWS,
                        one -> List.of(code(MutantText.place(one, model)), code(MutantText.brief(one))));
            });
        }
    }
}
