package dev.assay.grader.run.batch;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.Review;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Assembles the suite, case and solution rows of a run's {@link Results}, in the order in which they are added.
 * Every command that judges cases uses it. Not thread-safe.
 */
public final class BatchResults {
    /** How many bytes of an input the results keep. */
    private static final int INPUT_START = 300;

    /** In a suite with more than half this many cases, only the inputs of failed cases are kept. */
    private static final int INPUTS_SHOWN = 2000;

    private final boolean withInputs;
    private final List<SuiteInfo> suites = new ArrayList<>();
    private final List<CaseResult> cases = new ArrayList<>();
    private final List<SolutionResult> solutions = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Set<String> outOfRange = new HashSet<>();

    /**
     * One solution's results on one suite.
     *
     * @param planned its row, without a verdict or a score yet
     * @param results in the suite's order
     */
    public record Solution(SolutionResult planned, List<CaseResult> results) {}

    /** @param withInputs whether to record the size and start of the inputs, which only report files show */
    public BatchResults(boolean withInputs) {
        this.withInputs = withInputs;
    }

    /** Adds a suite and its solutions, and computes each solution's verdict and score. */
    public BatchResults addSuite(Suite suite, CaseJudge caseJudge, List<Solution> judged) {
        return addSuite(suite, caseJudge, judged, null);
    }

    /** @param validation null unless the command is {@code validate} */
    public BatchResults addSuite(
            Suite suite, CaseJudge caseJudge, List<Solution> judged, @Nullable Validation validation) {
        SuiteInfo info =
                describe(suite, caseJudge, withInputs ? describeInputs(suite, judged) : casesOf(suite), validation);
        suites.add(info);
        return addSolutions(info, judged, validation == null ? lostCases(suite) : List.of());
    }

    /** An error in reading a suite leaves cases out, so each mark is of the others alone. One reason for each code. */
    private static List<Review> lostCases(Suite suite) {
        Map<String, Review> byCode = new LinkedHashMap<>();
        for (Finding finding : suite.findings()) {
            if (finding.severity() == Finding.Severity.ERROR && finding.suite() != null) {
                byCode.putIfAbsent(
                        finding.code(),
                        new Review(
                                finding.code(),
                                "the score may lack cases, since the suite has the error " + finding.code(),
                                "correct the suite, and grade again"));
            }
        }
        return List.copyOf(byCode.values());
    }

    /** Adds solutions without a row for their suite, as for commands that were measured with no suite. */
    public BatchResults addSolutionsOnly(Suite suite, CaseJudge caseJudge, List<Solution> judged) {
        return addSolutions(describe(suite, caseJudge, casesOf(suite), null), judged, List.of());
    }

    private BatchResults addSolutions(SuiteInfo suite, List<Solution> judged, List<Review> review) {
        for (Solution solution : judged) {
            cases.addAll(solution.results());
            SolutionResult row = SolutionScorer.of(suite, solution.planned(), solution.results());
            solutions.add(row.plusReview(review));
            // Only a score above its maximum gives a message to a solution that had none.
            if (row.message() != null && solution.planned().message() == null && outOfRange.add(suite.name())) {
                findings.add(Finding.error(
                        FindingCode.SCORE_OUT_OF_RANGE,
                        suite.name(),
                        null,
                        row.solution() + " is JE, since " + row.message(),
                        "correct the range, or the points"));
            }
        }

        return this;
    }

    public BatchResults addFinding(Finding finding) {
        findings.add(finding);
        return this;
    }

    public BatchResults addFindings(List<Finding> more) {
        findings.addAll(more);
        return this;
    }

    /** @param complete false if the run was interrupted */
    public Results build(String command, boolean complete, Environment environment) {
        return build(command, complete, environment, List.of(), List.of());
    }

    /** The results of a run that also measured. */
    public Results build(
            String command,
            boolean complete,
            Environment environment,
            List<Comparison> comparisons,
            List<Measurement> measurements) {
        // An interruption ends a checker's build as a failure would, but says nothing about the checker.
        if (!complete && command.equals(RunKind.GRADE.command())) {
            findings.removeIf(finding -> finding.is(FindingCode.CHECKER_FAILED));
        }
        return ResultsBuilder.builder()
                .command(command)
                .complete(complete)
                .environment(environment)
                .suites(suites)
                .results(cases)
                .solutions(solutions)
                .findings(findings)
                .comparisons(comparisons)
                .measurements(measurements)
                .build();
    }

    private static SuiteInfo describe(
            Suite suite, CaseJudge caseJudge, List<SuiteInfo.CaseInfo> cases, @Nullable Validation validation) {
        Settings settings = suite.settings();
        return new SuiteInfo(
                suite.name(),
                suite.origin().toString(),
                Units.seconds(settings.timeLimit()),
                settings.memoryLimitBytes(),
                settings.outputLimitBytes(),
                caseJudge.describe(),
                cases,
                suite.config().scoring(),
                validation,
                null);
    }

    /** The rows of a suite's cases, without their inputs. */
    static List<SuiteInfo.CaseInfo> casesOf(Suite suite) {
        List<SuiteInfo.CaseInfo> rows = new ArrayList<>(suite.cases().size());
        for (TestCase test : suite.cases()) {
            rows.add(caseRow(test, null, null));
        }
        return rows;
    }

    private static List<SuiteInfo.CaseInfo> describeInputs(Suite suite, List<Solution> judged) {
        Set<String> failed = new HashSet<>();
        for (Solution solution : judged) {
            for (CaseResult result : solution.results()) {
                if (result.detail() != null || (result.verdict().isFailure() && failed.size() < INPUTS_SHOWN)) {
                    failed.add(result.caseName());
                }
            }
        }
        List<SuiteInfo.CaseInfo> rows = new ArrayList<>(suite.cases().size());
        for (TestCase test : suite.cases()) {
            rows.add(describeInput(test, suite.cases().size() <= INPUTS_SHOWN / 2 || failed.contains(test.name())));
        }
        return rows;
    }

    private static SuiteInfo.CaseInfo describeInput(TestCase test, boolean withStart) {
        try {
            byte[] start = withStart ? ByteSource.of(test.input()).head(INPUT_START) : null;
            return caseRow(test, Files.size(test.input()), start == null ? null : Text.decode(start, 0, start.length));
        } catch (IOException e) {
            return caseRow(test, null, null); // The case's run has already reported this error.
        }
    }

    private static SuiteInfo.CaseInfo caseRow(TestCase test, @Nullable Long inputBytes, @Nullable String inputStart) {
        TestCase.CaseConfig config = test.caseConfig();
        return new SuiteInfo.CaseInfo(
                test.name(),
                inputBytes,
                inputStart,
                config.group(),
                config.points(),
                config.shared(),
                config.args(),
                config.limits().timeFactor(),
                config.limits().memoryBytes(),
                (config.hidden() || SuiteInfo.CaseInfo.isInSecretFolder(test.name()))
                        ? Boolean.valueOf(config.hidden())
                        : null);
    }
}
