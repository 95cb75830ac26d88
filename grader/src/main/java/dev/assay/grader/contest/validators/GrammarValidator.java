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
import java.util.List;
import java.util.Optional;

/** A {@code .ctd} file, which runs inside Assay. It takes no arguments. */
public record GrammarValidator(JuryProgram tool, InputMatcher matcher) implements Validator {
    private static final long MAX_BYTES = Units.GIB;

    @Override
    public List<?> settingsOf(TestCase.CaseConfig caseConfig) {
        return List.of();
    }

    @Override
    public Optional<Refusal> checkInput(Path input, TestCase.CaseConfig caseConfig, Worker worker) throws IOException {
        return check(input, InputMatcher.Listener.NONE);
    }

    @Override
    public Optional<Refusal> checkAnswer(TestCase test, Worker worker) throws IOException {
        return check(test.answer(), InputMatcher.Listener.NONE);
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
