package dev.assay.grader.contest.stress;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Judges programs on new inputs as {@code grade} would, with the answers of a reference. Each method takes many inputs
 * for one program, since a worker is fastest that way. Thread-safe.
 */
public final class ReferenceJudge {
    /** How often a failure must repeat, and the reference pass, before it counts. */
    private static final int REPEATS = 2;

    private final Suite suite;
    private final CaseJudge judge;

    private final Program reference;
    private final TestCase.CaseConfig caseConfig;

    /**
     * The reference's work on some inputs.
     *
     * @param failure the first input on which the reference failed; later inputs were discarded
     */
    public record Answered(List<Trial> trials, @Nullable Failure failure) {}

    /** {@code judge} has no obstacle, and {@code caseConfig} is that of the {@link Inputs}. */
    public ReferenceJudge(Suite suite, CaseJudge judge, Program reference, TestCase.CaseConfig caseConfig) {
        if (suite.config().dataRules().answersAreNotes()) {
            throw new InputException(
                    suite.name(),
                    "it has ans_is_output: false, so no solution can write the answer to a new input",
                    "leave this package out, or remove the key if a right output can serve as the answer");
        }
        this.suite = suite;
        this.judge = judge;

        this.reference = reference;
        this.caseConfig = caseConfig;
    }

    /** Whether a smaller input might avoid this verdict in a program that is right. */
    public static boolean isLimit(Verdict verdict) {
        return verdict == Verdict.TLE || verdict == Verdict.MLE || verdict == Verdict.OLE;
    }

    /** A program's launch under the suite's limits. */
    public Launch launchOf(Program program) {
        return CaseRunner.of(judge, program).base();
    }

    /** Runs the reference on each input in turn. Where an interactor or several passes judge, the answer is empty. */
    public Answered answer(List<Input> inputs, Worker worker, Deadline deadline) throws IOException {
        List<Trial> all = inputs.stream().map(this::trialOf).toList();
        CaseRunner runner = CaseRunner.of(judge, reference);
        Failure failure = null;
        int done = 0;
        announce(runner, all, worker);
        try {
            while (done < all.size() && failure == null && !deadline.hasPassed()) {
                Trial trial = all.get(done);
                JudgedRun run = writeAnswer(runner, trial.test(), worker);
                if (run.isCancelled()) {
                    break;
                }
                failure = run.verdict() == Verdict.AC ? null : failureOf(trial, runner, run, worker);
                done += failure == null ? 1 : 0;
            }
        } finally {
            worker.announceInputs(List.of());
        }
        for (Trial unused : all.subList(done + (failure == null ? 0 : 1), all.size())) {
            unused.discard();
        }
        return new Answered(all.subList(0, done), failure);
    }

    private Trial trialOf(Input input) {
        Path answer = input.file().resolveSibling(FileNames.name(input.file()) + ".ans");
        return new Trial(input, new TestCase("input " + input.index(), input.file(), answer, caseConfig));
    }

    private JudgedRun writeAnswer(CaseRunner runner, TestCase test, Worker worker) throws IOException {
        if (suite.checkerConfig().interactor() == null && suite.checkerConfig().passes() <= 1) {
            return runner.writeAnswer(worker, test, test.answer());
        }
        Files.write(test.answer(), new byte[0]);
        return runner.run(worker, test);
    }

    /**
     * The first trial on which a program is not accepted. The verdict is JE if a checker failed. Pass it to {@link
     * #confirm} before anyone is told.
     *
     * @param base one of the program's launches, such as {@link #launchOf}
     */
    public Optional<Failure> firstFailure(
            Program program, Launch base, List<Trial> trials, Worker worker, Deadline deadline) throws IOException {
        CaseRunner runner = new CaseRunner(judge, program, base);
        announce(runner, trials, worker);
        try {
            for (int i = 0; i < trials.size() && !deadline.hasPassed(); i++) {
                JudgedRun run = runner.run(worker, trials.get(i).test());
                if (run.verdict() != Verdict.AC) {
                    return run.isCancelled()
                            ? Optional.empty()
                            : Optional.of(failureOf(trials.get(i), runner, run, worker));
                }
            }
            return Optional.empty();
        } finally {
            worker.announceInputs(List.of());
        }
    }

    /** A program's failure on one trial, under the suite's limits. */
    public Optional<Failure> failure(Program program, Trial trial, Worker worker) throws IOException {
        return firstFailure(program, launchOf(program), List.of(trial), worker, Deadline.NEVER);
    }

    /** The reference's own failure, when it runs again and is judged against its first answer. */
    public Optional<Failure> referenceFailure(Trial trial, Worker worker) throws IOException {
        Optional<Failure> failure = Optional.empty();
        for (int i = 0; i < REPEATS && failure.isEmpty(); i++) {
            failure = failure(reference, trial, worker);
        }
        return failure;
    }

    /** Whether the program fails in the same way again and again under the suite's limits, and the reference passes. */
    public boolean confirm(Program program, Failure failure, Worker worker) throws IOException {
        boolean holds = failure.verdict() != Verdict.JE
                && referenceFailure(failure.trial(), worker).isEmpty();
        for (int i = 0; i < REPEATS && holds; i++) {
            holds = failure(program, failure.trial(), worker)
                    .filter(failure::isLike)
                    .isPresent();
        }
        return holds;
    }

    private static Failure failureOf(Trial trial, CaseRunner runner, JudgedRun run, Worker worker) throws IOException {
        String transcript = run.requireNoFault().transcript();
        return new Failure(trial, run, transcript != null ? transcript : Failure.startOf(runner.outputOf(worker, run)));
    }

    private static void announce(CaseRunner runner, List<Trial> trials, Worker worker) {
        if (trials.size() > 1 && runner.allowsSeries(trials.get(0).test())) {
            worker.announceInputs(
                    trials.stream().map(trial -> trial.test().input()).toList());
        }
    }
}
