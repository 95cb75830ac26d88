package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Scoring;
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
 * One suite, with its cases and the solutions that were run on it.
 *
 * @param info null if the file does not describe the suite
 * @param cases the suite's cases in order, followed by any that appear only in the results
 */
public record SuiteView(String name, @Nullable SuiteInfo info, List<String> cases, List<SolutionView> solutions) {
    /** A view of each suite that the results name, in order. Every run does this, so it uses no streams, which are slow to load. */
    static List<SuiteView> of(Results results) {
        Map<String, Builder> builders = new LinkedHashMap<>();
        for (SuiteInfo info : results.suites()) {
            builder(builders, info.name()).info = info;
        }
        for (SolutionResult solution : results.solutions()) {
            Builder builder = builder(builders, solution.suite());
            builder.summaries.put(solution.solution(), solution);
            builder.resultsOf(solution.solution());
        }
        for (CaseResult result : results.results()) {
            builder(builders, result.suite()).resultsOf(result.solution()).add(result);
        }
        List<SuiteView> suites = new ArrayList<>();
        for (Builder builder : builders.values()) {
            suites.add(builder.build());
        }
        return suites;
    }

    private static Builder builder(Map<String, Builder> builders, String suite) {
        Builder builder = builders.get(suite);
        if (builder == null) {
            builder = new Builder(suite);
            builders.put(suite, builder);
        }
        return builder;
    }

    /** 0 if there was none, or it is not known. */
    public long memoryLimitBytes() {
        return info == null ? 0 : info.memoryLimitBytes();
    }

    /** The limit before a language's factor is applied; 0 if there was none, or it is not known. */
    public double timeLimitSeconds() {
        return info == null ? 0 : info.timeLimitSeconds();
    }

    /** The time limit of a solution on one case, which may have its own; 0 if it is not known. */
    public double timeLimitSeconds(SolutionView solution, String caseName) {
        return solution.timeLimitSeconds(caseInfo(caseName));
    }

    /** The memory limit of one case, which may have its own; 0 if it is not known. */
    public long memoryLimitBytes(String caseName) {
        SuiteInfo.CaseInfo test = caseInfo(caseName);
        return test == null ? memoryLimitBytes() : requireNonNullElse(test.memoryLimitBytes(), memoryLimitBytes());
    }

    private SuiteInfo.@Nullable CaseInfo caseInfo(String caseName) {
        for (SuiteInfo.CaseInfo test : info == null ? List.<SuiteInfo.CaseInfo>of() : info.cases()) {
            if (test.name().equals(caseName)) {
                return test;
            }
        }
        return null;
    }

    public @Nullable Scoring scoring() {
        return info == null ? null : info.scoring();
    }

    public @Nullable Validation validation() {
        return info == null ? null : info.validation();
    }

    /** The names of the groups that hold cases. Empty if there is only one, since a table would then add nothing. */
    public List<String> groups() {
        List<String> names = solutions.stream()
                .flatMap(solution -> solution.groups().stream())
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

    private static final class Builder {
        private final String name;
        private final Map<String, SolutionResult> summaries = new HashMap<>();
        private final Map<String, List<CaseResult>> results = new LinkedHashMap<>();
        private @Nullable SuiteInfo info;

        Builder(String name) {
            this.name = name;
        }

        List<CaseResult> resultsOf(String solution) {
            List<CaseResult> own = results.get(solution);
            if (own == null) {
                own = new ArrayList<>();
                results.put(solution, own);
            }
            return own;
        }

        SuiteView build() {
            Set<String> cases = new LinkedHashSet<>();
            if (info != null) {
                for (SuiteInfo.CaseInfo one : info.cases()) {
                    cases.add(one.name());
                }
            }
            List<SolutionView> solutions = new ArrayList<>();
            for (Map.Entry<String, List<CaseResult>> entry : results.entrySet()) {
                for (CaseResult result : entry.getValue()) {
                    cases.add(result.caseName());
                }
                SolutionResult summary = summaries.get(entry.getKey());
                solutions.add(SolutionView.of(
                        summary != null ? summary : SolutionView.summarise(name, entry.getKey(), entry.getValue()),
                        entry.getValue(),
                        info == null ? 0 : info.timeLimitSeconds()));
            }
            return new SuiteView(name, info, List.copyOf(cases), solutions);
        }
    }
}
