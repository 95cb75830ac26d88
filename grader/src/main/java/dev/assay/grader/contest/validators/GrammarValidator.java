package dev.assay.grader.contest.validators;

import dev.assay.grader.contest.ctd.GrammarException;
import dev.assay.grader.contest.ctd.InputMatcher;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A {@code .ctd} file, which runs inside Assay. It takes no arguments.
 *
 * @param text the grammar, with the package's constants filled in
 */
public record GrammarValidator(JuryProgram tool, String text, InputMatcher matcher) implements Validator {
    private static final long MAX_BYTES = Units.GIB;

    @Override
    public List<?> settingsOf(TestCase.CaseConfig caseConfig) {
        return List.of();
    }

    @Override
    public Optional<Refusal> checkInput(Path input, TestCase.CaseConfig caseConfig, Worker worker) throws IOException {
        return check(input, InputMatcher.Listener.NONE, () -> "", seen -> {}, worker);
    }

    @Override
    public Optional<Refusal> checkAnswer(TestCase test, Worker worker) throws IOException {
        return checkInput(test.answer(), test.caseConfig(), worker);
    }

    /**
     * Checks a file, unless the worker's store knows that it is valid.
     *
     * @param summary gives what the listener has learnt, which is stored with a valid file
     * @param learn gets that text, whether it is new or stored
     */
    public Optional<Refusal> check(
            Path file, InputMatcher.Listener listener, Supplier<String> summary, Consumer<String> learn, Worker worker)
            throws IOException {
        List<Refusal> refusals = new ArrayList<>();
        String about = (listener == InputMatcher.Listener.NONE ? "valid " : "bounds ") + text;
        learn.accept(worker.store()
                .factOf(
                        file,
                        about,
                        () -> {
                            check(file, listener).ifPresent(refusals::add);
                            return summary.get();
                        },
                        fact -> refusals.isEmpty()));
        return refusals.stream().findFirst();
    }

    public Optional<Refusal> check(Path file, InputMatcher.Listener listener) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            return fault("a grammar can check at most " + Units.size(MAX_BYTES));
        }
        try {
            return matcher.check(Files.readAllBytes(file), listener)
                    .map(violation -> new Refusal(tool.name(), violation.message(), false));
        } catch (GrammarException e) {
            return fault(e.getMessage());
        } catch (OutOfMemoryError e) {
            // All that the check allocated is garbage now, so the command can go on.
            return fault("the file and the grammar's variables do not fit in memory");
        }
    }

    private Optional<Refusal> fault(String reason) {
        return Optional.of(new Refusal(tool.name(), reason, true));
    }
}
