package dev.assay.grader.model.scoring;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Derives all findings from the runs of reference solutions. It needs only the results, so it also works on merged
 * shards.
 */
public final class ExpectationFindings {

    private static final Set<FindingCode> CODES = Set.of(
            FindingCode.TIME_LIMIT_TIGHT,
            FindingCode.TIME_LIMIT_LOOSE,
            FindingCode.NO_TIME_LIMIT_FITS,
            FindingCode.WRONG_SOLUTION_PASSES,
            FindingCode.ACCEPTED_SOLUTION_FAILS,
            FindingCode.UNEXPECTED_RESULT,
            FindingCode.OTHER_FAILURE,
            FindingCode.SOLUTION_NOT_RUN,
            FindingCode.JUDGE_ERROR,
            FindingCode.SCORE_REJECTED,
            FindingCode.SCORE_NOT_FULL,
            FindingCode.SCORE_OUT_OF_RANGE,
            FindingCode.CAUGHT_BY_ONE_CASE);

    private final SuiteInfo suite;
    private final List<Finding> findings;
    private final SharedCauses shared;
    private final Map<String, @Nullable String> files = new HashMap<>();

    /** The cases whose inputs may be to blame when a right solution fails. */
    private final Set<String> doubtful = new HashSet<>();

    /** The right solutions that differ from an answer just as another does, each with that case. None passes it. */
    private final Map<String, String> disputed = new HashMap<>();

    /** A reference solution's scored row, and its results. */
    record Run(SolutionResult row, Expectation expectation, List<CaseResult> results) {}

    private ExpectationFindings(SuiteInfo suite, List<Finding> findings) {
        this.shared = new SharedCauses(suite.name(), findings);
        this.suite = suite;
        this.findings = findings;
    }

    /** The results with each solution scored again, and with any earlier findings of this class replaced. */
    public static Results of(Results results) {
        Map<String, Map<String, List<CaseResult>>> cases = results.bySolution();
        Map<String, List<SolutionResult>> planned =
                results.solutions().stream().collect(Collectors.groupingBy(SolutionResult::suite));
        Map<String, List<Finding>> known = new LinkedHashMap<>();
        List<Finding> findings = new ArrayList<>();
        for (Finding finding : results.findings()) {
            if (CODES.stream().noneMatch(finding::is)) {
                (finding.suite() == null ? findings : known.computeIfAbsent(finding.suite(), name -> new ArrayList<>()))
                        .add(finding);
            }
        }
        List<SuiteInfo> suites = new ArrayList<>();
        List<SolutionResult> solutions = new ArrayList<>();
        for (SuiteInfo suite : results.suites()) {
            List<Run> runs = new ArrayList<>();
            for (SolutionResult row : planned.getOrDefault(suite.name(), List.of())) {
                List<CaseResult> own =
                        cases.getOrDefault(suite.name(), Map.of()).getOrDefault(row.solution(), List.of());
                SolutionResult summed = SolutionScorer.of(suite, row, own);
                solutions.add(summed);
                if (row.expectation() != null) {
                    runs.add(new Run(summed, row.expectation(), own));
                }
            }
            findings.addAll(requireNonNullElse(known.remove(suite.name()), List.of()));
            suites.add(new ExpectationFindings(suite, findings).conclude(runs));
        }
        known.values().forEach(findings::addAll);
        return results.with()
                .suites(suites)
                .solutions(solutions)
                .findings(findings)
                .shard(null)
                .build();
    }

    private SuiteInfo conclude(List<Run> runs) {
        Validation before = suite.validation();
        if (before == null) {
            return suite;
        }
        runs.forEach(run -> files.put(run.row().solution(), run.expectation().file()));
        if (findings.stream().anyMatch(this::doubtsInputs)) {
            doubtful.addAll(KillMatrix.doubtfulCases(runs));
        }
        findDisputedAnswers(runs);
        boolean answersChecked = runs.stream()
                .anyMatch(run -> run.expectation().isRight() && run.row().verdict() != Verdict.SKIPPED);
        runs.forEach(run -> judge(run, answersChecked));
        shared.findings().forEach(this::add);
        List<Validation.Catch> catches = KillMatrix.catches(suite, runs);
        Validation validation = new Validation(
                before.strict(),
                before.timeRule(),
                before.inferred(),
                TimeLimitAnalysis.slowestRight(suite, runs),
                TimeLimitAnalysis.fastestTooSlow(suite, runs, before.timeRule().margin()),
                catches,
                KillMatrix.cover(suite, catches),
                List.of());
        TimeLimitAnalysis.findings(suite, validation).forEach(this::add);
        for (Validation.Catch caught : catches) {
            if (caught.complete() && caught.cases().size() == 1 && suite.cases().size() > 1) {
                add(
                        Finding.Severity.NOTE,
                        FindingCode.CAUGHT_BY_ONE_CASE,
                        caught.solution(),
                        "is caught only by " + caught.cases().get(0),
                        "add more cases like that one");
            }
        }
        return suite.with(validation);
    }

    private void findDisputedAnswers(List<Run> runs) {
        Set<String> neverPassed = KillMatrix.doubtfulCases(runs);
        Map<String, Map<String, String>> byFailure = new HashMap<>();
        for (Run run : runs) {
            run.results().stream()
                    .filter(result ->
                            run.expectation().isRight() && result.verdict().isFailure())
                    .findFirst()
                    .filter(result -> result.verdict() == Verdict.WA && neverPassed.contains(result.caseName()))
                    .ifPresent(result -> byFailure
                            .computeIfAbsent(ExpectationCheck.describe(result), failure -> new HashMap<>())
                            .put(run.row().solution(), result.caseName()));
        }
        byFailure.values().stream().filter(same -> same.size() > 1).forEach(disputed::putAll);
    }

    private boolean doubtsInputs(Finding finding) {
        return suite.name().equals(finding.suite())
                && (finding.is(FindingCode.LAX_VALIDATOR) || finding.is(FindingCode.INVALID_INPUT));
    }

    /** {@code answersChecked} tells whether any accepted solution ran. */
    private void judge(Run run, boolean answersChecked) {
        SolutionResult row = run.row();
        String name = row.solution();
        if (shared.isExplained(run)) {
            return;
        }
        if (row.verdict() == Verdict.JE) {
            String where = run.results().stream()
                    .filter(result -> result.verdict() == Verdict.JE)
                    .findFirst()
                    .map(ExpectationCheck::describe)
                    .orElse("JE");
            shared.add(
                    Finding.Severity.ERROR,
                    FindingCode.JUDGE_ERROR,
                    name,
                    "could not be judged: " + where,
                    "correct the checker, or the file that the message names");
            return;
        }
        if (row.verdict() == Verdict.SKIPPED && row.message() != null) {
            boolean isNeeded = !answersChecked && run.expectation().isRight();
            shared.add(
                    isNeeded ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                    FindingCode.SOLUTION_NOT_RUN,
                    name,
                    (isNeeded ? "was not run, so the answers were not checked: " : "was not run: ") + row.message(),
                    "install its language or restore its files, or remove the solution");
            return;
        }
        ExpectationCheck check = ExpectationCheck.of(suite, row, run.results());
        if (Boolean.FALSE.equals(check.met())) {
            unmet(run, check.reason());
            return;
        }
        CaseResult stray = check.stray();
        if (stray != null) {
            add(
                    Finding.Severity.WARNING,
                    FindingCode.OTHER_FAILURE,
                    name,
                    "fails as " + run.expectation().label() + " says, but also got " + ExpectationCheck.describe(stray),
                    "make the solution fail only in the expected way, or mark the solution as rejected");
        }
        if (Boolean.TRUE.equals(check.met())) {
            checkScores(run);
        }
    }

    private void unmet(Run run, String reason) {
        SolutionResult row = run.row();
        String message = "is marked " + run.expectation().label() + ", but " + reason;
        if (run.expectation().isWrong() && row.passed() == row.cases()) {
            boolean slow = run.expectation().gives(Expectation.Bound.UPPER);
            add(
                    Finding.Severity.ERROR,
                    FindingCode.WRONG_SOLUTION_PASSES,
                    row.solution(),
                    message,
                    (slow ? "add a harder case or lower the time limit" : "add a case that catches it")
                            + "; if it is correct, mark it accepted");
        } else if (disputed.containsKey(row.solution())) {
            shared.add(
                    Finding.Severity.ERROR,
                    FindingCode.ACCEPTED_SOLUTION_FAILS,
                    row.solution(),
                    message,
                    "check the answer of " + disputed.get(row.solution())
                            + " first, and its input: no accepted solution passes that case");
        } else if (run.expectation().isRight() && row.passed() < row.cases()) {
            boolean doubt = !doubtful.isEmpty()
                    && run.results().stream()
                            .allMatch(result -> !result.verdict().isFailure() || doubtful.contains(result.caseName()));
            add(
                    Finding.Severity.ERROR,
                    FindingCode.ACCEPTED_SOLUTION_FAILS,
                    row.solution(),
                    message + (doubt ? "; no accepted solution passes that case, so its input may be invalid" : ""),
                    doubt
                            ? "check the input first, as the validators' findings say; else correct the solution or the limits"
                            : "run the solution on that case, and correct whichever is wrong: the solution, the case or the limits");
        } else {
            add(
                    Finding.Severity.ERROR,
                    FindingCode.UNEXPECTED_RESULT,
                    row.solution(),
                    message,
                    "correct the solution or the cases, or change what is expected of it");
        }
    }

    private void checkScores(Run run) {
        SolutionResult row = run.row();
        Scoring scoring = suite.scoring();
        if (scoring == null || !scoring.scored() || row.score() == null) {
            return;
        }
        if (row.verdict() != Verdict.AC
                && run.expectation().rules().stream()
                        .anyMatch(rule -> rule.score() != null && rule.score().needsAcceptance())) {
            shared.add(
                    Finding.Severity.WARNING,
                    FindingCode.SCORE_REJECTED,
                    row.solution(),
                    "earns points, but is " + row.verdict() + " as a whole, so the legacy format gives it none",
                    "add accept_if_any_accepted to the grader_flags of data/secret");
        }
        boolean statesScore = run.expectation().rules().stream().anyMatch(rule -> rule.score() != null);
        if (run.expectation().isRight()
                && !statesScore
                && Boolean.FALSE.equals(ExpectationCheck.hasBestScore(suite, row))) {
            shared.add(
                    Finding.Severity.WARNING,
                    FindingCode.SCORE_NOT_FULL,
                    row.solution(),
                    "passes every case, but scores " + Units.decimal(requireNonNullElse(row.score(), 0.0), 6)
                            + ", which is not the best score",
                    "make the groups' points add up, or mark it partially_accepted");
        }
        String excess = SolutionScorer.tally(suite, scoring, run.results()).outOfRange(false);
        if (excess != null) {
            shared.add(
                    Finding.Severity.ERROR,
                    FindingCode.SCORE_OUT_OF_RANGE,
                    row.solution(),
                    "scores " + excess,
                    "correct the range, or the points");
        }
    }

    private void add(Finding.Severity severity, FindingCode code, String solution, String predicate, String fix) {
        add(new Finding(severity, code, suite.name(), solution, solution + " " + predicate, fix).about(solution));
    }

    /** Takes a finding whose path is a solution's name, and points it at that solution's file. */
    private void add(Finding finding) {
        String file = files.get(finding.path());
        findings.add(finding.withPath(file == null ? finding.path() : file));
    }
}
