package dev.assay.grader.report.sections;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Overall;
import dev.assay.grader.model.Results;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.BenchmarkGroup;
import dev.assay.grader.report.view.ChangeWords;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.GroupWinner;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.ShortNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sentences that sum up a timing report: the answer, and how it was measured. */
public final class TimingSummary {
    /** The labels in the environment's method that say how a harness was run. */
    private static final List<String> METHOD = List.of("forks", "warm-up", "iterations", "intervals", "JVM flags");

    private static final Limit UNTIMED = new Limit(3, 5, 20);

    private TimingSummary() {}

    /** The geometric mean, what the statuses rest on, and the changed code that nothing times. */
    public static void writeAnswer(ReportModel model, Document out) {
        Results results = model.results();
        Overall overall = results.overall();
        Line line = new Line();
        if (overall != null && overall.benchmarks() > 1) {
            String interval = ChangeWords.TIME.interval(overall.low(), overall.high());
            String mean = ChangeWords.TIME.of(overall.ratio());
            boolean unclear =
                    overall.low() != null && overall.high() != null && overall.low() < 1 && overall.high() > 1;
            line.add("Overall: ")
                    .add(Style.BOLD, unclear ? "no clear change" : mean)
                    .add(" (geometric mean of " + Numbers.count(overall.benchmarks(), "benchmark")
                            + (unclear ? ": " + mean : "")
                            + (overall.low() == null ? ", with no interval). " : "; 99% interval " + interval + "). "));
        }
        line.add(bases(results.comparisons()));
        if (!line.isEmpty()) {
            out.paragraph(line);
        }
        List<String> untimed = results.untimedChanges();
        if (!untimed.isEmpty()) {
            Line methods = Line.of("No benchmark runs " + Numbers.count(untimed.size(), "changed method") + ": ");
            List<String> named = out.first(untimed, UNTIMED);
            for (int i = 0; i < named.size(); i++) {
                methods.add(i == 0 ? "" : ", ").add(Line.code(named.get(i)));
            }
            out.paragraph(methods.add(
                    named.size() < untimed.size()
                            ? " and " + (untimed.size() - named.size()) + " more, which --json lists."
                            : "."));
        }
    }

    /** Each benchmark counts once, by the most thorough of its rows. Empty if all were simply measured. */
    private static String bases(List<Comparison> comparisons) {
        Map<List<String>, Comparison.Basis> bases = new HashMap<>();
        for (Comparison one : comparisons) {
            if (one.basis() != null && !new ComparisonView(one).isSubScore()) {
                bases.merge(List.of(one.name(), one.candidate()), one.basis(), (a, b) -> a.compareTo(b) > 0 ? a : b);
            }
        }
        int screened = Collections.frequency(bases.values(), Comparison.Basis.SCREENED);
        int untouched = Collections.frequency(bases.values(), Comparison.Basis.SAME_CODE);
        long notRun = comparisons.stream().filter(Comparison::isNotRun).count();
        return screened + untouched == 0
                ? ""
                : Numbers.count(bases.size() - screened - untouched, "benchmark") + " measured, "
                        + Numbers.number(screened) + " screened, " + Numbers.number(untouched)
                        + " untouched by the change"
                        + (notRun == 0 ? "." : ", " + Numbers.number(notRun) + " not run.");
    }

    /** The groups in which the methods differ most come first. */
    public static List<BenchmarkGroup> mostTelling(List<BenchmarkGroup> groups) {
        Map<String, Double> spreads = new HashMap<>();
        groups.forEach(group -> spreads.put(group.id(), GroupWinner.of(group).spread()));
        return groups.stream()
                .sorted(Comparator.comparingDouble(group -> -spreads.getOrDefault(group.id(), 1.0)))
                .toList();
    }

    /** Writes {@link #method}, unless it is empty. */
    public static void writeMethod(ReportModel model, Document out) {
        String method = method(model);
        if (!method.isEmpty()) {
            out.paragraph(Line.of(Style.DIM, method));
        }
    }

    /** What the short names leave out, and how a harness was run. May be empty. */
    public static String method(ReportModel model) {
        List<String> parts = new ArrayList<>();
        ShortNames names = model.shortNames();
        if (!names.packageName().isEmpty()) {
            parts.add("package " + names.packageName());
        }
        if (!names.mode().isEmpty()) {
            parts.add("mode " + names.mode());
        }
        Environment environment = model.results().environment();
        List<String> labels =
                METHOD.stream().filter(environment.method()::containsKey).toList();
        labels.forEach(label -> parts.add(label + ": " + environment.method().get(label)));
        if (!labels.isEmpty() && environment.java() != null) {
            parts.add(environment.java());
        }
        String text = String.join(" · ", parts);
        return text.isEmpty() ? "" : Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
