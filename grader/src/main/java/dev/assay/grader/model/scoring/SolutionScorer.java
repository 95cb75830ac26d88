package dev.assay.grader.model.scoring;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Computes a solution's verdict and score. It needs only the results, so merged shards give the same as one run. */
public final class SolutionScorer {
    private SolutionScorer() {}

    /**
     * {@code planned} with its verdict and scores computed, and whether it met its expectation. A case without a result
     * counts as not passed. {@code planned} may be a row that was scored before.
     */
    public static SolutionResult of(SuiteInfo suite, SolutionResult planned, List<CaseResult> results) {
        Verdict failure = null;
        int passed = 0;
        double credit = 0;
        for (CaseResult result : results) {
            credit += Math.min(1, requireNonNullElse(result.score(), result.verdict() == Verdict.AC ? 1.0 : 0.0));
            if (result.verdict() == Verdict.AC) {
                passed++;
            } else if (result.verdict() == Verdict.JE
                    || (failure == null && result.verdict().isFailure())) {
                failure = result.verdict();
            }
        }
        int cases = suite.cases().size();
        Verdict verdict = failure != null ? failure : passed == cases && cases > 0 ? Verdict.AC : Verdict.SKIPPED;
        Double score = passed == 0 && failure == null ? null : 100.0 * credit / cases;
        double maxScore = 100;
        List<GroupResult> groups = List.of();
        String message = planned.message();
        Scoring scoring = suite.scoring();
        if (scoring != null && cases > 0) {
            ScoreTree.Tally tally = tally(suite, scoring, results);
            GroupResult whole = tally.whole();
            groups = tally.groups(true);
            verdict = verdict == Verdict.JE || decidesNothing(whole, suite, scoring) ? verdict : whole.verdict();
            if (scoring.scored()) {
                score = whole.score();
                maxScore = requireNonNullElse(whole.maxScore(), 0.0);
            }
            String excess = excess(planned, tally);
            if (excess != null) {
                verdict = Verdict.JE;
                message = "it scores " + excess;
            }
        }
        SolutionResult row = planned.with()
                .verdict(verdict)
                .score(kept(score, planned, verdict))
                .maxScore(maxScore)
                .passed(passed)
                .cases(cases)
                .message(message)
                .groups(groups)
                .asExpected(null)
                .build();
        return withExpectationChecked(suite, row, results);
    }

    /** Whether the groups give no verdict, or leave out every case, as when only samples were chosen. */
    private static boolean decidesNothing(GroupResult whole, SuiteInfo suite, Scoring scoring) {
        Set<String> ignored = new HashSet<>();
        for (Scoring.Group group : scoring.groups()) {
            if (group.ignored() || ignored.contains(group.parent())) {
                ignored.add(group.name());
            }
        }
        return whole.verdict() == Verdict.SKIPPED
                || suite.cases().stream().allMatch(test -> ignored.contains(test.group()));
    }

    /** A judge error must not look like a low mark. A reference solution keeps its score, for the findings about it. */
    private static @Nullable Double kept(@Nullable Double score, SolutionResult planned, Verdict verdict) {
        return verdict == Verdict.JE && planned.expectation() == null ? null : score;
    }

    private static SolutionResult withExpectationChecked(
            SuiteInfo suite, SolutionResult row, List<CaseResult> results) {
        Expectation expectation = row.expectation();
        return expectation == null
                ? row
                : row.withAsExpected(ExpectationCheck.of(suite, row, results).met());
    }

    /** A score above a stated maximum is the package's fault. For a reference solution, a finding says so instead. */
    private static @Nullable String excess(SolutionResult planned, ScoreTree.Tally tally) {
        return planned.expectation() == null ? tally.outOfRange(true) : null;
    }

    /** The results of a suite's groups. */
    static ScoreTree.Tally tally(SuiteInfo suite, Scoring scoring, List<CaseResult> results) {
        return tally(suite.cases(), scoring, results);
    }

    public static ScoreTree.Tally tally(List<SuiteInfo.CaseInfo> cases, Scoring scoring, List<CaseResult> results) {
        Map<String, CaseResult> byName = new HashMap<>();
        for (CaseResult result : results) {
            byName.put(result.caseName(), result);
        }
        @Nullable CaseResult[] inOrder = new CaseResult[cases.size()];
        for (int i = 0; i < inOrder.length; i++) {
            inOrder[i] = byName.get(cases.get(i).name());
        }
        return new ScoreTree(scoring, cases).tally(inOrder);
    }
}
