package dev.assay.grader.console;

import java.util.ArrayList;
import java.util.List;

/** Rows of cells that are aligned in columns. */
public final class Table {
    private final List<List<Line>> rows = new ArrayList<>();
    private final String alignments;

    /** {@code alignments} has {@code <} for each left-aligned column, and {@code >} for each right-aligned one. */
    public Table(String alignments, String... headings) {
        this.alignments = alignments;
        List<Line> row = new ArrayList<>();
        for (String heading : headings) {
            row.add(Line.of(Style.DIM, heading));
        }
        if (!row.isEmpty()) {
            rows.add(row);
        }
    }

    /** A row may have fewer cells than there are columns. Its last cell may then span the other columns, and widens none. */
    public void add(Line... cells) {
        rows.add(List.of(cells));
    }

    public void print(Screen screen) {
        int[] widths = new int[alignments.length()];
        for (List<Line> row : rows) {
            for (int i = 0; i < row.size() - (row.size() < widths.length ? 1 : 0); i++) {
                widths[i] = Math.max(widths[i], row.get(i).width());
            }
        }
        for (List<Line> row : rows) {
            Line line = new Line();
            for (int i = 0; i < row.size(); i++) {
                boolean spans = i == row.size() - 1 && row.size() < widths.length;
                if (widths[i] > 0 || spans) {
                    String padding =
                            " ".repeat(Math.max(0, widths[i] - row.get(i).width()));
                    boolean right = alignments.charAt(i) == '>' && !spans;
                    line.add(right ? "  " + padding : "  ").add(row.get(i)).add(right ? "" : padding);
                }
            }
            screen.print(line);
        }
    }
}
