package dev.assay.grader.report.html;

import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.report.view.Numbers;
import dev.assay.grader.report.view.SuiteView;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a problem setter looks at in a suite: its groups, and how well its cases catch wrong solutions.
 *
 * @param groups the names of the groups that hold cases
 * @param scores for each solution in order, its outcome on each group
 * @param cover the indices of a small set of cases that catches every wrong solution that any case catches
 */
record ValidationData(List<String> groups, List<List<GroupData>> scores, List<CatchData> catches, List<Integer> cover) {
    /** @param text its score, or in a suite without points how many cases passed */
    record GroupData(Verdict verdict, @Nullable Double score, String text) {}

    /** @param cases the indices of the cases that it fails */
    record CatchData(String solution, List<Integer> cases, boolean complete) {}

    static ValidationData of(SuiteView suite, Map<String, Integer> columns) {
        List<String> groups = suite.groups();
        List<List<GroupData>> scores = groups.isEmpty()
                ? List.of()
                : suite.solutions().stream()
                        .map(solution -> groups.stream()
                                .map(name -> outcome(solution.group(name)))
                                .toList())
                        .toList();
        Validation validation = suite.validation();
        List<CatchData> catches = new ArrayList<>();
        for (Validation.Catch one : validation == null ? List.<Validation.Catch>of() : validation.catches()) {
            catches.add(new CatchData(Text.visible(one.solution()), indices(one.cases(), columns), one.complete()));
        }
        return new ValidationData(
                groups.stream().map(Text::visible).toList(),
                scores,
                catches,
                validation == null ? List.of() : indices(validation.cover(), columns));
    }

    private static GroupData outcome(@Nullable GroupResult group) {
        return group == null
                ? new GroupData(Verdict.SKIPPED, null, Numbers.NONE)
                : new GroupData(group.verdict(), group.score(), Numbers.group(group));
    }

    private static List<Integer> indices(List<String> names, Map<String, Integer> columns) {
        return names.stream().map(columns::get).filter(Objects::nonNull).toList();
    }
}
