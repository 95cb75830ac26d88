package dev.assay.grader.report.view;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One suite's table of solutions by cases.
 *
 * @param info null if the file does not describe the suite
 * @param cases those of the suite in order, and then any that only results name
 */
public record SuiteView(String name, @Nullable SuiteInfo info, List<String> cases, List<SolutionView> solutions) {
    /** A sheet for each suite that the results name, in order. */
    public static List<SuiteView> of(Results results) {
        Map<String, Draft> drafts = new LinkedHashMap<>();
        for (SuiteInfo info : results.suites()) {
            drafts.computeIfAbsent(info.name(), Draft::new).info = info;
        }
        for (SolutionResult solution : results.solutions()) {
            Draft draft = drafts.computeIfAbsent(solution.suite(), Draft::new);
            draft.summaries.put(solution.solution(), solution);
            draft.resultsOf(solution.solution());
        }
        for (CaseResult result : results.results()) {
            drafts.computeIfAbsent(result.suite(), Draft::new)
                    .resultsOf(result.solution())
                    .add(result);
        }
        return drafts.values().stream().map(Draft::finish).toList();
    }

    /** 0 if there was none, or it is not known. */
    public long memoryLimitBytes() {
        return info == null ? 0 : info.memoryLimitBytes();
    }

    /** Before any language's factor; 0 if there was none, or it is not known. */
    public double timeLimitSeconds() {
        return info == null ? 0 : info.timeLimitSeconds();
    }

    public @Nullable Validation validation() {
        return info == null ? null : info.validation();
    }

    /** The names of the groups that hold cases; none where a table of them would add nothing. */
    public List<String> groups() {
        List<String> names = solutions.stream()
                .flatMap(row -> row.groups().stream())
                .map(GroupResult::name)
                .distinct()
                .toList();
        return names.size() > 1 ? names : List.of();
    }

    /** What is known of each case, by its name. */
    public Map<String, SuiteInfo.CaseInfo> caseInfos() {
        Map<String, SuiteInfo.CaseInfo> byName = new HashMap<>();
        if (info != null) {
            info.cases().forEach(one -> byName.put(one.name(), one));
        }
        return byName;
    }

    private static final class Draft {
        private final String name;
        private final Map<String, SolutionResult> summaries = new HashMap<>();
        private final Map<String, List<CaseResult>> results = new LinkedHashMap<>();
        private @Nullable SuiteInfo info;

        Draft(String name) {
            this.name = name;
        }

        List<CaseResult> resultsOf(String solution) {
            return results.computeIfAbsent(solution, unused -> new ArrayList<>());
        }

        SuiteView finish() {
            Set<String> cases = new LinkedHashSet<>();
            if (info != null) {
                info.cases().forEach(one -> cases.add(one.name()));
            }
            double suiteLimit = info == null ? 0 : info.timeLimitSeconds();
            List<SolutionView> rows = new ArrayList<>();
            results.forEach((solution, own) -> {
                own.forEach(result -> cases.add(result.caseName()));
                SolutionResult summary = summaries.get(solution);
                double limit =
                        summary != null && summary.timeLimitSeconds() > 0 ? summary.timeLimitSeconds() : suiteLimit;
                rows.add(new SolutionView(name, solution, summary, own, limit));
            });
            return new SuiteView(name, info, List.copyOf(cases), rows);
        }
    }
}
