package dev.assay.grader.contest.validate;

import dev.assay.grader.contest.validators.Validator;
import dev.assay.grader.contest.validators.Validators;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Warns of the spoilt copies of real inputs that all of a suite's validators accept. */
final class ValidatorProbe {
    /** A larger input is not spoilt, and only its start is studied. */
    private static final int STUDIED_BYTES = 1 << 13;

    private static final int STUDIED_INPUTS = 500;

    /** A change is reported only if it gets through on this many inputs, or on all that there are. */
    private static final int PROBED_INPUTS = 2;

    private record Input(TestCase test, String text) {
        boolean isWhole() {
            return text.length() <= STUDIED_BYTES;
        }
    }

    private ValidatorProbe() {}

    /** The validators have accepted the inputs of {@code tests}. */
    static void run(CheckContext checkContext, Validators validators, List<TestCase> tests) throws IOException {
        List<Input> inputs = read(tests);
        InputSpoiler spoiler = new InputSpoiler(
                inputs.stream().filter(Input::isWhole).map(Input::text).toList(),
                inputs.stream()
                        .filter(input -> !input.isWhole())
                        .map(Input::text)
                        .toList());
        List<Input> probed = inputs.stream()
                .filter(input -> input.isWhole() && !input.text().isBlank())
                .limit(PROBED_INPUTS)
                .toList();
        List<String> accepted = new ArrayList<>();
        for (int round = 0; round < probed.size() && (round == 0 || !accepted.isEmpty()); round++) {
            Input input = probed.get(round);
            Map<String, String> copies = spoiler.spoil(input.text());
            if (round > 0) {
                copies.keySet().retainAll(accepted);
            }
            List<String> changes = List.copyOf(copies.keySet());
            List<Optional<Validator.Refusal>> refusals = checkContext.eachUntil(
                    "Trying the validators",
                    List.copyOf(copies.values()),
                    (copy, worker) ->
                            validators.check(write(copy, worker), input.test().caseConfig(), worker),
                    CheckContext::isFault);
            accepted.clear();
            for (int i = 0; i < refusals.size(); i++) {
                if (refusals.get(i).isEmpty()) {
                    accepted.add(changes.get(i));
                }
            }
        }
        if (!accepted.isEmpty()) {
            boolean one = validators.ready().size() == 1;
            checkContext.warning(
                    FindingCode.LAX_VALIDATOR,
                    validators.ready().get(0).tool().name(),
                    (one ? "the validator accepts" : "all validators accept") + " spoilt copies of "
                            + checkContext.name(probed.get(0).test().input()) + ": "
                            + String.join(
                                    "; ", accepted.stream().map("with "::concat).toList()),
                    "make " + (one ? "it" : "one of them") + " check the exact format, every bound and the end of"
                            + " the input");
        }
    }

    /** The first bytes of each input, the shortest first. */
    private static List<Input> read(List<TestCase> tests) throws IOException {
        List<Input> inputs = new ArrayList<>();
        int step = Math.max(1, (tests.size() + STUDIED_INPUTS - 1) / STUDIED_INPUTS);
        for (int i = 0; i < tests.size(); i += step) {
            try (InputStream clean = CleanText.open(ByteSource.of(tests.get(i).input()))) {
                byte[] start = clean.readNBytes(STUDIED_BYTES + 1);
                inputs.add(new Input(tests.get(i), new String(start, StandardCharsets.ISO_8859_1)));
            }
        }
        inputs.sort(Comparator.comparingInt(input -> input.text().length()));
        return inputs;
    }

    private static Path write(String text, Worker worker) throws IOException {
        return Files.writeString(worker.privateFile("spoilt-input"), text, StandardCharsets.ISO_8859_1);
    }
}
