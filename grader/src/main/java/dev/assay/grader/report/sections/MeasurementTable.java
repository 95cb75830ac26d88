package dev.assay.grader.report.sections;

import static dev.assay.grader.report.console.Table.Trait.NOT_IN_TERMINAL;
import static dev.assay.grader.report.console.Table.Trait.TERMINAL_ONLY;
import static dev.assay.grader.report.console.Table.Trait.UNTITLED;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ShortNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Measurements: a table for each suite, with a row for each case and program, and a column for each metric. */
public final class MeasurementTable {
    private static final Limit ROWS = new Limit(Limit.ALL, 60, Limit.ALL);

    private MeasurementTable() {}

    /** With {@code brief}, a suite shows its totals alone. */
    public static void write(List<Measurement> measurements, ShortNames names, Document out, boolean brief) {
        Map<String, List<Measurement>> suites = new LinkedHashMap<>();
        for (Measurement measurement : measurements) {
            if (!brief || measurement.caseName() == null) {
                suites.computeIfAbsent(requireNonNullElse(measurement.suite(), ""), name -> new ArrayList<>())
                        .add(measurement);
            }
        }
        suites.forEach((suite, own) -> writeSuite(suite, own, names, out));
    }

    private static void writeSuite(String suite, List<Measurement> measurements, ShortNames names, Document out) {
        List<String> metrics =
                measurements.stream().map(Measurement::metric).distinct().toList();
        boolean several =
                measurements.stream().map(Measurement::program).distinct().count() > 1;
        // The reader of a terminal has just typed the one program's name.
        boolean namesPrograms = several
                || (suite.isEmpty() && out.screen() == null && names.mode().isEmpty());
        Map<List<String>, Map<String, Measurement>> rows = new LinkedHashMap<>();
        for (Measurement measurement : measurements) {
            String label = label(measurement.name(), measurement.suite(), measurement.caseName());
            String program = namesPrograms && !label.equals(measurement.program()) ? measurement.program() : "";
            rows.computeIfAbsent(List.of(program, names.of(label), measurement.name()), key -> new LinkedHashMap<>())
                    .put(measurement.metric(), measurement);
        }
        List<Column> columns =
                new ArrayList<>(List.of(Column.text("Program", 40, UNTITLED), Column.left("Benchmark", UNTITLED)));
        for (String metric : metrics) {
            columns.add(Column.right(Metric.labelOf(metric)));
            columns.add(Column.left("", TERMINAL_ONLY));
            columns.add(Column.left("Interval", NOT_IN_TERMINAL));
        }
        columns.add(Column.right("Runs"));
        Table table = new Table(columns);
        out.first(List.copyOf(rows.keySet()), ROWS)
                .forEach(key -> table.add(cells(key, requireNonNull(rows.get(key)), metrics)));
        Line heading = suite.isEmpty() || several
                ? Line.of(Style.BOLD, "Measured alone")
                : Line.code(Style.BOLD, measurements.get(0).program());
        out.heading(heading.add(Style.BOLD, suite.isEmpty() ? "" : " on ")
                .addCode(Style.BOLD, suite)
                .add(Style.DIM, " · " + Numbers.intervals(measurements)));
        Screen screen = out.screen();
        boolean narrow = screen != null && !several && table.width() > screen.columns();
        out.table(
                narrow ? withoutPrograms(table).withNamesAbove() : table,
                rows.size() - table.rows().size());
        out.gap();
    }

    private static Table withoutPrograms(Table table) {
        Table rest = new Table(table.columns().subList(1, table.columns().size()));
        table.rows().forEach(row -> rest.add(row.cells().subList(1, row.cells().size()), row.notes()));
        return rest;
    }

    private static Line[] cells(List<String> key, Map<String, Measurement> row, List<String> metrics) {
        Measurement first = row.values().iterator().next();
        Style style = first.suite() != null && first.caseName() == null ? Style.BOLD : Style.PLAIN;
        List<Line> cells = new ArrayList<>(List.of(Line.code(key.get(0)), Line.code(style, key.get(1))));
        for (String metric : metrics) {
            Measurement measurement = row.get(metric);
            cells.add(
                    Line.of(style, measurement == null ? "" : Numbers.column(measurement.value(), measurement.unit())));
            cells.add(Line.of(Style.DIM, measurement == null ? "" : Numbers.margin(measurement)));
            cells.add(Line.of(Style.DIM, measurement == null ? "" : Numbers.interval(measurement)));
        }
        // A harness may give only the mean of one metric, as hyperfine does of the CPU time.
        int runs = row.values().stream()
                .mapToInt(one -> one.samples().size())
                .max()
                .orElse(0);
        cells.add(Line.of(Style.DIM, runs == 0 ? Numbers.NONE : Integer.toString(runs)));
        return cells.toArray(Line[]::new);
    }

    /** A benchmark's name, for a table whose heading already names the suite. */
    static String label(String name, @Nullable String suite, @Nullable String caseName) {
        return caseName != null ? caseName : suite != null ? "total" : name;
    }
}
