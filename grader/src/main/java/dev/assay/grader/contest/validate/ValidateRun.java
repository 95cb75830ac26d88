package dev.assay.grader.contest.validate;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.contest.validators.Validators;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.scoring.ExpectationFindings;
import dev.assay.grader.program.Source;
import dev.assay.grader.run.batch.BatchResults;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.run.batch.DialectNotes;
import dev.assay.grader.run.batch.GroupGrading;
import dev.assay.grader.run.batch.ValidationShare;
import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.suite.discovery.SelfTestFinder;
import dev.assay.grader.suite.discovery.ValidatorFinder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Validates suites: checks their files, runs their reference solutions, and derives {@link ExpectationFindings}. */
public final class ValidateRun {
    private ValidateRun() {}

    /**
     * What was asked for.
     *
     * @param fullMatrix whether every solution runs on every case
     * @param withInputs whether the results should describe the inputs
     * @param rerun gives a command that grades a reference solution again, under the suite's time limit
     */
    public record Options(
            boolean strict,
            boolean fullMatrix,
            boolean withInputs,
            BiFunction<Suite, ReferenceSolution, @Nullable String> rerun) {}

    /** {@code known} is what was found before anything ran, apart from the suites' own findings. */
    public static Results run(
            BatchRunner batch, Options options, List<Suite> found, ValidationShare share, List<Finding> known)
            throws IOException {
        // A package's reader has already marked its linked cases.
        List<Suite> suites = found.stream()
                .map(suite -> suite.config().isPackage() ? suite : suite.withCases(TestCase.markShared(suite.cases())))
                .toList();
        Map<String, CaseJudge> caseJudges = batch.caseJudges(suites);
        List<Suite> checked = suites.stream().filter(share::checks).toList();
        buildValidators(batch, checked);
        List<Finding> findings = new ArrayList<>(known);
        for (Suite suite : checked) {
            suite.findings().stream()
                    .filter(finding -> !finding.is(FindingCode.NO_TIME_LIMIT))
                    .map(finding -> leavesChecksOut(finding) ? finding.withSeverity(Finding.Severity.ERROR) : finding)
                    .forEach(findings::add);
            findings.addAll(check(new CheckContext(suite, requireNonNull(caseJudges.get(suite.name())), batch), batch));
        }
        ReferenceRunner references = new ReferenceRunner(batch, options, caseJudges);
        references.run(suites, share);

        boolean complete = !batch.session().runners().isCancelled();
        BatchResults results = new BatchResults(options.withInputs()).addFindings(findings);
        for (Suite suite : suites) {
            Optional<Suite> inferred = references.inferred(suite);
            if (complete
                    && suite.infersTimeLimit()
                    && inferred.isEmpty()
                    && requireNonNull(caseJudges.get(suite.name())).obstacle().isEmpty()
                    && suite.referenceSolutions().stream().allMatch(reference -> share.runs(suite, reference))
                    && (share.checks(suite) || !suite.referenceSolutions().isEmpty())) {
                results.addFinding(Finding.warning(
                        FindingCode.NO_TIME_LIMIT,
                        suite.name(),
                        null,
                        "the package states no time limit, and no accepted solution ran to infer one from, so "
                                + Units.time(suite.settings().timeLimit()) + " applies",
                        "state a limit, or add an accepted solution"));
            }
            results.addFindings(DialectNotes.of(
                    suite,
                    suite.referenceSolutions().stream()
                            .map(reference -> Source.reference(reference, suite))
                            .toList(),
                    batch.builder()));
            results.addSuite(
                    GroupGrading.complete(inferred.orElse(suite), references.rowsOf(suite), batch, results),
                    requireNonNull(caseJudges.get(suite.name())),
                    references.rowsOf(suite),
                    new Validation(
                            options.strict(),
                            ReferenceRunner.timeRule(suite),
                            inferred.isPresent(),
                            null,
                            null,
                            List.of(),
                            List.of(),
                            List.of()));
        }
        return ExpectationFindings.of(results.build(
                RunKind.VALIDATE.command(), complete, batch.session().environment()));
    }

    /**
     * Whether a warning is about a slip that hides validators, solutions or expectations. It changes no verdict of other
     * commands, but a validation would pass without them. A misspelt folder below the top is read all the same.
     */
    private static boolean leavesChecksOut(Finding finding) {
        return finding.severity() == Finding.Severity.WARNING
                && (finding.is(FindingCode.UNKNOWN_SOLUTION_FOLDER)
                        || finding.is(FindingCode.UNMATCHED_PATTERN)
                        || (finding.is(FindingCode.UNKNOWN_KEY) && finding.solution() != null)
                        || (finding.is(FindingCode.MISSPELT_FOLDER)
                                && !String.valueOf(finding.path()).contains("/")));
    }

    /** Builds the validators of all suites in parallel. Each suite's check then finds them ready. */
    private static void buildValidators(BatchRunner batch, List<Suite> suites) throws IOException {
        List<Source> sources = new ArrayList<>();
        List<String> owners = new ArrayList<>();
        for (Suite suite : suites) {
            int before = sources.size();
            try {
                ValidatorFinder.validators(suite).stream()
                        .filter(tool -> !Validators.isScript(tool))
                        .forEach(tool -> sources.add(BuiltJuryProgram.sourceOf(tool, suite)));
            } catch (IOException e) {
                // The suite's own check gets the same error, and reports it.
            }
            if (sources.size() > before) {
                owners.add(suite.name());
            }
        }
        batch.parallel().build("Building validators of " + Text.some(owners, 2), batch.builder(), sources);
    }

    private static List<Finding> check(CheckContext checkContext, BatchRunner batch) {
        Suite suite = checkContext.suite;
        if (batch.session().runners().isCancelled()) {
            return List.of();
        }
        try {
            List<ProblemConfig.SelfTest> selfTests = SelfTestFinder.selfTests(suite, checkContext.findings);
            if (suite.cases().isEmpty()) {
                if (selfTests.stream().anyMatch(selfTest -> selfTest.valid() && selfTest.output() == null)) {
                    InputCheck.run(checkContext, selfTests);
                }
                return checkContext.findings;
            }
            checkContext
                    .caseJudge
                    .obstacle()
                    .ifPresent(obstacle -> checkContext.findings.add(obstacle.withSeverity(Finding.Severity.ERROR)));
            UnitTests tests = suite.unitTests();
            if (tests != null) {
                UnitTestCheck.run(checkContext, tests, batch.session().work());
            } else {
                DataCheck.run(checkContext);
                ConstantAnswerCheck.run(checkContext);
                InputCheck.run(checkContext, selfTests);
                AnswerCheck.run(
                        checkContext,
                        selfTests.stream()
                                .filter(ProblemConfig.SelfTest::isInvalidAnswer)
                                .map(ProblemConfig.SelfTest::test)
                                .toList());
                CheckerCheck.run(
                        checkContext,
                        selfTests.stream()
                                .filter(selfTest -> !selfTest.isInvalidAnswer())
                                .toList());
            }
        } catch (CheckContext.Interrupted e) {
            return checkContext.findings;
        } catch (IOException e) {
            checkContext.error(
                    FindingCode.UNREADABLE_SUITE,
                    null,
                    "its checks stopped with an error: " + FileTrees.reason(e),
                    "check its files' permissions, and the free disk space");
        }
        checkReferences(checkContext);
        return checkContext.findings;
    }

    private static void checkReferences(CheckContext checkContext) {
        List<ReferenceSolution> references = checkContext.suite.referenceSolutions();
        FormatAdvice advice = checkContext.suite.advice();
        for (ReferenceSolution reference : references) {
            if (!Files.exists(reference.path())) {
                checkContext.error(
                        FindingCode.MISSING_SOLUTION,
                        checkContext.name(reference.path()),
                        "the solution " + reference.name() + " does not exist",
                        "build or restore it, or correct its path");
            }
        }
        if (references.stream().noneMatch(ReferenceSolution::isAccepted)) {
            checkContext.error(
                    FindingCode.NO_ACCEPTED_SOLUTION,
                    null,
                    "there is no accepted solution, so the answers were not checked",
                    advice.addAcceptedSolution());
        } else if (references.stream()
                .noneMatch(reference -> reference.expectation().isWrong())) {
            checkContext.note(
                    FindingCode.NO_WRONG_SOLUTION,
                    null,
                    "there is no wrong solution, so nothing shows how strong the cases are",
                    advice.addWrongSolution());
        }
    }
}
