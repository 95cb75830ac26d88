package dev.assay.grader.contest.validators;

import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A validator that is ready to run: a program or a Checktestdata grammar. Thread-safe. */
public sealed interface Validator permits ProgramValidator, GrammarValidator {
    /**
     * Why a file was not accepted.
     *
     * @param validator the name of the validator
     * @param reason a clause that can follow a colon, such as "it exited with code 43"
     * @param isFault whether the validator itself failed, which says nothing about the file
     */
    record Refusal(String validator, String reason, boolean isFault) {}

    JuryProgram tool();

    /** What of a case's settings it sees. Two runs on one file are the same if this is equal. */
    List<?> settingsOf(TestCase.CaseConfig caseConfig);

    /** Empty if it accepts the file as the input of a case with these settings. */
    Optional<Refusal> checkInput(Path input, TestCase.CaseConfig caseConfig, Worker worker) throws IOException;

    /** Empty if it accepts the case's answer. */
    Optional<Refusal> checkAnswer(TestCase test, Worker worker) throws IOException;
}
