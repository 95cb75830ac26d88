package dev.assay.grader.run.merge;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.scoring.SolutionScorer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Merges one suite's results from the parts of a run. */
final class SuiteMerger {
    private final Map<String, List<CaseResult>> results = new LinkedHashMap<>();
    private final Map<String, SolutionResult> rows = new HashMap<>();
    private final Map<String, SuiteInfo.CaseInfo> cases = new LinkedHashMap<>();
    private final List<Scoring.Reply> replies = new ArrayList<>();
    private @Nullable SuiteInfo suite;

    /** {@code solutions} gives their order. Any other solution comes after them. */
    SuiteMerger(List<String> solutions) {
        solutions.forEach(name -> results.put(name, new ArrayList<>()));
    }

    void add(SuiteInfo described) {
        // Only the part that ran a suite's reference solutions knows the inferred time limit.
        Validation validation = described.validation();
        suite = suite == null || (validation != null && validation.inferred()) ? described : suite;
        if (described.scoring() != null) {
            replies.addAll(described.scoring().replies());
        }
        // In a large suite, a part shows the inputs of its own failures only.
        described.cases().forEach(test -> cases.merge(test.name(), test, SuiteMerger::merge));
    }

    /** A case that any part hides stays hidden. */
    private static SuiteInfo.CaseInfo merge(SuiteInfo.CaseInfo a, SuiteInfo.CaseInfo b) {
        SuiteInfo.CaseInfo fuller = a.inputStart() != null || b.inputBytes() == null ? a : b;
        return a.isHidden() || b.isHidden() ? fuller.asHidden() : fuller;
    }

    void add(SolutionResult row) {
        rows.merge(
                row.solution(),
                row,
                (a, b) -> a.message() != null ? a.plusReview(b.review()) : b.plusReview(a.review()));
        add(row.solution(), List.of());
    }

    void add(String solution, List<CaseResult> some) {
        results.computeIfAbsent(solution, name -> new ArrayList<>()).addAll(some);
    }

    /** Appends its part of the merged results, in the order that one run would have given. */
    void appendTo(
            List<SuiteInfo> suites, List<CaseResult> allResults, List<SolutionResult> solutions, boolean allPresent) {
        if (suite == null) {
            return;
        }
        SuiteInfo whole = suite.withCases(List.copyOf(cases.values())).plusReplies(replies);
        suites.add(whole);
        Map<String, Integer> positions = new HashMap<>();
        cases.keySet().forEach(name -> positions.put(name, positions.size()));
        results.forEach((name, own) -> {
            own.sort(Comparator.comparingInt(result -> positions.getOrDefault(result.caseName(), Integer.MAX_VALUE)));
            allResults.addAll(own);
            SolutionResult row = rows.get(name);
            if (row == null && allPresent) {
                return;
            }
            solutions.add(SolutionScorer.of(
                    whole,
                    row != null
                            ? row
                            : SolutionResult.planned(
                                    whole.name(), name, null, whole.timeLimitSeconds(), "its shard is missing", null),
                    own));
        });
    }
}
