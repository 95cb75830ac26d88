package dev.assay.grader.report.sections;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.console.Line;
import dev.assay.grader.report.console.Table;
import dev.assay.grader.report.document.Document;
import dev.assay.grader.report.document.Limit;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Text;
import java.util.List;

/** Findings, with a row for each. */
public final class FindingTable {
    private FindingTable() {}

    public static void write(List<Finding> findings, Limit limit, Document out) {
        Table table = new Table("<<<", "Code", "Where", "What");
        for (Finding one : out.first(findings, limit)) {
            table.add(
                    List.of(
                            Line.code(one.code()),
                            Line.code(ReportModel.placeOf(one)),
                            Line.of(Text.oneLine(one.message()))),
                    one.fix() == null ? List.of() : List.of(Line.of("Fix: ").add(one.fix())));
        }
        out.table(table, findings.size() - table.rows().size());
    }
}
