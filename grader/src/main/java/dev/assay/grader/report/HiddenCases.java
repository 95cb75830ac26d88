package dev.assay.grader.report;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Counterexample;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Mutant;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.scoring.ExpectationFindings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes the data of hidden cases out of results that are to be published. Names, verdicts, points and times stay. */
public final class HiddenCases {
    private static final String OF_CASE = "the case is hidden; --show-hidden gives the details";
    private static final String OF_INPUT = "(withheld, since it may come from a hidden case; --show-hidden gives it)";
    private static final String OF_FINDING = "the details may quote a hidden case; --show-hidden gives them";

    /** The findings that can quote an input, an answer, an output, or what a program said of one. */
    private static final Set<FindingCode> QUOTING = EnumSet.of(
            FindingCode.ACCEPTED_SOLUTION_FAILS,
            FindingCode.ANSWER_NOT_CONFIRMED,
            FindingCode.BASELINE_FAILED,
            FindingCode.BOUND_NOT_REACHED,
            FindingCode.CHECKER_ACCEPTS_EMPTY,
            FindingCode.CHECKER_ACCEPTS_JUNK,
            FindingCode.CHECKER_FAILED,
            FindingCode.CHECKER_REJECTS_ANSWER,
            FindingCode.CONFLICTING_ANSWERS,
            FindingCode.FAILURE_NOT_REPEATED,
            FindingCode.FRAGILE_CHECKER,
            FindingCode.GENERATOR_FAILED,
            FindingCode.GENERATOR_NOT_REPEATABLE,
            FindingCode.INPUT_REFUSED,
            FindingCode.INVALID_ANSWER,
            FindingCode.INVALID_INPUT,
            FindingCode.INVALID_OUTPUT_ACCEPTED,
            FindingCode.JUDGE_ERROR,
            FindingCode.LAX_VALIDATOR,
            FindingCode.MATCH_NOT_FOUND,
            FindingCode.NOT_COUNTED,
            FindingCode.NOT_MUTATED,
            FindingCode.OTHER_FAILURE,
            FindingCode.REFERENCE_FAILED,
            FindingCode.SOLUTIONS_DISAGREE,
            FindingCode.UNEXPECTED_RESULT,
            FindingCode.VALID_OUTPUT_REJECTED,
            FindingCode.VALIDATOR_FAILED);

    /** By suite; only for suites that have any. */
    private final Map<String, Set<String>> hidden = new HashMap<>();

    private HiddenCases(Results results) {
        for (SuiteInfo suite : results.suites()) {
            Set<String> names = suite.hiddenCases();
            if (!names.isEmpty()) {
                hidden.put(suite.name(), names);
            }
        }
    }

    /** Whether these variables are those of a CI job, whose log and files others can read. */
    public static boolean isCiJob(Map<String, String> environment) {
        return "true".equalsIgnoreCase(environment.get("CI"))
                || "true".equalsIgnoreCase(environment.get("GITHUB_ACTIONS"))
                || "true".equalsIgnoreCase(environment.get("TF_BUILD"));
    }

    public static Results withhold(Results results) {
        HiddenCases cases = new HiddenCases(results);
        if (cases.hidden.isEmpty()) {
            return results;
        }
        Results rows = results.withSuites(
                        results.suites().stream().map(cases::suite).toList())
                .withResults(results.results().stream().map(cases::result).toList());
        List<Finding> reworded =
                ExpectationFindings.of(rows.withFindings(List.of())).findings();
        return rows.withFindings(results.findings().stream()
                        .map(finding -> cases.finding(finding, reworded))
                        .toList())
                .withCounterexamples(results.counterexamples().stream()
                        .map(cases::counterexample)
                        .toList())
                .withMutants(results.mutants().stream().map(cases::mutant).toList());
    }

    private boolean isHidden(String suite, @Nullable String name) {
        return name != null && hidden.getOrDefault(suite, Set.of()).contains(name);
    }

    private SuiteInfo suite(SuiteInfo suite) {
        List<SuiteInfo.CaseInfo> cases = new ArrayList<>(suite.cases());
        cases.replaceAll(test -> isHidden(suite.name(), test.name()) ? test.withoutInput() : test);
        return suite.withCases(cases);
    }

    private CaseResult result(CaseResult result) {
        return isHidden(result.suite(), result.caseName()) ? result.withoutTexts(OF_CASE) : result;
    }

    /** @param reworded the findings on reference solutions, as the rows without hidden data give them */
    private Finding finding(Finding finding, List<Finding> reworded) {
        if (!hidden.containsKey(finding.suite()) || QUOTING.stream().noneMatch(finding::is)) {
            return finding;
        }
        String message = reworded.stream()
                .filter(other -> other.code().equals(finding.code())
                        && Objects.equals(other.suite(), finding.suite())
                        && Objects.equals(other.path(), finding.path()))
                .map(Finding::message)
                .findFirst()
                .orElse(finding.code().replace('-', ' ') + ": " + OF_FINDING);
        return finding.withMessage(message);
    }

    /** A search starts from the suite's own cases, so what it finds may be one of them. */
    private Counterexample counterexample(Counterexample found) {
        return !hidden.containsKey(found.suite())
                ? found
                : found.withInput(OF_INPUT)
                        .withAnswer(OF_INPUT)
                        .withOutput(OF_INPUT)
                        .withMessage(null)
                        .withStderr(null);
    }

    private Mutant mutant(Mutant mutant) {
        boolean hasProof = mutant.input() != null;
        if (!(hasProof ? hidden.containsKey(mutant.suite()) : isHidden(mutant.suite(), mutant.caughtBy()))) {
            return mutant;
        }
        String text = hasProof ? OF_INPUT : null;
        return mutant.withMessage(hasProof ? null : OF_CASE)
                .withInput(text)
                .withAnswer(text)
                .withOutput(text);
    }
}
