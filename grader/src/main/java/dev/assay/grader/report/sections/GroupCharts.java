package dev.assay.grader.report.sections;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.report.chart.Axis;
import dev.assay.grader.report.chart.Chart;
import dev.assay.grader.report.chart.Ink;
import dev.assay.grader.report.chart.LinePanel;
import dev.assay.grader.report.chart.Mark;
import dev.assay.grader.report.chart.RowPanel;
import dev.assay.grader.report.view.BenchmarkGroup;
import dev.assay.grader.report.view.BenchmarkGroup.Cell;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.stats.PowerFit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The chart of a group: lines over a numeric parameter, or else bars, with a panel for each choice of the other parameters. */
public final class GroupCharts {
    private GroupCharts() {}

    /** One chart, unless there are more lines than one can hold. */
    public static List<Chart> of(BenchmarkGroup group) {
        int numeric = group.numericParameter();
        if (numeric < 0) {
            return List.of(bars(group));
        }
        List<Chart> charts = new ArrayList<>();
        int count = (group.methods().size() + Chart.MAX_SERIES - 1) / Chart.MAX_SERIES;
        for (int i = 0; i < count; i++) {
            List<String> methods = group.methods()
                    .subList(
                            i * group.methods().size() / count,
                            (i + 1) * group.methods().size() / count);
            charts.add(lines(group, numeric, methods, group.id() + (i == 0 ? "" : "+" + i)));
        }
        return charts;
    }

    private static Chart lines(BenchmarkGroup group, int numeric, List<String> methods, String id) {
        Axis x = Axis.ofParameter(group.values(numeric).stream()
                .map(value -> new Axis.Tick(Double.parseDouble(value), value))
                .toList());
        Axis y = Axis.ofValues(marks(group), group.unit(), false);
        String parameter = group.parameters().get(numeric);
        List<Chart.Panel> panels = new ArrayList<>();
        panelsOf(group, numeric).forEach((title, points) -> {
            List<LinePanel.Series> series = new ArrayList<>();
            for (String method : methods) {
                List<LinePanel.Point> own = points.stream()
                        .flatMap(point -> Stream.ofNullable(group.cell(method, point)))
                        .map(cell -> new LinePanel.Point(
                                Double.parseDouble(cell.point().get(numeric)), mark(group, cell)))
                        .toList();
                if (!own.isEmpty()) {
                    series.add(new LinePanel.Series(method, methods.indexOf(method), own));
                }
            }
            if (!series.isEmpty()) {
                panels.add(new LinePanel(
                        title, parameter + (x.scale() == Axis.Scale.LOG ? " (log scale)" : ""), x, y, series));
            }
        });
        List<String> legend = methods.stream()
                .map(method -> method + (group.parameters().size() == 1 ? exponent(group, method) : ""))
                .toList();
        return new Chart(id, group.title(), caption(group, y, "Hollow marks"), legend, panels);
    }

    /** How the time grows with the one parameter, where the points support a fit that is not flat. */
    private static String exponent(BenchmarkGroup group, String method) {
        List<PowerFit.Point> points = group.all().stream()
                .filter(cell -> cell.method().equals(method))
                .map(cell -> new PowerFit.Point(
                        Double.parseDouble(cell.point().get(0)), cell.time().cost()))
                .filter(point -> point.size() > 0)
                .toList();
        return PowerFit.of(points)
                .filter(fit -> fit.low() > 0.05 || fit.high() < -0.05)
                .map(fit -> String.format(
                        Locale.ROOT,
                        " (time ∝ %s^%.2f ± %.2f)",
                        group.parameters().get(0),
                        fit.exponent(),
                        fit.high() - fit.exponent()))
                .orElse("");
    }

    private static Chart bars(BenchmarkGroup group) {
        Axis axis = Axis.ofValues(marks(group), group.unit(), true);
        List<Chart.Panel> panels = new ArrayList<>();
        panelsOf(group, 0).forEach((title, points) -> {
            List<RowPanel.Row> rows = new ArrayList<>();
            for (List<String> point : points) {
                if (!point.isEmpty()) {
                    rows.add(RowPanel.Row.heading(group.parameters().get(0) + "=" + point.get(0)));
                }
                for (Cell cell : group.ranking(point)) {
                    rows.add(new RowPanel.Row(
                            cell.method(),
                            Ink.ofSeries(point.isEmpty() ? 0 : group.methods().indexOf(cell.method())),
                            List.of(mark(group, cell)),
                            Numbers.column(cell.time().value(), group.unit())));
                }
            }
            panels.add(new RowPanel(title, axis, rows));
        });
        return new Chart(group.id(), group.title(), caption(group, axis, "Pale bars"), List.of(), panels);
    }

    /** The points, by the values of all parameters but one. */
    private static Map<String, List<List<String>>> panelsOf(BenchmarkGroup group, int inPanel) {
        Map<String, List<List<String>>> panels = new LinkedHashMap<>();
        for (List<String> point : group.points()) {
            String title = IntStream.range(0, point.size())
                    .filter(i -> i != inPanel)
                    .mapToObj(i -> group.parameters().get(i) + "=" + point.get(i))
                    .collect(Collectors.joining(", "));
            panels.computeIfAbsent(title, key -> new ArrayList<>()).add(point);
        }
        return panels;
    }

    private static List<Mark> marks(BenchmarkGroup group) {
        return group.all().stream().map(cell -> mark(group, cell)).toList();
    }

    private static Mark mark(BenchmarkGroup group, Cell cell) {
        Measurement time = cell.time();
        String tip = cell.method() + (cell.point().isEmpty() ? "" : " at " + group.describe(cell.point())) + ": "
                + (Numbers.value(time.value(), time.unit()) + " " + Numbers.margin(time)).strip();
        return cell.isCertain()
                ? new Mark(time.value(), time.low(), time.high(), tip)
                : new Mark(time.value(), null, null, tip);
    }

    private static String caption(BenchmarkGroup group, Axis values, String uncertainMarks) {
        Unit unit = new Unit(group.unit());
        String metric = Metric.labelOf(group.all().get(0).time().metric());
        String what = unit.moreIsBetter() || !(unit.isScore() || unit.equals(Unit.SECONDS))
                ? "Score in " + unit.symbol()
                : unit.isScore() ? "Time per operation" : Character.toUpperCase(metric.charAt(0)) + metric.substring(1);
        long certain = group.all().stream().filter(Cell::isCertain).count();
        return what
                + (group.fixed().isEmpty() ? "" : " (" + group.fixed() + ")")
                + (values.scale() == Axis.Scale.LOG ? ", on a log scale" : "")
                + (unit.moreIsBetter() ? "; more is better. " : "; less is better. ")
                + (certain == 0
                        ? "There were too few runs for intervals."
                        : "Whiskers are "
                                + Numbers.intervals(
                                        group.all().stream().map(Cell::time).toList()) + ".")
                + (certain > 0 && certain < group.all().size()
                        ? " " + uncertainMarks + " had too few runs for one."
                        : "");
    }
}
