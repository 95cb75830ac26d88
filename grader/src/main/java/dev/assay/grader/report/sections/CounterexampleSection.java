package dev.assay.grader.report.sections;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The inputs on which a solution disagrees with the reference. */
public final class CounterexampleSection {
    private static final Limit SHOWN = new Limit(Limit.ALL, 100, Limit.ALL);

    private CounterexampleSection() {}

    public static void write(ReportModel model, Document out) {
        List<Counterexample> all = model.results().counterexamples();
        if (all.isEmpty()) {
            return;
        }
        out.section("counterexamples", "Counter-examples", "", () -> {
            List<Counterexample> shown = out.first(all, SHOWN);
            for (Counterexample one : shown) {
                Line title = Line.code(Style.BOLD, model.nameOf(one.suite(), one.solution()));
                out.failure(address(one), title, one.verdict(), reason(one), () -> writeDetail(one, model, out));
            }
            out.leftOut(all.size() - shown.size(), "more");
        });
    }

    /** A line for each, to open a report with. */
    public static List<Document.Entry> entries(ReportModel model) {
        return model.results().counterexamples().stream()
                .map(one -> new Document.Entry(
                        one.verdict().name(),
                        null,
                        model.nameOf(one.suite(), one.solution()),
                        reason(one),
                        address(one)))
                .toList();
    }

    public static String reason(Counterexample one) {
        return requireNonNullElse(one.message(), one.verdict().description());
    }

    /** The input, both outputs and the command. */
    public static void writeDetail(Counterexample one, ReportModel model, Document out) {
        if (model.results().kind() == RunKind.MUTATE) {
            out.text(Line.of(Style.BOLD, "Accepted solutions disagree")
                    .add(" in ")
                    .add(Line.code(one.suite()))
                    .add(": ")
                    .add(Line.code(one.solution()))
                    .add(" and ")
                    .add(Line.code(one.reference())));
        }
        List<Document.Quote> quotes = new ArrayList<>(List.of(
                new Document.Quote("Input", one.input()),
                new Document.Quote("Answer of " + one.reference(), one.answer()),
                new Document.Quote("Output of " + one.solution(), one.output())));
        if (one.stderr() != null) {
            quotes.add(new Document.Quote("Standard error", one.stderr()));
        }
        out.quotes("The input and both outputs", quotes);
        String shrunk = one.inputBytes() < one.originalBytes()
                ? ", shrunk from " + Numbers.count(one.originalBytes(), "byte")
                : "";
        out.text(Line.of(Style.DIM, "The input has " + Numbers.count(one.inputBytes(), "byte") + shrunk + "; from ")
                .addCode(Style.DIM, one.origin()));
        writeSaved("case", one.saved(), out);
        if (one.rerun() != null) {
            out.command("Run it again", one.rerun());
        }
    }

    static void writeSaved(String what, @Nullable String path, Document out) {
        if (path != null) {
            out.text(Line.of(Style.DIM, "The " + what + " is saved as ").add(Line.code(path)));
        }
    }

    private static String address(Counterexample one) {
        return Address.of("counterexample", one.suite(), one.solution(), one.reference());
    }
}
