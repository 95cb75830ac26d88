package dev.assay.grader.model.scoring;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Review;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import java.util.List;

/** The exit codes of all commands. */
public final class ExitCode {
    public static final int OK = 0;
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;
    public static final int FAULT = 3;

    /** Only on request: they tell {@code git bisect run} to skip a commit, and to stop. */
    public static final int GIT_SKIP = 125;

    public static final int GIT_STOP = 128;

    private ExitCode() {}

    /** Whether {@code --strict} was given. */
    public static boolean isStrict(Results results) {
        for (SuiteInfo suite : results.suites()) {
            if (suite.validation() != null && suite.validation().strict()) {
                return true;
            }
        }
        return false;
    }

    /** Warnings about the machine say nothing of a suite, so they are left to {@code --require-sandbox}. */
    public static boolean fails(Finding finding, boolean strict) {
        return finding.severity() == Finding.Severity.ERROR
                || (strict
                        && finding.severity() == Finding.Severity.WARNING
                        && !finding.is(FindingCode.NO_SUPERVISOR)
                        && !finding.is(FindingCode.LANGUAGE_VERSION)
                        && !finding.is(FindingCode.SANDBOX_LAYER_MISSING));
    }

    /** A reference solution that goes against its expectation does not count here, because an error finding reports it. */
    public static boolean fails(SolutionResult solution) {
        return solution.verdict() == Verdict.JE
                || (solution.expectation() == null
                        && (solution.verdict() != Verdict.AC || solution.passed() < solution.cases()));
    }

    /** Whether even a pass rests on a guess. A start that passes every case is right, whatever other starts there are. */
    public static boolean isUnsettled(SolutionResult solution) {
        for (Review review : solution.review()) {
            if (!review.is(FindingCode.AMBIGUOUS_HAND_IN)) {
                return true;
            }
        }
        return false;
    }

    /** The code of a gate under {@code git bisect run}. A commit is good only if every comparison was decided. */
    public static int forGitBisect(Results results) {
        boolean decided = of(results) == OK && !ComparisonCounts.comparesNothing(results.comparisons());
        for (Comparison comparison : results.comparisons()) {
            if (comparison.status() == Comparison.Status.REGRESSION) {
                return FAILED;
            }
            decided &= comparison.status() != Comparison.Status.INCONCLUSIVE;
        }
        return decided ? OK : GIT_SKIP;
    }

    private static boolean noneRan(List<Mutant> mutants) {
        for (Mutant mutant : mutants) {
            if (mutant.status() != Mutant.Status.NOT_RUN && mutant.status() != Mutant.Status.NOT_BUILT) {
                return false;
            }
        }
        return !mutants.isEmpty();
    }

    /** The code that a finished run with these results ends with. */
    public static int of(Results results) {
        // A search that finds a failing input has done its work. Its error findings say that it could not.
        boolean foundInput = !results.counterexamples().isEmpty();
        for (Mutant mutant : results.mutants()) {
            foundInput |= mutant.status() == Mutant.Status.PROVEN_WRONG;
        }
        boolean failed = foundInput || !results.complete();
        boolean errorsAreFaults = results.kind().isSearch() && !failed;
        boolean strict = isStrict(results);
        for (Finding finding : results.findings()) {
            boolean fails = fails(finding, strict);
            if (finding.is(FindingCode.CHECKER_FAILED) || (fails && errorsAreFaults)) {
                return FAULT;
            }
            failed |= fails;
        }
        for (SolutionResult solution : results.solutions()) {
            if (solution.verdict() == Verdict.JE) {
                return FAULT;
            }
            failed |= fails(solution) || isUnsettled(solution);
        }
        failed |= noneRan(results.mutants());
        Bisection bisection = results.bisection();
        failed |= bisection != null && bisection.outcome() != Bisection.Outcome.NOT_SLOWER;
        for (Comparison comparison : results.comparisons()) {
            failed |= comparison.gotWorse() || comparison.status() == Comparison.Status.MISSING;
        }
        return failed ? FAILED : OK;
    }
}
