package dev.assay.grader.report.sections;

import static dev.assay.grader.report.console.Table.Trait.NOT_IN_TERMINAL;
import static dev.assay.grader.report.console.Table.Trait.TERMINAL_ONLY;
import static dev.assay.grader.report.console.Table.Trait.UNTITLED;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Comparisons, with a row for each benchmark and metric. */
public final class ComparisonTable {
    /** Above this many rows, the unchanged cases are only counted. */
    private static final Limit UNCHANGED = new Limit(30, 30, Limit.ALL);

    /** The cells on each side of "no change" in the picture of an interval. */
    private static final int HALF_WIDTH = 8;

    private ComparisonTable() {}

    /** A table for each baseline, candidate and suite, under a heading that names them. */
    public static void writeBySides(List<Comparison> comparisons, Document out) {
        Map<List<String>, List<Comparison>> groups = new LinkedHashMap<>();
        for (Comparison one : comparisons) {
            List<String> key = List.of(requireNonNullElse(one.suite(), ""), one.baseline(), one.candidate());
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(one);
        }
        groups.values().forEach(group -> writeUnderHeading(group, out));
    }

    private static void writeUnderHeading(List<Comparison> comparisons, Document out) {
        Comparison first = comparisons.get(0);
        boolean oneThreshold =
                comparisons.stream().map(Comparison::threshold).distinct().count() == 1;
        out.heading(sides(first, Style.BOLD)
                .add(first.suite() == null ? "" : " on " + first.suite())
                .add(Style.DIM, oneThreshold ? " · threshold " + Numbers.threshold(first.threshold()) : ""));
        List<Comparison> shown = worthShowing(comparisons, out.allowed(UNCHANGED));
        List<Line> labels = new ArrayList<>();
        String previous = null;
        for (Comparison one : shown) {
            labels.add(Line.code(weight(one), one.name().equals(previous) ? "" : label(one)));
            previous = one.name();
        }
        out.table(table(shown, labels, !oneThreshold, out), 0);
        if (shown.stream().anyMatch(row -> row.caseName() != null || row.suite() == null)) {
            out.leftOut(comparisons.size() - shown.size(), "more unchanged");
        }
        out.gap();
    }

    /** One table of any comparisons, in their order and by their full names, and then their notes. */
    public static void write(List<Comparison> comparisons, boolean namesSides, Limit limit, Document out) {
        List<Comparison> shown = out.first(comparisons, limit);
        List<Line> labels = shown.stream()
                .map(one -> namesSides
                        ? Line.code(one.name()).add(": ").add(sides(one, Style.PLAIN))
                        : Line.code(one.name()))
                .toList();
        out.table(table(shown, labels, false, out), comparisons.size() - shown.size());
        Map<String, Set<String>> notes = new LinkedHashMap<>();
        for (Comparison one : shown) {
            if (one.note() != null && hasValues(one)) {
                notes.computeIfAbsent(one.note(), unused -> new LinkedHashSet<>())
                        .add(one.name());
            }
        }
        notes.forEach((note, names) -> out.note(Line.code(Text.some(names, 2)).add(": " + note)));
    }

    /** {@code old → new}. */
    public static Line sides(Comparison comparison, Style style) {
        return Line.code(style, comparison.baseline()).add(" → ").addCode(style, comparison.candidate());
    }

    private static Table table(List<Comparison> shown, List<Line> labels, boolean withThreshold, Document out) {
        boolean changes = shown.stream().anyMatch(one -> one.ratio() != null);
        boolean paired = changes && shown.stream().anyMatch(one -> one.pairs() != null);
        Table.Trait[] titled = changes ? new Table.Trait[0] : new Table.Trait[] {UNTITLED};
        Table table = new Table(List.of(
                Column.left("Benchmark", UNTITLED),
                Column.left("Metric", UNTITLED),
                Column.right("Old", titled),
                Column.right("New", titled),
                Column.right("Change", titled),
                Column.left("99% interval", titled),
                Column.left("", TERMINAL_ONLY),
                Column.right(paired ? "Pairs" : "", TERMINAL_ONLY),
                Column.right("Threshold", NOT_IN_TERMINAL),
                Column.left("Basis", NOT_IN_TERMINAL),
                Column.left("Result", UNTITLED)));
        Screen screen = out.screen();
        boolean pictures = screen != null
                && screen.columns()
                        >= labels.stream().mapToInt(Line::width).max().orElse(0) + 105;
        for (int i = 0; i < shown.size(); i++) {
            table.add(row(shown.get(i), labels.get(i), pictures, withThreshold));
        }
        return table;
    }

    /** Every total and every row that is not unchanged. If there is room, also each case's first metric. */
    private static List<Comparison> worthShowing(List<Comparison> comparisons, int maxRows) {
        long names = comparisons.stream().map(Comparison::name).distinct().count();
        Set<String> seen = new HashSet<>();
        List<Comparison> shown = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            boolean firstMetric = seen.add(comparison.name());
            if (maxRows == Limit.ALL
                    || comparison.status() != Status.UNCHANGED
                    || isTotal(comparison)
                    || (comparison.suite() == null && comparisons.size() <= maxRows)
                    || (firstMetric && names <= maxRows)) {
                shown.add(comparison);
            }
        }
        return shown;
    }

    private static boolean hasValues(Comparison comparison) {
        return comparison.oldValue() != null || comparison.newValue() != null || comparison.ratio() != null;
    }

    private static Style weight(Comparison comparison) {
        return isTotal(comparison) ? Style.BOLD : Style.PLAIN;
    }

    private static boolean isTotal(Comparison comparison) {
        return comparison.suite() != null && comparison.caseName() == null;
    }

    private static String label(Comparison comparison) {
        return comparison.name().equals(comparison.candidate())
                ? ""
                : MeasurementTable.label(comparison.name(), comparison.suite(), comparison.caseName());
    }

    private static Line[] row(Comparison comparison, Line label, boolean picture, boolean withThreshold) {
        ComparisonView view = new ComparisonView(comparison);
        Status status = comparison.status();
        Line metric = Line.of(view.metric());
        Line verdict = Line.of(style(comparison), view.status());
        if (!hasValues(comparison)) {
            return new Line[] {
                label, metric, verdict.add(Style.DIM, comparison.note() == null ? "" : ": " + comparison.note())
            };
        }
        return new Line[] {
            label,
            metric,
            Line.of(orBlank(view.oldValue())),
            Line.of(orBlank(view.newValue())),
            Line.of(status == Status.UNCHANGED ? weight(comparison) : style(comparison), orBlank(view.change())),
            Line.of(Style.DIM, orBlank(view.interval())),
            picture ? picture(view) : new Line(),
            Line.of(Style.DIM, Objects.toString(comparison.pairs(), "")),
            Line.of(view.threshold()),
            Line.of(orBlank(view.basis())),
            verdict.add(
                    Style.DIM,
                    view.isBelowNoiseFloor()
                            ? " (" + view.noiseFloor() + ")"
                            : withThreshold ? " at " + view.threshold() : "")
        };
    }

    private static String orBlank(String text) {
        return text.equals(Numbers.NONE) ? "" : text;
    }

    /** The interval, on a scale that puts the two thresholds half way to its ends. */
    private static Line picture(ComparisonView view) {
        Comparison comparison = view.comparison();
        Double low = comparison.low();
        Double ratio = comparison.ratio();
        Double high = comparison.high();
        Line line = new Line();
        if (low == null || ratio == null || high == null || comparison.threshold() <= 0 || view.isBelowNoiseFloor()) {
            return line;
        }
        double step = 2 * Math.log1p(comparison.threshold()) / HALF_WIDTH;
        for (int cell = -HALF_WIDTH; cell <= HALF_WIDTH; cell++) {
            if (cell == cell(ratio, step)) {
                line.add(style(comparison), Math.abs(cell) < HALF_WIDTH ? "●" : cell < 0 ? "◀" : "▶");
            } else if (cell >= cell(low, step) && cell <= cell(high, step)) {
                line.add(style(comparison), "━");
            } else {
                line.add(Style.DIM, cell == 0 ? "·" : Math.abs(cell) == HALF_WIDTH / 2 ? "┊" : " ");
            }
        }
        return line;
    }

    private static long cell(double ratio, double step) {
        return Math.max(-HALF_WIDTH, Math.min(HALF_WIDTH, Math.round(Math.log(ratio) / step)));
    }

    private static Style style(Comparison comparison) {
        return switch (comparison.status()) {
            case REGRESSION, MISSING -> Style.RED;
            case ACCEPTED -> Style.YELLOW;
            case IMPROVEMENT -> Style.GREEN;
            case INCONCLUSIVE -> comparison.likelyRegression() ? Style.RED : Style.YELLOW;
            case NEW -> Style.CYAN;
            case UNCHANGED -> Style.DIM;
        };
    }
}
