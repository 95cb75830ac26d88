package dev.assay.grader.report.view;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The one line that sums up a run. It is the last line in the terminal, and the title of the other reports. It contains
 * no text from the user, so it needs no escaping.
 */
public final class Headline {
    private final ReportModel model;
    private final Results results;
    private final List<String> parts = new ArrayList<>();

    private Headline(ReportModel model) {
        this.model = model;
        this.results = model.results();
    }

    public static String of(ReportModel model) {
        return new Headline(model).text();
    }

    /** {@code BAD} if the command or a solution fails, and {@code DOUBTFUL} if a slowdown could have gone unnoticed. */
    public static Tone tone(ReportModel model) {
        if (ExitCode.of(model.results()) != ExitCode.OK || countFailed(model.solutions()) > 0) {
            return Tone.BAD;
        }
        boolean doubtful = countMutants(model.results(), Mutant.Status.NOT_RUN) > 0
                || !model.worsenedTrends().isEmpty()
                || countWithGaps(model) > 0
                || countImprecise(model.results()) > 0
                || hasOpenQuestion(model)
                || ComparisonCounts.comparesNothing(model.results().comparisons());
        return doubtful ? Tone.DOUBTFUL : Tone.GOOD;
    }

    /** Beside a proven gain, a row that is merely not precise enough is counted, but is no reason for a warning sign. */
    private static boolean hasOpenQuestion(ReportModel model) {
        boolean gained = !model.comparisons(Status.IMPROVEMENT).isEmpty();
        for (Comparison one : model.comparisons(Status.INCONCLUSIVE)) {
            if (!gained || !new ComparisonView(one).isSlightlyOpen()) {
                return true;
            }
        }
        return false;
    }

    private String text() {
        Bisection bisection = results.bisection();
        if (bisection != null) {
            parts.add(new BisectionView(bisection).headline());
        }
        if (ComparisonCounts.comparesNothing(results.comparisons())) {
            parts.add("nothing was compared");
        }
        addFailedSolutions();
        addCount(results.counterexamples().size(), "counter-example");
        int proven = countMutants(results, Mutant.Status.PROVEN_WRONG);
        if (proven > 0) {
            parts.add(Numbers.number(proven) + " of "
                    + Numbers.count(results.mutants().size(), "mutant") + " proven wrong");
        }
        addCount(model.findings(Finding.Severity.ERROR).size(), "error");
        if (!results.commits().isEmpty()) {
            parts.add(steps());
        } else if (bisection != null) {
            addMissing();
        } else if (!results.comparisons().isEmpty()) {
            addComparisons();
        } else if (!results.measurements().isEmpty()) {
            parts.add(timed());
        } else if (parts.isEmpty() && results.complete()) {
            parts.add(ExitCode.of(results) == ExitCode.OK ? success() : "strict check failed");
        }
        addTrends();
        addCount(model.findings(Finding.Severity.WARNING).size(), "warning");
        String line = String.join(", ", parts);
        if (!results.complete()) {
            return line.isEmpty() ? "Incomplete run" : "Incomplete run: " + line;
        }
        return Character.toUpperCase(line.charAt(0)) + line.substring(1);
    }

    /** What to say when nothing failed. */
    private String success() {
        return switch (results.kind()) {
            case MUTATE ->
                "no mutant proven wrong: " + Numbers.number(countMutants(results, Mutant.Status.CAUGHT)) + " of "
                        + Numbers.number(results.mutants().size()) + " caught";
            case STRESS -> "no counter-example found";
            case VALIDATE, GENERATE ->
                "no errors in " + Numbers.count(model.suites().size(), "suite");
            case GRADE, BENCH, COMPARE, GATE, BISECT, HISTORY, OTHER -> allPassed();
        };
    }

    private static int countMutants(Results results, Mutant.Status status) {
        return results.mutants().isEmpty()
                ? 0
                : MutantText.with(status, results.mutants()).size();
    }

    private String allPassed() {
        int solutions = model.solutions().size();
        int cases = results.results().size();
        if (solutions == 1) {
            return cases == 1 ? "the case passed" : "all " + Numbers.count(cases, "case") + " passed";
        }
        return solutions == 0 ? "nothing was run" : "all " + Numbers.count(solutions, "solution") + " passed";
    }

    private static int countFailed(List<SolutionView> solutions) {
        int failed = 0;
        for (SolutionView solution : solutions) {
            failed += solution.fails() ? 1 : 0;
        }
        return failed;
    }

    private void addFailedSolutions() {
        List<SolutionView> solutions = new ArrayList<>();
        int missing = 0;
        int open = 0;
        for (SolutionView solution : model.solutions()) {
            missing += solution.summary().missing() ? 1 : 0;
            open += solution.summary().review().isEmpty() ? 0 : 1;
            if (solution.wasAttempted()) {
                solutions.add(solution);
            }
        }
        addFailed(solutions);
        if (missing > 0) {
            parts.add(Numbers.count(missing, "submission") + " missing");
        }
        if (open > 0) {
            if (parts.isEmpty() && results.complete() && ExitCode.of(results) == ExitCode.OK) {
                parts.add(success());
            }
            parts.add(Numbers.count(open, "mark") + " to review");
        }
    }

    private void addFailed(List<SolutionView> solutions) {
        int failed = countFailed(solutions);
        if (model.solutions().size() == 1 && failed == 1) {
            parts.add(failedCases(solutions.get(0)));
            return;
        }
        // After an interruption, or with a shard missing, a solution fails the run without having failed a case.
        int unfinished = 0;
        for (SolutionView solution : solutions) {
            unfinished += solution.fails() && isUnfinished(solution) ? 1 : 0;
        }
        addSolutions(failed - unfinished, "failed");
        addSolutions(unfinished, "not run in full");
    }

    private static boolean isUnfinished(SolutionView solution) {
        return solution.verdict() == Verdict.SKIPPED && solution.failures().isEmpty();
    }

    private void addSolutions(int count, String state) {
        if (count > 0) {
            parts.add(Numbers.number(count) + " of "
                    + Numbers.count(model.solutions().size(), "solution") + " " + state);
        }
    }

    /** When there is only one solution, the headline counts its cases. */
    private static String failedCases(SolutionView solution) {
        if (solution.verdict() == Verdict.CE) {
            return "the solution did not build";
        }
        List<CaseResult> failures = solution.failures();
        if (!failures.isEmpty() && solution.suite().equals(SuiteInfo.NO_SUITE)) {
            return "the program failed";
        }
        if (failures.isEmpty()) {
            return isUnfinished(solution) ? "the solution was not run in full" : "the solution failed";
        }
        return Numbers.number(failures.size()) + " of " + Numbers.count(solution.cases(), "case") + " failed";
    }

    /** Counts each program on each benchmark. A suite's total is not a benchmark of its own. */
    private String timed() {
        long count = results.measurements().stream()
                .filter(one -> one.suite() == null || one.caseName() != null)
                .map(one -> List.of(one.name(), one.program()))
                .distinct()
                .count();
        return Numbers.count(count, "benchmark") + " timed";
    }

    private String steps() {
        List<Trend.Shift> shifts =
                model.trends().stream().flatMap(one -> one.shifts().stream()).toList();
        long drifts = shifts.stream().filter(Trend.Shift::isDrift).count();
        long steps = shifts.size() - drifts;
        String found = steps == 0 ? "no step" : Numbers.count(steps, "step");
        if (drifts > 0) {
            found = (steps == 0 ? "" : found + " and ") + Numbers.count(drifts, "drift");
        }
        long measured =
                results.commits().stream().filter(CommitResult::hasValues).count();
        int imprecise = countImprecise(results);
        return found + " in " + Numbers.count(measured, "commit")
                + (imprecise == 0 ? "" : " (" + imprecise + " with a wide interval)");
    }

    private void addTrends() {
        if (model.trends().isEmpty()) {
            return;
        }
        addTrends(model.worsenedTrends(), "worsened trend", 1);
        addTrends(model.trends().stream().filter(Trend::hasImproved).toList(), "improved trend", -1);
        if (countWithGaps(model) > 0) {
            parts.add(Numbers.count(countWithGaps(model), "trend") + " with a gap that was not paired");
        }
    }

    /** With the standing of the one that is furthest from its start: upwards if {@code sign} is 1, and downwards if -1. */
    private void addTrends(List<Trend> trends, String noun, int sign) {
        if (!trends.isEmpty()) {
            Trend furthest = Collections.max(trends, Comparator.comparingDouble(trend -> sign * trend.ratioToStart()));
            parts.add(Numbers.count(trends.size(), noun) + " ("
                    + (trends.size() == 1 ? "" : sign > 0 ? "at worst " : "at best ") + furthest.standingInWords()
                    + ")");
        }
    }

    private static int countWithGaps(ReportModel model) {
        int count = 0;
        for (Trend trend : model.trends()) {
            count += trend.unpairedGaps() > 0 ? 1 : 0;
        }
        return count;
    }

    private static int countImprecise(Results results) {
        int count = 0;
        for (CommitResult commit : results.commits()) {
            count += commit.isImprecise() ? 1 : 0;
        }
        return count;
    }

    private void addComparisons() {
        boolean compared = !ComparisonCounts.comparesNothing(results.comparisons());
        addChanges(Status.REGRESSION, "regression");
        int likely = model.undecided(true).size();
        if (likely > 0) {
            parts.add(Numbers.count(likely, "likely regression") + " (undecided)");
        }
        addCount(model.comparisons(Status.ACCEPTED).size(), "accepted regression");
        // "No regression found" would mislead after a failure, since the failed cases were not compared.
        boolean clean = parts.isEmpty();
        if (!clean) {
            addMissing();
        }
        addChanges(Status.IMPROVEMENT, "improvement");
        if (clean) {
            boolean untouched = results.comparisons().stream().allMatch(Comparison::isSameCode);
            parts.add(untouched ? "no regression found: the change touches no benchmark" : "no regression found");
            addMissing();
        }
        int notRun = (int)
                model.undecided(false).stream().filter(Comparison::isNotRun).count();
        int inconclusive = model.undecided(false).size() - notRun;
        if (compared
                && !results.comparisons().stream().allMatch(Comparison::isSameCode)
                && (likely == 0 || inconclusive > 0)) {
            // Even a count of 0 is given, so that the reader knows that every comparison was decided.
            parts.add(inconclusive + " inconclusive");
        }
        if (compared && notRun > 0) {
            parts.add(notRun + " not run");
        }
    }

    /** The count, and for a gain its size, which is the news. A regression's rows follow at once. */
    private void addChanges(Status status, String noun) {
        List<Comparison> changes = model.comparisons(status);
        if (!changes.isEmpty()) {
            boolean sized = parts.isEmpty()
                    && status == Status.IMPROVEMENT
                    && changes.get(0).ratio() != null;
            parts.add(Numbers.count(changes.size(), noun)
                    + (sized
                            ? " (" + (changes.size() > 1 ? "up to " : "") + new ComparisonView(changes.get(0)).change()
                                    + ")"
                            : ""));
        }
    }

    private void addMissing() {
        int missing = model.comparisons(Status.MISSING).size();
        if (missing > 0) {
            parts.add(missing + " missing");
        }
    }

    private void addCount(int count, String noun) {
        if (count > 0) {
            parts.add(Numbers.count(count, noun));
        }
    }
}
