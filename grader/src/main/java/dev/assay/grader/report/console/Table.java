package dev.assay.grader.report.console;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of cells in columns, for the terminal and for every other format. */
public final class Table {
    /** How a column gives way where space is short. */
    public enum Trait {
        /** The terminal leaves out its title, since its cells speak for themselves. */
        UNTITLED,
        TERMINAL_ONLY,
        NOT_IN_TERMINAL,
        NOT_ON_PHONE
    }

    /** @param maxWidth of a column of free text, which the terminal shortens and the page wraps; else 0 */
    public record Column(Line title, boolean right, int maxWidth, List<Trait> traits) {
        public static Column left(String title, Trait... traits) {
            return new Column(Line.of(Style.DIM, title), false, 0, List.of(traits));
        }

        public static Column right(String title, Trait... traits) {
            return new Column(Line.of(Style.DIM, title), true, 0, List.of(traits));
        }

        public static Column text(String title, int maxWidth, Trait... traits) {
            return new Column(Line.of(Style.DIM, title), false, maxWidth, List.of(traits));
        }

        public boolean is(Trait trait) {
            return traits.contains(trait);
        }
    }

    /**
     * @param cells may be fewer than the columns. The last cell then spans the other columns, and widens none.
     * @param notes lines to show below the cells
     * @param address what a link to this row looks like, with its {@code #}
     * @param phoneNote what a phone must say in place of the columns that it leaves out
     */
    public record Row(
            List<Line> cells,
            List<Line> notes,
            @Nullable String address,
            @Nullable String phoneNote) {}

    private final List<Column> columns;
    private final List<Row> rows = new ArrayList<>();

    public Table(List<Column> columns) {
        this.columns = columns;
    }

    /** {@code alignments} has {@code <} for each left-aligned column, and {@code >} for each right-aligned one. */
    public Table(String alignments, String... titles) {
        this(new ArrayList<>());
        for (int i = 0; i < alignments.length(); i++) {
            String title = i < titles.length ? titles[i] : "";
            columns.add(alignments.charAt(i) == '>' ? Column.right(title) : Column.left(title));
        }
    }

    public void add(Line... cells) {
        add(List.of(cells), List.of());
    }

    public void add(List<Line> cells, List<Line> notes) {
        add(new Row(cells, notes, null, null));
    }

    public void add(Row row) {
        rows.add(row);
    }

    public List<Column> columns() {
        return columns;
    }

    public List<Row> rows() {
        return rows;
    }

    /** The table as a file shows it: without the terminal's own columns, and without those that are empty. */
    public Table forFile() {
        boolean[] kept = new boolean[columns.size()];
        for (Row row : rows) {
            for (int i = 0; i < ownCells(row); i++) {
                kept[i] |= !row.cells().get(i).isEmpty() && !columns.get(i).is(Trait.TERMINAL_ONLY);
            }
        }
        for (Row row : rows) {
            // A cell that spans needs a column to start in.
            int next = ownCells(row);
            while (next < kept.length - 1 && columns.get(next).is(Trait.TERMINAL_ONLY)) {
                next++;
            }
            if (next < kept.length) {
                kept[next] = true;
            }
        }
        return only(kept, false);
    }

    /** How many of a row's cells lie in one column each. */
    private int ownCells(Row row) {
        int count = row.cells().size();
        return count < columns.size() ? count - 1 : count;
    }

    private Table only(boolean[] kept, boolean shorten) {
        Table table = new Table(new ArrayList<>());
        for (int i = 0; i < kept.length; i++) {
            if (kept[i]) {
                table.columns.add(columns.get(i));
            }
        }
        for (Row row : rows) {
            List<Line> cells = new ArrayList<>();
            for (int i = 0; i < row.cells().size(); i++) {
                Line cell = row.cells().get(i);
                int max = columns.get(i).maxWidth();
                if (i == ownCells(row)) {
                    cells.add(cell);
                } else if (kept[i]) {
                    cells.add(shorten && max > 0 ? cell.shortened(max) : cell);
                }
            }
            table.add(new Row(cells, row.notes(), row.address(), row.phoneNote()));
        }
        return table;
    }

    public void print(Screen screen) {
        print(screen, false);
    }

    /** With {@code whole}, no cell is shortened. */
    public void print(Screen screen, boolean whole) {
        boolean[] kept = new boolean[columns.size()];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = !columns.get(i).is(Trait.NOT_IN_TERMINAL);
        }
        Table shown = only(kept, !whole);
        List<Line> titles = new ArrayList<>();
        boolean titled = false;
        for (Column column : shown.columns) {
            titles.add(column.is(Trait.UNTITLED) ? new Line() : column.title());
            titled |= !titles.get(titles.size() - 1).isEmpty();
        }
        if (titled) {
            shown.rows.add(0, new Row(titles, List.of(), null, null));
        }
        shown.printAligned(screen);
    }

    /** How many columns it takes in a terminal, apart from cells that span. */
    public int width() {
        int[] widths = widths();
        int width = 0;
        for (int i = 0; i < widths.length; i++) {
            Column column = columns.get(i);
            int own = Math.max(
                    widths[i], column.is(Trait.UNTITLED) ? 0 : column.title().width());
            width += own == 0 || column.is(Trait.NOT_IN_TERMINAL) ? 0 : own + 2;
        }
        return width;
    }

    /** For a narrow terminal: the first cell of each row gets a line of its own. */
    public Table withNamesAbove() {
        List<Column> narrow = new ArrayList<>(columns);
        narrow.set(0, Column.left(""));
        Table table = new Table(narrow);
        for (Row row : rows) {
            List<Line> cells = new ArrayList<>(row.cells());
            Line name = cells.set(0, Line.of(" "));
            if (!name.isEmpty()) {
                table.add(name);
            }
            if (cells.size() > 1) {
                table.add(cells, row.notes());
            }
        }
        return table;
    }

    private int[] widths() {
        int[] widths = new int[columns.size()];
        for (Row row : rows) {
            for (int i = 0; i < ownCells(row); i++) {
                widths[i] = Math.max(widths[i], row.cells().get(i).width());
            }
        }
        return widths;
    }

    private void printAligned(Screen screen) {
        int[] widths = widths();
        for (Row row : rows) {
            Line line = new Line();
            for (int i = 0; i < row.cells().size(); i++) {
                Line cell = row.cells().get(i);
                boolean spans = i == ownCells(row);
                if (widths[i] > 0 || spans) {
                    String padding = " ".repeat(Math.max(0, widths[i] - cell.width()));
                    boolean right = columns.get(i).right() && !spans;
                    line.add(right ? "  " + padding : "  ").add(cell).add(right ? "" : padding);
                }
            }
            screen.print(line);
            for (Line note : row.notes()) {
                screen.print(Line.of("    ").add(note));
            }
        }
    }
}
