package dev.assay.grader.judge;

import dev.assay.grader.judge.checker.CheckerRunner;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a program on a case did, before any limit is applied to it and before its output is judged. Its
 * output is readable until the worker's next run.
 *
 * @param outputFile where it had to write its answer; null for standard output
 * @param interaction its dialogue with the interactor, if the suite has one
 */
record Execution(Outcome outcome, @Nullable OutputFile outputFile, CheckerRunner.@Nullable Interaction interaction) {
    /** The file that a suite names for the answer. */
    record OutputFile(String name, Path path) {
        /** A symbolic link does not count, since it could point to the answer file. */
        boolean isWritten() {
            return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(path);
        }
    }

    /** The program's answer. It is empty if the output file was not written. */
    ByteSource output() {
        return outputFile == null
                ? outcome.output()
                : outputFile.isWritten() ? ByteSource.of(outputFile.path()) : ByteSource.of(new byte[0]);
    }

    /** Empty if it kept the limits, exited with the case's code, and left an output to judge. */
    Optional<JudgedRun> failure(Program program, Limits limits, TestCase test) throws IOException {
        Optional<JudgedRun> failure =
                exitFailure(program, limits, test.caseConfig().exitCode());
        if (failure.isPresent() || outputFile == null) {
            return failure;
        }
        if (!outputFile.isWritten()) {
            return Optional.of(JudgedRun.of(
                    Verdict.WA,
                    "it wrote no file " + Text.quote(outputFile.name())
                            + (outcome.usage().outputBytes() > 0 ? ", but printed to standard output" : ""),
                    outcome));
        }
        return limits.outputBytes() > 0 && Files.size(outputFile.path()) > limits.outputBytes()
                ? Optional.of(ExitVerdicts.tooMuchOutput(outcome, limits))
                : Optional.empty();
    }

    private Optional<JudgedRun> exitFailure(Program program, Limits limits, int expected) {
        Optional<JudgedRun> failure = ExitVerdicts.judge(outcome, limits, program);
        if (expected == 0 || (failure.isEmpty() && expected == TestCase.CaseConfig.ANY_EXIT_CODE)) {
            return failure;
        }
        if (failure.isEmpty()) {
            return Optional.of(JudgedRun.of(Verdict.WA, "exit code 0, expected " + expected, outcome));
        }
        JudgedRun run = failure.get();
        if (run.verdict() != Verdict.RTE || !outcome.exitedWith(outcome.exitCode())) {
            return failure;
        }
        return outcome.exitCode() == expected || expected == TestCase.CaseConfig.ANY_EXIT_CODE
                ? Optional.empty()
                : Optional.of(run.reworded(message -> message + ", expected " + expected));
    }
}
