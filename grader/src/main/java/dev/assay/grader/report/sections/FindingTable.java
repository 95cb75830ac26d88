package dev.assay.grader.report.sections;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.FindingGroup;
import dev.assay.grader.support.Text;
import java.util.List;

/** Findings, with a row for each group of repeats. */
public final class FindingTable {
    private FindingTable() {}

    public static void write(List<FindingGroup> groups, Limit limit, Document out) {
        Table table = new Table("<<<", "Code", "Where", "What");
        for (FindingGroup group : out.first(groups, limit)) {
            Finding one = group.first();
            table.add(
                    List.of(Line.code(one.code()), Line.code(group.place()), Line.of(Text.oneLine(group.message()))),
                    one.fix() == null ? List.of() : List.of(Line.of("Fix: ").add(one.fix())));
        }
        out.table(table, groups.size() - table.rows().size());
    }
}
