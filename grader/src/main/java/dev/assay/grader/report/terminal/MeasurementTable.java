package dev.assay.grader.report.terminal;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.console.Line;
import dev.assay.grader.console.Screen;
import dev.assay.grader.console.Style;
import dev.assay.grader.console.Table;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measurements: a table for each suite, with a row for each case and program, and a column for each metric. */
final class MeasurementTable {
    private MeasurementTable() {}

    /** With {@code brief}, a suite shows its totals alone. */
    static void print(List<Measurement> measurements, Screen screen, boolean brief) {
        Map<String, List<Measurement>> suites = new LinkedHashMap<>();
        for (Measurement measurement : measurements) {
            if (!brief || measurement.caseName() == null) {
                suites.computeIfAbsent(requireNonNullElse(measurement.suite(), ""), name -> new ArrayList<>())
                        .add(measurement);
            }
        }
        suites.forEach((suite, own) -> printSuite(suite, own, screen));
    }

    private static void printSuite(String suite, List<Measurement> measurements, Screen screen) {
        List<String> metrics =
                measurements.stream().map(Measurement::metric).distinct().toList();
        boolean several =
                measurements.stream().map(Measurement::program).distinct().count() > 1;
        Map<List<String>, Map<String, Measurement>> rows = new LinkedHashMap<>();
        for (Measurement measurement : measurements) {
            String label = label(measurement.name(), measurement.suite(), measurement.caseName());
            String program = several && !label.equals(measurement.program()) ? measurement.program() : "";
            rows.computeIfAbsent(List.of(program, label, measurement.name()), key -> new LinkedHashMap<>())
                    .put(measurement.metric(), measurement);
        }
        List<String> headings = new ArrayList<>(List.of("", ""));
        for (String metric : metrics) {
            headings.addAll(List.of(Metric.labelOf(metric), ""));
        }
        headings.add("runs");
        Table table = new Table("<<" + "><".repeat(metrics.size()) + ">", headings.toArray(String[]::new));
        rows.forEach((key, row) -> table.add(cells(key, row, metrics)));
        screen.print(Line.of(
                        Style.BOLD,
                        suite.isEmpty()
                                ? "Measured alone"
                                : (several
                                                ? "Measured alone"
                                                : measurements.get(0).program()) + " on " + suite)
                .add(Style.DIM, " · 99% intervals"));
        table.print(screen);
        screen.blank();
    }

    private static Line[] cells(List<String> key, Map<String, Measurement> row, List<String> metrics) {
        Measurement first = row.values().iterator().next();
        Style style = first.suite() != null && first.caseName() == null ? Style.BOLD : Style.PLAIN;
        List<Line> cells = new ArrayList<>(List.of(Line.of(Text.shorten(key.get(0), 40)), Line.of(style, key.get(1))));
        for (String metric : metrics) {
            Measurement measurement = row.get(metric);
            cells.add(
                    Line.of(style, measurement == null ? "" : Numbers.column(measurement.value(), measurement.unit())));
            cells.add(Line.of(Style.DIM, measurement == null ? "" : Numbers.margin(measurement)));
        }
        // A harness may give only the mean of one metric, as hyperfine does of the CPU time.
        int runs = row.values().stream()
                .mapToInt(one -> one.samples().size())
                .max()
                .orElse(0);
        cells.add(Line.of(Style.DIM, Integer.toString(runs)));
        return cells.toArray(Line[]::new);
    }

    /** A benchmark's name, for a table whose heading already names the suite. */
    static String label(String name, @Nullable String suite, @Nullable String caseName) {
        return caseName != null ? caseName : suite != null ? "total" : name;
    }
}
