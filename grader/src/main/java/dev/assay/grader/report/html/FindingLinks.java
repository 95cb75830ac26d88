package dev.assay.grader.report.html;

import dev.assay.grader.model.Finding;
import dev.assay.grader.report.document.Address;
import dev.assay.grader.report.view.ReportModel;
import dev.assay.grader.support.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The addresses of findings: the code and the place, and also the message where those two are not enough. */
final class FindingLinks {
    private final Map<List<String>, Integer> counts = new HashMap<>();

    FindingLinks(List<Finding> findings) {
        findings.forEach(one -> counts.merge(key(one), 1, Integer::sum));
    }

    private static List<String> key(Finding one) {
        return List.of(one.code(), ReportModel.placeOf(one));
    }

    String to(Finding one) {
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
