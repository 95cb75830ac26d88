package dev.assay.grader.contest.validate;

import dev.assay.grader.contest.validators.GrammarValidator;
import dev.assay.grader.contest.validators.ProgramValidator;
import dev.assay.grader.contest.validators.Validator;
import dev.assay.grader.contest.validators.Validator.Refusal;
import dev.assay.grader.contest.validators.Validators;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.discovery.ValidatorFinder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Runs a suite's input validators on its inputs, and on the invalid inputs that they must refuse. */
final class InputCheck {
    private final CheckContext checkContext;
    private final Validators validators;
    private final List<Validator> working = new ArrayList<>();

    /** The real paths of the inputs that some validator refused. */
    private final Set<Path> refused = new HashSet<>();

    private InputCheck(CheckContext checkContext, Validators validators) {
        this.checkContext = checkContext;
        this.validators = validators;
    }

    static void run(CheckContext checkContext, List<ProblemConfig.SelfTest> selfTests) throws IOException {
        List<JuryProgram> programs = ValidatorFinder.validators(checkContext.suite);
        if (programs.isEmpty()) {
            reportNone(checkContext);
        }
        int before = checkContext.findings.size();
        InputCheck check = new InputCheck(checkContext, checkContext.build(programs));
        List<TestCase> cases =
                checkContext.suite.cases().stream().filter(TestCase::hasInput).toList();
        List<TestCase> valid = new ArrayList<>(cases);
        List<TestCase> invalid = new ArrayList<>();
        for (ProblemConfig.SelfTest selfTest : selfTests) {
            if (selfTest.output() == null) {
                (selfTest.valid() ? valid : invalid).add(selfTest.test());
            }
        }
        for (Validator validator : check.validators.ready()) {
            check.expectValid(validator, valid, Set.copyOf(cases));
        }
        check.expectInvalid(invalid);
        if (!check.working.isEmpty()
                && checkContext.findings.subList(before, checkContext.findings.size()).stream()
                        .allMatch(finding -> finding.is(FindingCode.BOUND_NOT_REACHED))) {
            checkContext.note(
                    FindingCode.INPUTS_CHECKED,
                    null,
                    Text.count(check.working.size(), "validator") + " accepted " + Text.count(valid.size(), "input")
                            + (invalid.isEmpty() ? "" : " and refused " + Text.count(invalid.size(), "invalid input")),
                    null);
        }
        if (check.allWork() && check.seesAllCases()) {
            ValidatorProbe.run(
                    checkContext,
                    check.validators,
                    valid.stream()
                            .filter(test -> !check.refused.contains(FileTrees.real(test.input())))
                            .toList());
        }
    }

    private static void reportNone(CheckContext checkContext) {
        String message = "there is no input validator, so the inputs were not checked";
        FormatAdvice advice = checkContext.suite.advice();
        if (advice.expectsInputValidator()) {
            checkContext.warning(FindingCode.NO_INPUT_VALIDATOR, null, message, advice.addInputValidator());
        } else {
            checkContext.note(FindingCode.NO_INPUT_VALIDATOR, null, message, advice.addInputValidator());
        }
    }

    /** A selection of cases does not show which bounds the suite reaches, or which rules all its inputs keep. */
    private boolean seesAllCases() {
        return checkContext.suite.settings().get(Setting.CASES).isEmpty();
    }

    /** Whether an input that passes is known to pass all validators. */
    private boolean allWork() {
        return !working.isEmpty()
                && validators.obstacles().isEmpty()
                && working.size() == validators.ready().size();
    }

    /** Only {@code cases} count as reaching a grammar's bounds, since solutions run on nothing else. */
    private void expectValid(Validator validator, List<TestCase> tests, Set<TestCase> cases) throws IOException {
        Set<List<?>> seen = new HashSet<>();
        List<TestCase> distinct = tests.stream()
                .filter(test ->
                        seen.add(List.of(FileTrees.real(test.input()), validator.settingsOf(test.caseConfig()))))
                .toList();
        BoundCoverage coverage = new BoundCoverage();
        Optional<List<Optional<Refusal>>> verdicts =
                checkContext.validateEach("Validating inputs", distinct, TestCase::input, (test, worker) -> {
                    Path input = checkContext.caseJudge.input(test, worker);
                    return validator instanceof GrammarValidator grammar && cases.contains(test)
                            ? coverage.check(grammar, input, worker)
                            : validator.checkInput(input, test.caseConfig(), worker);
                });
        if (verdicts.isEmpty()) {
            return;
        }
        working.add(validator);
        List<Optional<Refusal>> refusals = verdicts.get();
        boolean refusesAll = distinct.size() > 1 && refusals.stream().allMatch(Optional::isPresent);
        for (int i = 0; i < distinct.size(); i++) {
            if (refusals.get(i).isPresent()) {
                refused.add(FileTrees.real(distinct.get(i).input()));
                if (i == 0 || !refusesAll) {
                    reportRefusal(validator, distinct.get(i), refusals.get(i).get(), refusesAll ? distinct.size() : 1);
                }
            }
        }
        if (validator instanceof GrammarValidator grammar
                && !cases.isEmpty()
                && seesAllCases()
                && refusals.stream().allMatch(Optional::isEmpty)) {
            for (String gap : coverage.gaps(grammar.matcher().grammar())) {
                checkContext.note(
                        FindingCode.BOUND_NOT_REACHED,
                        validator.tool().name(),
                        gap,
                        "add a case at that bound, or tighten the bound");
            }
        }
    }

    /** {@code count} is above 1 if it refuses all inputs, and this one stands for them. */
    private void reportRefusal(Validator validator, TestCase test, Refusal refusal, int count) throws IOException {
        String hint = checkContext.caseJudge.inputHint(test);
        String fix = count == 1
                ? "correct the input, or the validator if it is too strict"
                : "correct the inputs, or the validator if it is too strict";
        if (!hint.isEmpty()) {
            fix = "save the inputs as UTF-8 with LF line ends, or pass --normalize-input";
        } else if (count > 1 && validator instanceof ProgramValidator program) {
            fix += ", which must exit with " + program.successCodes().get(0) + " for a valid input";
        }
        checkContext.error(
                FindingCode.INVALID_INPUT,
                checkContext.name(test.input()),
                refusal.validator()
                        + (count == 1 ? " refuses this input: " : " refuses all " + count + " inputs; on this one, ")
                        + refusal.reason()
                        + hint,
                fix);
    }

    private void expectInvalid(List<TestCase> tests) throws IOException {
        List<Boolean> caught = checkContext.each(
                "Validating invalid inputs",
                tests,
                (test, worker) -> worker.expecting(Boolean::booleanValue, () -> isRefused(test, worker)));
        List<String> passed = IntStream.range(0, tests.size())
                .filter(i -> !caught.get(i))
                .mapToObj(i -> tests.get(i).name())
                .toList();
        if (!passed.isEmpty() && !allWork()) {
            checkContext.warning(
                    FindingCode.NOT_CHECKED,
                    passed.get(0),
                    "no validator that could run refuses " + Text.some(passed, 4),
                    "add a validator that can run here");
        } else {
            passed.forEach(name -> checkContext.error(
                    FindingCode.INVALID_INPUT_ACCEPTED,
                    name,
                    "every validator accepts this invalid input",
                    "make a validator refuse it, or remove it if it is valid"));
        }
    }

    private boolean isRefused(TestCase test, Worker worker) throws IOException {
        Path input = checkContext.caseJudge.input(test, worker);
        for (Validator validator : working) {
            if (validator.checkInput(input, test.caseConfig(), worker).isPresent()) {
                return true;
            }
        }
        return false;
    }
}
