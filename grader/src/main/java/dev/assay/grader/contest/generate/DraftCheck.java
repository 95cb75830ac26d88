package dev.assay.grader.contest.generate;

import dev.assay.grader.contest.validators.Validator;
import dev.assay.grader.contest.validators.Validators;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Checks a staged case with the suite's input validators, and with the patterns of its plan. Thread-safe. */
final class DraftCheck {
    private final Validators validators;

    DraftCheck(Validators validators) {
        this.validators = validators;
    }

    void validate(Draft draft, TestCase test, Worker worker) throws IOException {

        Validator.Refusal refusal = worker.expecting(
                        Optional::isEmpty, () -> validators.check(test.input(), test.caseConfig(), worker))
                .orElse(null);
        PlannedCase.Call call = draft.planned.call();
        if (refusal == null) {
            return;
        }
        if (refusal.isFault()) {
            draft.error(
                    FindingCode.VALIDATOR_FAILED,
                    refusal.validator() + " gives no verdict: " + refusal.reason(),
                    "run the validator on that file by hand, and remove the cause of its failure");
        } else {
            draft.error(
                    FindingCode.INVALID_INPUT,
                    refusal.validator() + " refuses "
                            + (call == null
                                    ? "this input"
                                    : "the output of " + call.generator().describe(call.seed(), call.size()))
                            + ": " + refusal.reason(),
                    "correct the " + (call == null ? "input" : "generator") + ", or the validator if it is too strict");
        }
    }

    static void match(Draft draft, Staging staging) throws IOException {
        for (Map.Entry<String, List<String>> entry : new TreeMap<>(draft.planned.patterns()).entrySet()) {
            Path file = staging.staged(draft.planned.path(entry.getKey()));
            for (String pattern : entry.getValue()) {
                try {
                    if (!Files.isRegularFile(file)
                            || !com.google.re2j.Pattern.compile("(?ms)" + pattern)
                                    .matcher(Files.readAllBytes(file))
                                    .find()) {
                        draft.warning(
                                FindingCode.MATCH_NOT_FOUND,
                                "nothing in its " + entry.getKey() + " file matches " + Text.quote(pattern),
                                "change the case, or its match");
                    }
                } catch (com.google.re2j.PatternSyntaxException e) {
                    draft.warning(
                            FindingCode.NOT_CHECKED,
                            "the match " + Text.quote(pattern) + " was not tried: " + e.getDescription(),
                            "write it without back references and look-around");
                }
            }
        }
    }
}
