package dev.assay.grader.report.sections;

import static dev.assay.grader.report.console.Table.Trait.UNTITLED;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.MutantText;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The mutants that are proven wrong, those that survived, and each solution's counts. */
public final class MutantSection {
    private static final Limit PROOFS = new Limit(Limit.ALL, 20, 200);
    private static final Limit SURVIVORS = new Limit(10, 100, 5000);
    private static final Limit SOLUTIONS = new Limit(Limit.ALL, 100, Limit.ALL);
    private static final String EXPLANATION = "A mutant is an accepted solution with one small fault."
            + " If it passes the suite but fails on another input, the suite lacks a case.";

    /** A longer list of survivors is closed at first. */
    private static final int OPEN_SURVIVORS = 10;

    private MutantSection() {}

    public static void write(ReportModel model, Document out) {
        if (!model.results().mutants().isEmpty()) {
            out.section("mutants", "Mutants", EXPLANATION, () -> {
                writeCounts(model, out);
                writeProofs(model, out);
                writeSurvivors(model, out);
            });
        }
    }

    /** A line for each proof, to open a report with. */
    public static List<Document.Entry> entries(ReportModel model) {
        return proven(model).stream()
                .map(one -> new Document.Entry(
                        verdict(one).name(),
                        null,
                        MutantText.place(one, model),
                        one.mutatedLine().isBlank()
                                ? MutantText.change(one)
                                : one.originalLine() + " → " + one.mutatedLine(),
                        address(one)))
                .toList();
    }

    private static void writeCounts(ReportModel model, Document out) {
        List<Map.Entry<String, List<Mutant>>> all =
                List.copyOf(MutantText.bySolution(model).entrySet());
        Table table = new Table(List.of(Column.text("Solution", 100, UNTITLED), Column.text("Result", 200, UNTITLED)));
        for (Map.Entry<String, List<Mutant>> one : out.first(all, SOLUTIONS)) {
            table.add(Line.code(Style.BOLD, one.getKey()), Line.of(MutantText.counts(one.getValue())));
        }
        out.table(table, all.size() - table.rows().size());
        out.gap();
    }

    private static void writeProofs(ReportModel model, Document out) {
        List<Mutant> proven = proven(model);
        List<Mutant> shown = out.first(proven, PROOFS);
        shown.forEach(one -> writeProof(one, model, out));
        out.leftOut(proven.size() - shown.size(), "more proven wrong");
    }

    /** The change, and the input on which it fails. */
    public static void writeProof(Mutant one, ReportModel model, Document out) {
        Line title =
                Line.code(Style.BOLD, MutantText.place(one, model)).add("  ").add(Line.code(MutantText.change(one)));
        out.failure(
                address(one),
                title,
                verdict(one),
                requireNonNullElse(one.message(), verdict(one).description()),
                () -> {
                    out.diff(MutantText.diff(one));
                    out.text(Line.of("It passes every case, but fails on this input."));
                    List<Document.Quote> quotes =
                            new ArrayList<>(List.of(new Document.Quote("Input", requireNonNullElse(one.input(), ""))));
                    if (one.answer() != null) {
                        quotes.add(new Document.Quote("Answer", one.answer()));
                    }
                    if (one.output() != null) {
                        quotes.add(new Document.Quote("Output of the mutant", one.output()));
                    }
                    out.quotes("The input and both outputs", quotes);
                    CounterexampleSection.writeSaved("case", one.savedCase(), out);
                    CounterexampleSection.writeSaved("mutant", one.savedSource(), out);
                });
    }

    private static void writeSurvivors(ReportModel model, Document out) {
        List<Mutant> all =
                MutantText.with(Mutant.Status.SURVIVED, model.results().mutants());
        if (all.isEmpty()) {
            return;
        }
        Table table = new Table(List.of(Column.text("Where", 100, UNTITLED), Column.text("Change", 300, UNTITLED)));
        for (Mutant one : out.first(all, SURVIVORS)) {
            table.add(Line.code(Style.DIM, MutantText.place(one, model)), Line.code(MutantText.brief(one)));
        }
        out.folded(Line.of(Style.BOLD, Numbers.count(all.size(), "survivor")), all.size() <= OPEN_SURVIVORS, () -> {
            out.text(Line.of(
                    Style.DIM,
                    "They pass the suite, but no input was found on which they fail. They may be harmless."));
            out.table(table, all.size() - table.rows().size());
        });
        out.gap();
    }

    private static List<Mutant> proven(ReportModel model) {
        return MutantText.with(Mutant.Status.PROVEN_WRONG, model.results().mutants());
    }

    private static Verdict verdict(Mutant one) {
        return requireNonNullElse(one.verdict(), Verdict.WA);
    }

    private static String address(Mutant one) {
        return Address.of(
                "mutant",
                one.suite(),
                one.solution(),
                one.file(),
                one.line() + "." + one.column(),
                one.before(),
                one.after());
    }
}
