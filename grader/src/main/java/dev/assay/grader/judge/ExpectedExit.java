package dev.assay.grader.judge;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.TestCase;
import java.util.Optional;

/** Judges how a run ended, for a case that may expect an exit code other than 0. */
final class ExpectedExit {
    private ExpectedExit() {}

    /** Empty if it exited with the case's code and within its limits. */
    static Optional<JudgedRun> judge(Outcome outcome, Limits limits, Program program, TestCase test) {
        Optional<JudgedRun> failure = ExitVerdicts.judge(outcome, limits, program);
        int expected = test.caseConfig().exitCode();
        if (expected == 0) {
            return failure;
        }
        if (failure.isEmpty()) {
            return Optional.of(JudgedRun.of(Verdict.WA, "exit code 0, expected " + expected, outcome));
        }
        JudgedRun run = failure.get();
        if (run.verdict() != Verdict.RTE || !outcome.exitedWith(outcome.exitCode())) {
            return failure;
        }
        return outcome.exitCode() == expected
                ? Optional.empty()
                : Optional.of(run.reworded(message -> message + ", expected " + expected));
    }
}
