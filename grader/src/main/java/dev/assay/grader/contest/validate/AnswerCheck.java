package dev.assay.grader.contest.validate;

import dev.assay.grader.contest.validators.Validator;
import dev.assay.grader.contest.validators.Validator.Refusal;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.discovery.ValidatorFinder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Runs a suite's answer validators on its answers. */
final class AnswerCheck {
    private AnswerCheck() {}

    static void run(CheckContext checkContext, List<TestCase> invalid) throws IOException {
        List<TestCase> tests = checkContext.distinctCases().stream()
                .filter(TestCase::hasAnswer)
                .toList();
        int before = checkContext.findings.size();
        List<Validator> validators = checkContext
                .build(ValidatorFinder.answerValidators(checkContext.suite))
                .ready();
        for (Validator validator : validators) {
            List<Optional<Refusal>> refusals = checkContext
                    .validateEach("Validating answers", tests, TestCase::answer, validator::checkAnswer)
                    .orElse(List.of());
            boolean refusesAll = tests.size() > 1 && refusals.stream().allMatch(Optional::isPresent);
            String what = refusesAll ? "all " + tests.size() + " answers; on this one, " : "this answer: ";
            for (int i = 0; i < refusals.size() && (i == 0 || !refusesAll); i++) {
                String answer = checkContext.name(tests.get(i).answer());
                refusals.get(i)
                        .ifPresent(refusal -> checkContext.error(
                                FindingCode.INVALID_ANSWER,
                                answer,
                                refusal.validator() + " refuses " + what + refusal.reason(),
                                "correct the answer, or the validator if it is too strict"));
            }
        }
        expectInvalid(checkContext, validators, invalid);
        if (!validators.isEmpty() && !tests.isEmpty() && checkContext.findings.size() == before) {
            checkContext.note(
                    FindingCode.ANSWERS_CHECKED,
                    null,
                    Text.count(validators.size(), "answer validator") + " accepted "
                            + Text.count(tests.size(), "answer"),
                    null);
        }
    }

    private static void expectInvalid(CheckContext checkContext, List<Validator> validators, List<TestCase> tests)
            throws IOException {
        boolean asksChecker = checkContext.caseJudge.obstacle().isEmpty()
                && CheckerCheck.judgesOutputs(checkContext.suite)
                && !checkContext.suite.config().dataRules().answersAreNotes();
        List<Boolean> refused = checkContext.each("Validating invalid answers", tests, (test, worker) -> {
            for (Validator validator : validators) {
                if (validator.checkAnswer(test, worker).isPresent()) {
                    return true;
                }
            }
            return asksChecker
                    && checkContext
                                    .caseJudge
                                    .check(worker, test, ByteSource.of(test.answer()))
                                    .verdict()
                            != Verdict.AC;
        });
        for (int i = 0; i < tests.size(); i++) {
            if (!refused.get(i)) {
                checkContext.error(
                        FindingCode.INVALID_OUTPUT_ACCEPTED,
                        tests.get(i).name(),
                        "neither an answer validator nor the checker refuses this invalid answer",
                        "make an answer validator refuse it, or remove it if it is valid");
            }
        }
    }
}
