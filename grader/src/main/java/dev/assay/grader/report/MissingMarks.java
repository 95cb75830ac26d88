package dev.assay.grader.report;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.report.view.Gradebook;
import dev.assay.grader.support.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The marks that a gradebook leaves empty, because the machine or the suite failed and not the solution. */
public final class MissingMarks {
    private MissingMarks() {}

    /** A warning that names the solutions without a mark, if there are any. */
    public static List<Finding> warnings(Results results) {
        Set<String> names = new LinkedHashSet<>();
        Map<String, Map<String, List<CaseResult>>> cases = results.bySolution();
        for (SolutionResult row : results.solutions()) {
            if (Gradebook.lacksMark(
                    row,
                    cases.getOrDefault(row.suite(), Map.of())
                            .getOrDefault(row.solution(), List.of())
                            .size())) {
                names.add(row.solution());
            }
        }
        return names.isEmpty()
                ? List.of()
                : List.of(Finding.warning(
                        FindingCode.MARK_MISSING,
                        null,
                        null,
                        "the gradebook has no score for " + Text.count(names.size(), "solution")
                                + " that could not be judged: " + Text.some(names, 5),
                        "remove the cause that is shown above, and grade again; --resume keeps the other results"));
    }
}
