package dev.assay.grader.report.terminal;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.report.view.ComparisonView;
import dev.assay.grader.report.view.Numbers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** One baseline against one candidate, on one suite. */
final class ComparisonTable {
    /** Above this many rows, the unchanged cases are only counted. */
    private static final int MAX_ROWS = 30;

    /** The cells on each side of "no change" in the picture of an interval. */
    private static final int HALF_WIDTH = 8;

    private ComparisonTable() {}

    static void print(List<Comparison> comparisons, Screen screen, boolean verbose) {
        Comparison first = comparisons.get(0);
        List<Double> thresholds =
                comparisons.stream().map(Comparison::threshold).distinct().toList();
        screen.print(Line.of(Style.BOLD, first.baseline())
                .add(" → ")
                .add(Style.BOLD, first.candidate())
                .add(first.suite() == null ? "" : " on " + first.suite())
                .add(Style.DIM, thresholds.size() == 1 ? " · threshold " + Numbers.threshold(first.threshold()) : ""));
        List<Comparison> shown = verbose ? comparisons : worthShowing(comparisons);
        boolean paired = shown.stream().anyMatch(comparison -> comparison.pairs() != null);
        int labels = shown.stream()
                .mapToInt(comparison -> Line.of(label(comparison)).width())
                .max()
                .orElse(0);
        boolean pictures = screen.columns() >= labels + 105;
        boolean hasChanges = shown.stream().anyMatch(comparison -> comparison.ratio() != null);
        Table table = hasChanges
                ? new Table("<<>>><<><", "", "", "old", "new", "change", "99% interval", "", paired ? "pairs" : "", "")
                : new Table("<<>>><<><");
        String previous = null;
        for (Comparison comparison : shown) {
            table.add(row(comparison, !comparison.name().equals(previous), pictures, thresholds.size() > 1));
            previous = comparison.name();
        }
        table.print(screen);
        if (shown.size() < comparisons.size()
                && shown.stream().anyMatch(row -> row.caseName() != null || row.suite() == null)) {
            screen.print(Line.of(
                    Style.DIM, "  and " + (comparisons.size() - shown.size()) + " more unchanged (-v shows all)"));
        }
        screen.blank();
    }

    /** Every total and every row that is not unchanged. If there is room, also each case's first metric. */
    private static List<Comparison> worthShowing(List<Comparison> comparisons) {
        long names = comparisons.stream().map(Comparison::name).distinct().count();
        Set<String> seen = new HashSet<>();
        List<Comparison> shown = new ArrayList<>();
        for (Comparison comparison : comparisons) {
            boolean firstMetric = seen.add(comparison.name());
            if (comparison.status() != Status.UNCHANGED
                    || isTotal(comparison)
                    || (comparison.suite() == null && comparisons.size() <= MAX_ROWS)
                    || (firstMetric && names <= MAX_ROWS)) {
                shown.add(comparison);
            }
        }
        return shown;
    }

    private static boolean isTotal(Comparison comparison) {
        return comparison.suite() != null && comparison.caseName() == null;
    }

    private static String label(Comparison comparison) {
        return comparison.name().equals(comparison.candidate())
                ? ""
                : MeasurementTable.label(comparison.name(), comparison.suite(), comparison.caseName());
    }

    private static Line[] row(Comparison comparison, boolean labelled, boolean picture, boolean withThreshold) {
        ComparisonView view = new ComparisonView(comparison);
        Status status = comparison.status();
        Style weight = isTotal(comparison) ? Style.BOLD : Style.PLAIN;
        Line label = Line.of(weight, labelled ? label(comparison) : "");
        Line metric = Line.of(view.metric());
        Line verdict = Line.of(style(comparison), view.status());
        if (comparison.oldValue() == null && comparison.newValue() == null) {
            return new Line[] {
                label, metric, verdict.add(Style.DIM, comparison.note() == null ? "" : ": " + comparison.note())
            };
        }
        return new Line[] {
            label,
            metric,
            Line.of(orBlank(view.oldValue())),
            Line.of(orBlank(view.newValue())),
            Line.of(status == Status.UNCHANGED ? weight : style(comparison), orBlank(view.change())),
            Line.of(Style.DIM, orBlank(view.interval())),
            picture ? picture(view) : new Line(),
            Line.of(Style.DIM, Objects.toString(comparison.pairs(), "")),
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
            case IMPROVEMENT -> Style.GREEN;
            case INCONCLUSIVE -> comparison.likelyRegression() ? Style.RED : Style.YELLOW;
            case NEW -> Style.CYAN;
            case UNCHANGED -> Style.DIM;
        };
    }
}
