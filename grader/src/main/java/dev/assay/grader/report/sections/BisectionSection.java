package dev.assay.grader.report.sections;

import static dev.assay.grader.report.console.Table.Trait.NOT_IN_TERMINAL;
import static dev.assay.grader.report.console.Table.Trait.NOT_ON_PHONE;
import static dev.assay.grader.report.console.Table.Trait.UNTITLED;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.BisectionView;
import dev.assay.grader.report.view.ChangeWords;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.Tone;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A bisection: the commit or the candidates, and the steps that led there. Other runs have neither part. */
public final class BisectionSection {
    private static final Limit CANDIDATES = new Limit(20, 50, 200);
    private static final Limit STEPS = new Limit(Limit.ALL, 50, Limit.ALL);
    private static final String EXPLANATION = "Each commit was timed against the good commit, in this order."
            + " A suspect was then timed against the commit before it.";

    private BisectionSection() {}

    public static void writeAnswer(ReportModel model, Document out) {
        Bisection bisection = model.results().bisection();
        if (bisection == null) {
            return;
        }
        BisectionView view = new BisectionView(bisection);
        if (view.named().isEmpty()) {
            return;
        }
        Map<String, Integer> lastSteps = lastSteps(bisection);
        String section = lastSteps.isEmpty() ? "#summary" : "#steps";
        List<Document.Entry> entries = out.first(view.named(), CANDIDATES).stream()
                .map(commit -> new Document.Entry(
                        Numbers.commit(commit),
                        commit,
                        view.subject(commit),
                        view.effect(commit),
                        lastSteps.containsKey(commit) ? Address.of("step", commit) : section))
                .toList();
        out.summary(
                Line.of(Style.BOLD, view.title()),
                Tone.BAD,
                entries,
                view.named().size() - entries.size(),
                view.notes());
    }

    public static void writeSteps(ReportModel model, Document out) {
        Bisection bisection = model.results().bisection();
        if (bisection == null) {
            return;
        }
        BisectionView view = new BisectionView(bisection);
        if (!bisection.steps().isEmpty()) {
            out.section("steps", "Steps", EXPLANATION, () -> writeTable(view, out));
        }
        if (view.named().isEmpty()) {
            // There is no answer for the notes to follow.
            view.notes().forEach(note -> out.note(Line.of(note)));
        }
        out.gap();
    }

    private static void writeTable(BisectionView view, Document out) {
        Table table = new Table(List.of(
                Column.left("Commit"),
                Column.left("Against", NOT_ON_PHONE),
                Column.text("Benchmark", 100, NOT_ON_PHONE, view.hasSeveralBenchmarks() ? UNTITLED : NOT_IN_TERMINAL),
                Column.right("Change"),
                Column.right("99% interval", NOT_ON_PHONE),
                Column.right("Pairs", NOT_ON_PHONE),
                Column.left("Result", UNTITLED),
                Column.text("Subject", 40, UNTITLED)));
        Bisection bisection = view.bisection();
        Map<String, Integer> lastSteps = lastSteps(bisection);
        List<Bisection.Step> steps = out.first(bisection.steps(), STEPS);
        for (int i = 0; i < steps.size(); i++) {
            Bisection.Step step = steps.get(i);
            table.add(new Table.Row(
                    cells(step, view),
                    step.note() == null ? List.of() : List.of(Line.of(Style.DIM, step.note())),
                    lastSteps.getOrDefault(step.commit(), -1) == i ? Address.of("step", step.commit()) : null,
                    // Without it, a phone would show two changes for one commit, and no reason.
                    step.against().equals(bisection.good()) ? null : "against " + Numbers.commit(step.against())));
        }
        out.table(table, bisection.steps().size() - steps.size());
    }

    private static List<Line> cells(Bisection.Step step, BisectionView view) {
        Style style = switch (step.result()) {
            case GOOD -> Style.GREEN;
            case BAD, CONFIRMED -> Style.RED;
            case NOT_CONFIRMED, INCONCLUSIVE, SKIPPED -> Style.YELLOW;
        };
        ChangeWords words = ChangeWords.ofMetric(step.metric());
        return List.of(
                Line.code(Numbers.commit(step.commit())),
                Line.code(Style.DIM, Numbers.commit(step.against())),
                Line.code(BisectionView.benchmark(step)),
                Line.of(words.of(step.ratio())),
                Line.of(Style.DIM, words.interval(step.low(), step.high())),
                Line.of(Style.DIM, step.pairs() == 0 ? Numbers.NONE : Integer.toString(step.pairs())),
                Line.of(style, step.result().label().replace('-', ' ')),
                Line.of(view.subject(step.commit())));
    }

    /** The index of each commit's last step, which is the one that a link leads to. */
    private static Map<String, Integer> lastSteps(Bisection bisection) {
        Map<String, Integer> indices = new HashMap<>();
        for (int i = 0; i < bisection.steps().size(); i++) {
            indices.put(bisection.steps().get(i).commit(), i);
        }
        return indices;
    }
}
