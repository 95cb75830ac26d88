package dev.assay.grader.judge;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.judge.checker.CheckerRunner;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.MachineFaults;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.store.NotStored;
import dev.assay.grader.process.store.RunStore;
import dev.assay.grader.process.store.StoredRun;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Program;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs one program on a suite's cases, for every command. Each run is first an {@link Execution}, which the judge then
 * turns into a verdict. A failure of Assay itself gives JE. Thread-safe.
 *
 * @param base the program's launch, before a case adds its input, arguments, files and limits
 */
public record CaseRunner(CaseJudge judge, Program program, Launch base) {
    /** One start of the program, and the verdict on it. */
    private interface Attempt {
        JudgedRun run(Launch launch) throws IOException;
    }

    /** The verdict on stored runs, of which {@code holds} says whether each may stand for a new one. */
    private interface Recall {
        JudgedRun judge(Predicate<StoredRun> holds) throws IOException;
    }

    /** A runner with the suite's limits. */
    public static CaseRunner of(CaseJudge judge, Program program) {
        return new CaseRunner(judge, program, program.launch(judge.limits(program.language())));
    }

    /** A runner with {@code limits} in place of the suite's. A case's own limits still apply. */
    public CaseRunner under(Limits limits) {
        return new CaseRunner(judge, program, program.launch(limits));
    }

    /** The launch with the case's own limits. */
    public Launch launchFor(TestCase test) {
        CaseLimits own = test.caseConfig().limits();
        Limits usual = base.limits();
        return own.isEmpty()
                ? base
                : program.launch(Limits.of(
                        Duration.ofNanos(Math.round(own.scale((double) usual.cpuNanos()))),
                        requireNonNullElse(own.memoryBytes(), usual.memoryBytes()),
                        requireNonNullElse(own.outputBytes(), usual.outputBytes())));
    }

    /**
     * Whether a case may be part of a series: several runs in a row that are judged afterwards. A command may not,
     * since its runs can have side effects.
     */
    public boolean allowsSeries(TestCase test) {
        TestCase.CaseConfig config = test.caseConfig();
        return base.sandboxPaths() != null
                && judge.caseInput().outputFile() == null
                && !judge.suite().checkerConfig().hasJuryPrograms()
                && config.args().isEmpty()
                && config.files() == null
                && config.command() == null
                && config.limits().isEmpty()
                && test.hasInput();
    }

    /** Runs and judges a case. */
    public JudgedRun run(Worker worker, TestCase test) {
        return run(worker, test, launchFor(test));
    }

    /** Runs and judges a case with a variant of its {@link #launchFor launch}. */
    public JudgedRun run(Worker worker, TestCase test, Launch launch) {
        if (test.caseConfig().unitTest() != null) {
            return judge.unitRun(this).take(worker, test);
        }
        return retryNearLimit(worker, launch, next -> runWithoutRetry(worker, test, next));
    }

    /** As {@link #run}, but judges a run from the worker's store if the rule lets one stand for a new run. */
    public JudgedRun runOrReuse(Worker worker, TestCase test, Launch launch, ReuseRule rule) throws IOException {
        if (test.caseConfig().unitTest() != null) {
            return run(worker, test, launch);
        }
        return reuseOr(
                worker,
                test,
                launch,
                rule,
                holds -> runPasses(worker, test, launch, holds),
                () -> run(worker, test, launch));
    }

    private JudgedRun reuseOr(
            Worker worker, TestCase test, Launch launch, ReuseRule rule, Recall recall, RunStore.Work<JudgedRun> anew)
            throws IOException {
        RunStore store = worker.store();
        JudgedRun stored = null;
        try {
            if (store.reuses() && !worker.hasRunAhead()) {
                stored = recall.judge(run -> rule.holdsUnder(run, program, launch.limits()));
            }
            if (stored != null
                    && stored.verdict() != Verdict.JE
                    && !stored.isCancelled()
                    && rule.isAsExpected(test, stored, launch.limits())
                    && (stored.verdict() == Verdict.AC
                            || !(stored.outcome().wasForked()
                                    || stored.outcome().stderr().showsPassingTrouble()))) {
                JudgedRun checked = checkFailure(stored, test, launch);
                worker.countRun(true);
                return checked.withReused(true);
            }
        } catch (IOException e) {
            // The store lacks the run or its output. A new run gets any other error again, and reports it.
        }
        worker.countRun(false);
        return worker.storing(stored == null ? store : store.fresh(), anew);
    }

    /** For a run that cannot be repeated alone, such as one half of a duet. */
    public JudgedRun runWithoutRetry(Worker worker, TestCase test, Launch launch) {

        if (test.caseConfig().unitTest() != null) {
            return new UnitRun(this, List.of(test), false).take(worker, test);
        }

        return confirmCold(worker, test, launch, next -> runPasses(worker, test, next, null));
    }

    /**
     * Runs a case as {@link #run} does, but writes the output to {@code answer} and does not judge it. The verdict is
     * AC if the answer was written. The suite must not be interactive.
     */
    public JudgedRun writeAnswer(Worker worker, TestCase test, Path answer) {
        Attempt write = launch -> write(execute(worker, test, launch, null), test, launch, answer);
        return retryNearLimit(worker, launchFor(test), launch -> confirmCold(worker, test, launch, write));
    }

    /** As {@link #writeAnswer}, but takes the output from the worker's store if it is there. */
    public JudgedRun writeOrReuseAnswer(Worker worker, TestCase test, Path answer) throws IOException {
        Launch launch = launchFor(test);
        return reuseOr(
                worker,
                test,
                launch,
                ReuseRule.ONLY_ACCEPTED,
                holds -> write(execute(worker, test, launch, holds), test, launch, answer),
                () -> writeAnswer(worker, test, answer));
    }

    private JudgedRun write(Execution execution, TestCase test, Launch launch, Path answer) throws IOException {
        Optional<JudgedRun> failure = execution.failure(program, launch.limits(), test);
        if (failure.isEmpty()) {
            try (InputStream in = execution.output().open()) {
                Files.copy(in, answer, StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return failure.orElse(JudgedRun.of(Verdict.AC, null, execution.outcome()));
    }

    /** What the worker's last run gave as its answer: the suite's output file if it has one, else standard output. */
    public ByteSource outputOf(Worker worker, JudgedRun last) {
        return executionOf(worker, last.outcome()).output();
    }

    /** Makes an attempt. If a busy machine may have caused its TLE, makes a second while no other worker runs anything. */
    public static JudgedRun retryNearLimit(Worker worker, Launch launch, Function<Launch, JudgedRun> attempt) {
        JudgedRun first = attempt.apply(launch);
        Limits limits = ExitVerdicts.secondChance(first, launch.limits()).orElse(null);
        return limits == null
                ? first
                : worker.alone(() -> attempt.apply(launch.under(limits))).withRetryLimits(limits);
    }

    /** Only a cold start decides that a program has failed, since a forked interpreter can differ from a new one. */
    private JudgedRun confirmCold(Worker worker, TestCase test, Launch launch, Attempt attempt) {
        JudgedRun first = attempt(worker, test, launch, attempt);
        JudgedRun run = first.verdict().isFailure() && first.outcome().wasForked()
                ? attempt(worker, test, launch.startingCold(), attempt)
                : first;
        worker.noteVerdict(launch, run.verdict().isFailure(), run.verdict() != first.verdict());
        return run;
    }

    /** Turns a fault of the machine into JE, and adds likely causes to a failure's message. */
    private JudgedRun attempt(Worker worker, TestCase test, Launch launch, Attempt attempt) {
        try {
            JudgedRun hinted = checkFailure(attempt.run(launch), test, launch);
            return hinted.verdict() != Verdict.WA
                            || worker.hasRunAhead()
                            || launch.directory() != null
                            || test.caseConfig().command() != null
                            || judge.caseInput().outputFile() != null
                    ? hinted
                    : StrayOutput.withHint(hinted, worker.scratchOf(launch));
        } catch (IOException e) {
            String reason = FileTrees.reason(e);
            return JudgedRun.of(Verdict.JE, Text.visible(reason), Outcome.without(StopReason.FAULT, reason));
        }
    }

    /** Throws if the machine may have caused a failure, and says if the input may have. */
    private JudgedRun checkFailure(JudgedRun run, TestCase test, Launch launch) throws IOException {
        if (run.verdict().isFailure()) {
            MachineFaults.checkRejected(run.outcome(), launch.limits());
            CommandRuns.requireTools(program, test, run.outcome());
        }
        return run.verdict() == Verdict.WA || run.verdict() == Verdict.RTE
                ? judge.caseInput().withInputHint(run, test)
                : run;
    }

    /** Runs the program once, and again for as long as a checker asks. An accepted case reports its slowest pass. */
    private JudgedRun runPasses(Worker worker, TestCase test, Launch launch, @Nullable Predicate<StoredRun> holds)
            throws IOException {
        judge.beginCase(worker);
        int allowed = judge.suite().checkerConfig().passes();
        TestCase current = test;
        Outcome slowest = null;
        for (int number = 1; ; number++) {
            Execution execution = execute(worker, current, launch, holds);
            CaseJudge.Pass pass = judge.judge(worker, program, execution, launch.limits(), current);
            JudgedRun run = pass.run().verdict() == Verdict.AC
                    ? judge.judgeOtherOutputs(pass.run(), current, worker.scratchOf(launch))
                    : pass.run();
            if (run.verdict() != Verdict.AC) {
                String label = "pass " + number + ": ";
                return number == 1 ? run : run.reworded(message -> label + message);
            }
            if (slowest == null
                    || run.outcome().usage().cpuNanos() > slowest.usage().cpuNanos()) {
                slowest = run.outcome();
            }
            Path next = pass.nextInput();
            if (next == null) {
                return JudgedRun.of(Verdict.AC, run.message(), slowest).withScore(run.score());
            }
            if (number >= allowed) {
                return JudgedRun.of(
                        Verdict.JE,
                        "the checker asked for pass " + (number + 1) + ", but the problem allows " + allowed,
                        slowest);
            }
            Path input = Files.move(next, worker.privateFile("next-pass.in"), StandardCopyOption.REPLACE_EXISTING);
            current = new TestCase(test.name(), input, test.hasAnswer() ? test.answer() : input, test.caseConfig());
        }
    }

    /**
     * Starts the program, and stores what it did.
     *
     * @param holds if not null, nothing starts, and a stored run that passes this test is returned
     * @throws NotStored if there is no such run
     */
    private Execution execute(Worker worker, TestCase test, Launch launch, @Nullable Predicate<StoredRun> holds)
            throws IOException {
        Launch started = CommandRuns.launch(program, launch, test);
        String key = keyOf(worker, test, launch);
        if (holds != null && key == null) {
            throw new NotStored();
        }
        CheckerRunner jury = judge.checkerRunner();
        if (jury != null && jury.isInteractive()) {
            CheckerRunner.Interaction interaction =
                    jury.interact(worker, test, judge.caseInput().withoutInput(started, test), key, holds);
            return new Execution(interaction.outcome().solution(), null, interaction);
        }
        if (holds != null && key != null) {
            return StoredExecutions.recall(worker, key, judge.caseInput().outputFile(), holds);
        }
        Execution execution = executionOf(worker, worker.run(judge.caseInput().prepare(started, test, worker)));
        // The input may have been saved meanwhile.
        return key != null && key.equals(keyOf(worker, test, launch))
                ? StoredExecutions.keep(worker, key, execution, launch)
                : execution;
    }

    private @Nullable String keyOf(Worker worker, TestCase test, Launch launch) {
        return StoredExecutions.keyOf(worker, program, judge.suite().settings(), test, launch);
    }

    private Execution executionOf(Worker worker, Outcome outcome) {
        String name = judge.caseInput().outputFile();
        return new Execution(
                outcome,
                name == null
                        ? null
                        : new Execution.OutputFile(name, worker.scratchOf(base).resolve(name)),
                null);
    }
}
