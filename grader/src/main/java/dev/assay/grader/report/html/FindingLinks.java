package dev.assay.grader.report.html;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.view.FindingGroup;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The addresses of findings: the code and the place, and also the message where those two are not enough. A repeat has that of its row. */
final class FindingLinks {
    private final Map<List<String>, Integer> counts = new HashMap<>();

    private final Map<Finding, Finding> rows = new HashMap<>();

    FindingLinks(List<Finding> findings) {
        for (FindingGroup group : FindingGroup.of(findings)) {
            counts.merge(key(group.first()), 1, Integer::sum);
            group.repeats().forEach(one -> rows.put(one, group.first()));
        }
    }

    private static List<String> key(Finding one) {
        return List.of(one.code(), ReportModel.placeOf(one));
    }

    String to(Finding finding) {
        Finding one = rows.getOrDefault(finding, finding);
        String place = ReportModel.placeOf(one);
        return counts.getOrDefault(key(one), 0) > 1
                ? Address.of(
                        "finding",
                        one.code(),
                        place,
                        Text.visibleLines(one.message()).replaceAll("[\\t\\n]", " "))
                : Address.of("finding", one.code(), place);
    }
}
