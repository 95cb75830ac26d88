package dev.assay.grader.judge;

import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.SolutionResult;
import dev.assay.grader.results.SuiteInfo;
import dev.assay.grader.results.Verdict;
import java.util.List;

/** Sums a solution's cases up. It needs the results model alone, so merged shards come out as one run would. */
public final class Summary {
    private Summary() {}

    /** {@code planned} with its verdict and score worked out. A case without a result counts as not passed. */
    public static SolutionResult of(SuiteInfo suite, SolutionResult planned, List<CaseResult> results) {
        Verdict failure = null;
        int passed = 0;
        for (CaseResult result : results) {
            if (result.verdict() == Verdict.AC) {
                passed++;
            } else if (result.verdict() == Verdict.JE
                    || (failure == null && result.verdict().isFailure())) {
                failure = result.verdict();
            }
        }
        int cases = suite.cases().size();
        Verdict verdict = failure != null ? failure : passed == cases && cases > 0 ? Verdict.AC : Verdict.SKIPPED;
        Double score = passed == 0 && failure == null ? null : 100.0 * passed / cases;
        return new SolutionResult(
                planned.suite(),
                planned.solution(),
                verdict,
                score,
                planned.maxScore(),
                passed,
                cases,
                planned.language(),
                planned.timeLimitSeconds(),
                planned.message(),
                planned.rerun());
    }
}
