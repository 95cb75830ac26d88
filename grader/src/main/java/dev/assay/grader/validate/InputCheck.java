package dev.assay.grader.validate;

import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.suite.FormatAdvice;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.discovery.SelfTestFinder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a suite's input validators on its inputs, and on the invalid inputs that they must refuse. */
final class InputCheck {
    private final CheckContext checkContext;
    private final List<BuiltJuryProgram> validators = new ArrayList<>();
    private boolean someMissing;

    /** @param isFault whether it did not start or had to be stopped, which says nothing about the input */
    private record Refusal(String how, boolean isFault) {}

    private InputCheck(CheckContext checkContext) {
        this.checkContext = checkContext;
    }

    static void run(CheckContext checkContext, List<ProblemConfig.SelfTest> selfTests) throws IOException {
        InputCheck check = new InputCheck(checkContext);
        check.build(SelfTestFinder.validators(checkContext.suite));
        List<TestCase> valid = new ArrayList<>(checkContext.suite.cases());
        List<TestCase> invalid = new ArrayList<>();
        for (ProblemConfig.SelfTest selfTest : selfTests) {
            if (selfTest.output() == null) {
                (selfTest.valid() ? valid : invalid).add(selfTest.test());
            }
        }
        int before = checkContext.findings.size();
        for (BuiltJuryProgram validator : List.copyOf(check.validators)) {
            check.expectValid(validator, valid);
        }
        check.expectInvalid(invalid);
        if (!check.validators.isEmpty() && checkContext.findings.size() == before) {
            checkContext.note(
                    FindingCode.INPUTS_CHECKED,
                    null,
                    Text.count(check.validators.size(), "validator") + " accepted " + Text.count(valid.size(), "input")
                            + (invalid.isEmpty() ? "" : " and refused " + Text.count(invalid.size(), "invalid input")),
                    null);
        }
    }

    /** Whether it is a Checktestdata or VIVA script, which Assay does not run. */
    static boolean isGrammar(JuryProgram program) {
        return program.name().endsWith(".ctd") || program.name().endsWith(".viva");
    }

    private void build(List<JuryProgram> programs) throws IOException {
        if (programs.isEmpty()) {
            String message = "there is no input validator, so the inputs were not checked";
            FormatAdvice advice = checkContext.suite.advice();
            if (advice.expectsInputValidator()) {
                checkContext.warning(FindingCode.NO_INPUT_VALIDATOR, null, message, advice.addInputValidator());
            } else {
                checkContext.note(FindingCode.NO_INPUT_VALIDATOR, null, message, advice.addInputValidator());
            }
        }
        List<Build> builds = checkContext.each("Building validators", programs, this::build);
        for (int i = 0; i < programs.size(); i++) {
            JuryProgram program = programs.get(i);
            if (builds.get(i) instanceof Build.Ready ready) {
                validators.add(BuiltJuryProgram.of(program, ready.program(), checkContext.suite));
            } else if (builds.get(i) instanceof Build.Failed failed) {
                someMissing = true;
                if (failed.verdict() == Verdict.SKIPPED) {
                    checkContext.warning(
                            FindingCode.NOT_CHECKED,
                            program.name(),
                            "this validator was not run: " + failed.message(),
                            isGrammar(program)
                                    ? "add a validator in C, C++ or Python, or run this one by other means"
                                    : "restore its files, or install its language");
                } else {
                    checkContext.error(
                            FindingCode.VALIDATOR_FAILED,
                            program.name(),
                            "this validator cannot run: " + failed.message(),
                            "fix the validator");
                }
            }
        }
    }

    private Build build(JuryProgram program, Worker worker) {
        if (isGrammar(program)) {
            return new Build.Failed(
                    Verdict.SKIPPED,
                    "Assay has no interpreter for " + (program.name().endsWith(".ctd") ? "Checktestdata" : "VIVA"),
                    null);
        }
        return Files.exists(program.path())
                ? checkContext.builder.build(BuiltJuryProgram.sourceOf(program, checkContext.suite), worker)
                : new Build.Failed(Verdict.SKIPPED, "the package lacks its file", null);
    }

    private void expectValid(BuiltJuryProgram validator, List<TestCase> tests) throws IOException {
        Set<List<?>> seen = new HashSet<>();
        List<TestCase> distinct = tests.stream()
                .filter(test -> seen.add(List.of(FileTrees.real(test.input()), arguments(validator.tool(), test))))
                .toList();
        List<Optional<Refusal>> refusals = checkContext.eachUntil(
                "Validating inputs",
                distinct,
                (test, worker) -> refusal(validator, test, worker),
                refusal -> refusal.filter(Refusal::isFault).isPresent());
        String name = validator.tool().name();
        Refusal last =
                refusals.isEmpty() ? null : refusals.get(refusals.size() - 1).orElse(null);
        if (last != null && last.isFault()) {
            checkContext.error(
                    FindingCode.VALIDATOR_FAILED,
                    name,
                    "this validator gives no verdict on "
                            + checkContext.name(
                                    distinct.get(refusals.size() - 1).input())
                            + ", and was not run on the remaining inputs: it " + last.how(),
                    "fix the validator");
            validators.remove(validator);
            someMissing = true;
            return;
        }
        if (distinct.size() > 1 && refusals.stream().allMatch(Optional::isPresent)) {
            checkContext.error(
                    FindingCode.INVALID_INPUT,
                    checkContext.name(distinct.get(0).input()),
                    name + " refuses all " + distinct.size() + " inputs; on this one it "
                            + refusals.get(0).orElseThrow().how(),
                    "fix the inputs, or the validator, which must exit with " + validator.successCode()
                            + " for a valid input");
            return;
        }
        for (int i = 0; i < distinct.size(); i++) {
            String input = checkContext.name(distinct.get(i).input());
            refusals.get(i)
                    .ifPresent(reason -> checkContext.error(
                            FindingCode.INVALID_INPUT,
                            input,
                            name + " refuses this input: it " + reason.how(),
                            "fix the input, or the validator"));
        }
    }

    private void expectInvalid(List<TestCase> tests) throws IOException {
        List<Boolean> refused = checkContext.each("Validating invalid inputs", tests, (test, worker) -> {
            for (BuiltJuryProgram validator : validators) {
                if (refusal(validator, test, worker).isPresent()) {
                    return true;
                }
            }
            return false;
        });
        List<String> passed = IntStream.range(0, tests.size())
                .filter(i -> !refused.get(i))
                .mapToObj(i -> tests.get(i).name())
                .toList();
        if (!passed.isEmpty() && (someMissing || validators.isEmpty())) {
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

    /** How the validator ended, unless it accepted the input. */
    private Optional<Refusal> refusal(BuiltJuryProgram validator, TestCase test, Worker worker) throws IOException {
        Launch launch = checkContext.caseJudge.withInput(
                validator.launch().withArguments(arguments(validator.tool(), test)), test, worker);
        Outcome outcome = worker.run(launch);
        if (outcome.stop() == StopReason.FAULT) {
            throw new IOException(outcome.fault());
        }
        return outcome.exitedWith(validator.successCode())
                ? Optional.empty()
                : Optional.of(new Refusal(validator.describeExit(outcome), outcome.stop() != StopReason.ENDED));
    }

    private static List<String> arguments(JuryProgram validator, TestCase test) {
        String file = FileNames.name(validator.path());
        Map<String, List<String>> byName = test.caseConfig().validatorArgs();
        List<String> words =
                new ArrayList<>(Stream.of(file, file.replaceFirst("\\.[^.]*$", ""), TestCase.CaseConfig.EVERY_VALIDATOR)
                        .map(byName::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(List.of()));
        words.addAll(test.caseConfig().args());
        return words;
    }
}
