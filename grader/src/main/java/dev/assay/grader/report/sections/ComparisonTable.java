package dev.assay.grader.report.sections;

import static dev.assay.grader.report.console.Table.Trait.NOT_IN_TERMINAL;
import static dev.assay.grader.report.console.Table.Trait.TERMINAL_ONLY;
import static dev.assay.grader.report.console.Table.Trait.UNTITLED;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Metric;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.report.view.ShortNames;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comparisons, with a row for each benchmark and metric. */
public final class ComparisonTable {
    /** Above this many rows, the unchanged cases are only counted. */
    private static final Limit UNCHANGED = new Limit(30, 30, Limit.ALL);

    /** The cells on each side of "no change" in the picture of an interval. */
    private static final int HALF_WIDTH = 8;

    /** The indexes of two columns. */
    private static final int INTERVAL = 5;

    private static final int PAIRS = 7;

    /** What a row gives up as the terminal gets narrower. */
    private enum Detail {
        PICTURE,
        NO_PICTURE,
        INTERVAL_BELOW
    }

    private ComparisonTable() {}

    /** A table for each baseline, candidate and suite, under a heading that names them. */
    public static void writeBySides(ReportModel model, Document out) {
        Map<List<String>, List<Comparison>> groups = new LinkedHashMap<>();
        for (Comparison one : model.results().comparisons()) {
            List<String> key = List.of(requireNonNullElse(one.suite(), ""), one.baseline(), one.candidate());
            groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(one);
        }
        groups.values().forEach(group -> writeUnderHeading(group, model.shortNames(), out));
    }

    private static void writeUnderHeading(List<Comparison> comparisons, ShortNames names, Document out) {
        Comparison first = comparisons.get(0);
        boolean oneThreshold =
                comparisons.stream().map(Comparison::threshold).distinct().count() == 1;
        out.heading(sides(first, Style.BOLD)
                .add(first.suite() == null ? "" : " on " + first.suite())
                .add(Style.DIM, oneThreshold ? " · threshold " + Numbers.threshold(first.threshold()) : ""));
        List<Comparison> shown = worthShowing(comparisons, out.allowed(UNCHANGED));
        if (first.suite() == null && shown.size() < comparisons.size()) {
            putChangesFirst(shown);
        }
        List<Line> labels = new ArrayList<>();
        String previous = null;
        for (Comparison one : shown) {
            labels.add(Line.code(weight(one), one.name().equals(previous) ? "" : names.of(label(one))));
            previous = one.name();
        }
        out.table(fitted(shown, labels, !oneThreshold, out.screen()), 0);
        if (first.suite() == null || shown.stream().anyMatch(row -> row.caseName() != null)) {
            int open = countLeftOut(comparisons, shown, one -> one.status() == Status.INCONCLUSIVE);
            int notRun = countLeftOut(comparisons, shown, Comparison::isNotRun);
            out.leftOut(open - notRun, "more inconclusive");
            out.leftOut(notRun, "not run");
            out.leftOut(comparisons.size() - shown.size() - open, "more unchanged");
        }
        out.gap();
    }

    /** One table of any comparisons, in their order and then their notes. */
    public static void write(List<Comparison> comparisons, ReportModel model, Limit limit, Document out) {
        List<Comparison> shown = out.first(comparisons, limit);
        List<Line> labels = shown.stream()
                .map(one -> Line.code(model.shortNames().of(one.name()))
                        .add(model.sides() == null ? Line.of(": ").add(sides(one, Style.PLAIN)) : new Line()))
                .toList();
        out.table(table(shown, labels, false, Detail.NO_PICTURE), comparisons.size() - shown.size());
        Map<String, Set<String>> notes = new LinkedHashMap<>();
        for (Comparison one : shown) {
            if (one.note() != null && hasValues(one)) {
                notes.computeIfAbsent(one.note(), unused -> new LinkedHashSet<>())
                        .add(model.shortNames().of(one.name()));
            }
        }
        notes.forEach((note, names) -> out.note(Line.code(Text.some(names, 2)).add(": " + note)));
    }

    /** {@code old → new}. */
    public static Line sides(Comparison comparison, Style style) {
        return Line.code(style, comparison.baseline()).add(" → ").addCode(style, comparison.candidate());
    }

    /** The fullest table that keeps to a terminal's width. */
    private static Table fitted(
            List<Comparison> shown, List<Line> labels, boolean withThreshold, @Nullable Screen screen) {
        int width = screen == null ? Integer.MAX_VALUE : screen.columns();
        Table full = table(shown, labels, withThreshold, Detail.PICTURE);
        Table plain = table(shown, labels, withThreshold, Detail.NO_PICTURE);
        return Stream.of(full, plain, plain.withNamesAbove())
                .filter(table -> table.width() <= width)
                .findFirst()
                .orElseGet(() -> table(shown, labels, withThreshold, Detail.INTERVAL_BELOW)
                        .withNamesAbove());
    }

    private static Table table(List<Comparison> shown, List<Line> labels, boolean withThreshold, Detail detail) {
        boolean below = detail == Detail.INTERVAL_BELOW;
        boolean changes = shown.stream().anyMatch(one -> one.ratio() != null);
        boolean paired = changes && !below && shown.stream().anyMatch(one -> one.pairs() != null);
        Table.Trait[] titled = changes ? new Table.Trait[0] : new Table.Trait[] {UNTITLED};
        Table table = new Table(List.of(
                Column.left("Benchmark", UNTITLED),
                Column.left("Metric", UNTITLED),
                Column.right("Old", titled),
                Column.right("New", titled),
                Column.right("Change", titled),
                Column.left(below ? "" : "99% interval", titled),
                Column.left("", TERMINAL_ONLY),
                Column.right(paired ? "Pairs" : "", TERMINAL_ONLY),
                Column.right("Threshold", NOT_IN_TERMINAL),
                Column.left("Basis", NOT_IN_TERMINAL),
                Column.left("Result", UNTITLED)));
        for (int i = 0; i < shown.size(); i++) {
            List<Line> cells = Arrays.asList(row(shown.get(i), labels.get(i), detail == Detail.PICTURE, withThreshold));
            List<Line> notes = new ArrayList<>();
            if (below && hasValues(shown.get(i))) {
                Line interval = cells.set(INTERVAL, new Line());
                Line pairs = cells.set(PAIRS, new Line());
                if (!interval.isEmpty()) {
                    notes.add(Line.of(
                            Style.DIM,
                            "   99% interval " + interval.text()
                                    + (pairs.isEmpty() ? "" : ", " + pairs.text() + " pairs")));
                }
            }
            table.add(cells, notes);
        }
        return table;
    }

    /** Every total and every change, and of many benchmarks only the first inconclusive ones. If there is room, also each case's first metric. */
    private static List<Comparison> worthShowing(List<Comparison> comparisons, int maxRows) {
        long names = comparisons.stream().map(Comparison::name).distinct().count();
        Set<String> seen = new HashSet<>();
        int inconclusive = 0;
        List<Comparison> shown = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            boolean firstMetric = seen.add(comparison.name());
            if (isOpen(comparison)
                    && !isTotal(comparison)
                    && maxRows != Limit.ALL
                    && (comparison.isNotRun() || ++inconclusive > maxRows / 3)
                    && names > maxRows) {
                continue;
            }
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

    /** A benchmark's rows stay together. */
    private static void putChangesFirst(List<Comparison> shown) {
        Map<String, Integer> ranks = new HashMap<>();
        for (Comparison one : shown) {
            int rank = switch (one.status()) {
                case REGRESSION, MISSING, ACCEPTED -> 0;
                case IMPROVEMENT -> 2;
                default -> one.likelyRegression() ? 1 : 3;
            };
            ranks.merge(one.name(), rank, Math::min);
        }
        shown.sort(Comparator.comparingInt(one -> ranks.getOrDefault(one.name(), 0)));
    }

    private static int countLeftOut(List<Comparison> all, List<Comparison> shown, Predicate<Comparison> kind) {
        return (int)
                (all.stream().filter(kind).count() - shown.stream().filter(kind).count());
    }

    /** Whether not even the direction of the change is known. */
    private static boolean isOpen(Comparison comparison) {
        return comparison.status() == Status.INCONCLUSIVE && !comparison.likelyRegression();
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
        Line metric = Line.of(Metric.SCORE.is(comparison.metric()) ? "" : view.metric());
        Line verdict = Line.of(style(comparison), view.status());
        if (!hasValues(comparison)) {
            return new Line[] {
                label,
                metric,
                verdict.add(
                        Style.DIM,
                        comparison.note() == null
                                ? comparison.isSameCode() ? ": same code" : ""
                                : ": " + comparison.note())
            };
        }
        return new Line[] {
            label,
            metric,
            Line.of(orBlank(view.oldValue())),
            Line.of(orBlank(view.newValue())),
            Line.of(isOpen(comparison) ? Style.PLAIN : style(comparison), orBlank(view.change())),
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
