package dev.assay.grader.judge;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** Runs a solution on a case as {@link CaseJudge} does, but keeps its output and does not judge it. Thread-safe. */
public final class AnswerWriter {
    private final CaseInput caseInput;

    public AnswerWriter(Suite suite) {
        caseInput = new CaseInput(suite.settings());
    }

    /**
     * Writes the program's output to {@code target}, or returns how it failed. The case's answer is not read.
     *
     * @param base one of {@code program}'s launches
     */
    public Optional<JudgedRun> write(Worker worker, Program program, Launch base, TestCase test, Path target)
            throws IOException {
        Launch launch = caseInput.prepare(base, test, worker);
        Outcome outcome = worker.run(launch);
        Optional<JudgedRun> failure = ExitVerdicts.judge(outcome, launch.limits(), program);
        String name = caseInput.outputFile();
        ByteSource output = outcome.output();
        if (failure.isEmpty() && name != null) {
            Path file = worker.scratchOf(launch).resolve(name);
            failure = Optional.ofNullable(CaseJudge.outputFileFailure(file, name, outcome, launch.limits()));
            output = ByteSource.of(file);
        }
        if (failure.isPresent() && outcome.wasForked()) {
            return write(worker, program, base.startingCold(), test, target);
        }
        if (failure.isEmpty()) {
            try (InputStream in = output.open()) {
                Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return failure;
    }

    /** What the worker's last run gave as its answer: the suite's output file if it has one, else standard output. */
    public ByteSource outputOf(Worker worker, Launch launch, Outcome outcome) {
        String name = caseInput.outputFile();
        if (name == null) {
            return outcome.output();
        }
        Path file = worker.scratchOf(launch).resolve(name);
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(file)
                ? ByteSource.of(file)
                : ByteSource.of(new byte[0]);
    }
}
