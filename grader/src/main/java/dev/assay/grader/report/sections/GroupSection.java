package dev.assay.grader.report.sections;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Screen;
import dev.assay.grader.report.console.Style;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.console.Table.Column;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.BenchmarkGroup;
import dev.assay.grader.report.view.BenchmarkGroup.Cell;
import dev.assay.grader.report.view.GroupWinner;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.ReportModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each group of benchmarks: what won, a table of its methods by its parameters, and its chart. */
public final class GroupSection {
    /** In characters: what the page, or a comment, holds without scrolling sideways. */
    private static final int FILE_WIDTH = 150;

    private static final Limit ROWS = new Limit(60, 100, Limit.ALL);

    private final BenchmarkGroup group;
    private final Document out;
    private final int width;

    /** Whether a time, its margin and its ratio share one column, so that a long title has room above them. */
    private boolean joined;

    private GroupSection(BenchmarkGroup group, Document out) {
        this.group = group;
        this.out = out;
        Screen screen = out.screen();
        this.width = screen == null ? FILE_WIDTH : screen.columns();
    }

    /**
     * The groups that a report shows. Two versions of a harness are in the comparisons already, so they get only their
     * charts over a numeric parameter, and only where {@code charts} can be shown.
     */
    public static List<BenchmarkGroup> shown(ReportModel model, boolean charts) {
        boolean compared = !model.results().comparisons().isEmpty();
        return model.groups().groups().stream()
                .filter(group -> !compared
                        || !Metric.SCORE.is(group.all().get(0).time().metric())
                        || (charts && group.numericParameter() >= 0))
                .toList();
    }

    public static void write(List<BenchmarkGroup> groups, Document out) {
        groups.forEach(group -> new GroupSection(group, out).write());
    }

    public static String address(BenchmarkGroup group) {
        return Address.of("group", group.id());
    }

    private void write() {
        Line title = Line.code(Style.BOLD, group.title())
                .add(Style.DIM, group.fixed().isEmpty() ? "" : " · " + group.fixed());
        out.part(address(group), title, () -> {
            out.paragraph(GroupWinner.of(group).sentence());
            Table table = table();
            List<Table.Row> rows = table.rows();
            int all = rows.size();
            rows.subList(out.first(rows, ROWS).size(), all).clear();
            out.charts(() -> GroupCharts.of(group));
            out.table(table, all - rows.size());
        });
    }

    /** Methods side by side if they fit, or else the values of a lone parameter, or else a row for each benchmark. */
    private Table table() {
        for (int attempt = 0; attempt < 2 && !group.parameters().isEmpty(); attempt++) {
            joined = attempt > 0;
            for (Table table : group.parameters().size() == 1
                    ? List.of(methodsAcross(), valuesAcross())
                    : List.of(methodsAcross())) {
                if (table.width() <= width) {
                    return table;
                }
            }
        }
        joined = false;
        return rowForEach();
    }

    private Table methodsAcross() {
        List<Column> columns = new ArrayList<>();
        group.parameters().forEach(name -> columns.add(Column.left(name)));
        group.methods().forEach(method -> addColumns(method, columns));
        Table table = new Table(columns);
        for (List<String> point : group.points()) {
            List<Line> cells = new ArrayList<>(point.stream().map(Line::code).toList());
            group.methods().forEach(method -> addCells(group.cell(method, point), cells));
            addRow(table, cells, group.describe(point));
        }
        return table;
    }

    private Table valuesAcross() {
        List<Column> columns = new ArrayList<>(List.of(Column.left("Method")));
        group.points().forEach(point -> addColumns(group.describe(point), columns));
        Table table = new Table(columns);
        for (String method : group.methods()) {
            List<Line> cells = new ArrayList<>(List.of(Line.code(method)));
            group.points().forEach(point -> addCells(group.cell(method, point), cells));
            addRow(table, cells, method);
        }
        return table;
    }

    private Table rowForEach() {
        List<Column> columns = new ArrayList<>(List.of(Column.text("Method", FILE_WIDTH)));
        addColumns(new Unit(group.unit()).moreIsBetter() ? "Score" : "Time", columns);
        Table table = new Table(columns);
        for (List<String> point : group.points()) {
            if (!point.isEmpty()) {
                addRow(table, List.of(Line.of(Style.BOLD, group.describe(point))), group.describe(point));
            }
            for (Cell cell : group.ranking(point)) {
                List<Line> cells = new ArrayList<>(List.of(Line.code(cell.method())));
                addCells(cell, cells);
                addRow(table, cells, (cell.method() + " " + group.describe(point)).strip());
            }
        }
        return table.width() <= width || out.screen() == null ? table : table.withNamesAbove();
    }

    private void addRow(Table table, List<Line> cells, String name) {
        table.add(new Table.Row(cells, List.of(), Address.of("group", group.id(), name), null));
    }

    private void addColumns(String title, List<Column> columns) {
        String space = group.all().stream()
                .flatMap(cell -> Stream.ofNullable(cell.space()))
                .map(one -> Metric.ALLOCATION.is(one.metric()) ? "alloc." : "memory")
                .findFirst()
                .orElse("");
        columns.addAll(
                joined
                        ? List.of(Column.left(title), Column.left(""), Column.left(""), Column.right(space))
                        : List.of(
                                Column.right(title),
                                Column.left("", Table.Trait.NOT_ON_PHONE),
                                Column.right(""),
                                Column.right(space)));
    }

    private void addCells(@Nullable Cell cell, List<Line> cells) {
        if (cell == null) {
            cells.addAll(List.of(Line.of(Style.DIM, Numbers.NONE), new Line(), new Line(), new Line()));
            return;
        }
        String standing = group.standing(cell);
        boolean best = standing.equals(group.bestWord());
        Measurement space = cell.space();
        cells.add(Line.of(
                best ? Style.BOLD : Style.PLAIN,
                Numbers.column(cell.time().value(), group.unit()).replace("/op", "")));
        cells.add(Line.of(Style.DIM, Numbers.margin(cell.time())));
        cells.add(Line.of(best ? Style.GREEN : Style.PLAIN, standing));
        if (joined) {
            List<Line> own = cells.subList(cells.size() - 3, cells.size());
            Line all = new Line();
            own.stream()
                    .filter(part -> !part.isEmpty())
                    .forEach(part -> all.add(all.isEmpty() ? "" : " ").add(part));
            Collections.fill(own, new Line());
            own.set(0, all);
        }
        // What the harness itself allocates shows as a fraction of a byte.
        cells.add(Line.of(Style.DIM, space == null ? "" : Numbers.column(Math.rint(space.value()), "B")));
    }
}
