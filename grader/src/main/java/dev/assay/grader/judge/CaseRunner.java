package dev.assay.grader.judge;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.judge.checker.CheckerRunner;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.MachineFaults;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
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

    /** For a run that cannot be repeated alone, such as one half of a duet. */
    public JudgedRun runWithoutRetry(Worker worker, TestCase test, Launch launch) {
        if (test.caseConfig().unitTest() != null) {
            return new UnitRun(this, List.of(test), false).take(worker, test);
        }
        return confirmCold(worker, test, launch, next -> runPasses(worker, test, next));
    }

    /**
     * Runs a case as {@link #run} does, but writes the output to {@code answer} and does not judge it. The verdict is
     * AC if the answer was written. The suite must not be interactive.
     */
    public JudgedRun writeAnswer(Worker worker, TestCase test, Path answer) {
        Attempt write = launch -> {
            Execution execution = execute(worker, test, launch);
            Optional<JudgedRun> failure = execution.failure(program, launch.limits(), test);
            if (failure.isEmpty()) {
                try (InputStream in = execution.output().open()) {
                    Files.copy(in, answer, StandardCopyOption.REPLACE_EXISTING);
                }
            }
            return failure.orElse(JudgedRun.of(Verdict.AC, null, execution.outcome()));
        };
        return retryNearLimit(worker, launchFor(test), launch -> confirmCold(worker, test, launch, write));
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
            JudgedRun run = attempt.run(launch);
            if (run.verdict().isFailure()) {
                MachineFaults.checkRejected(run.outcome(), launch.limits());
            }
            if (run.verdict() != Verdict.WA && run.verdict() != Verdict.RTE) {
                return run;
            }
            JudgedRun hinted = judge.caseInput().withInputHint(run, test);
            return worker.hasRunAhead()
                            || launch.directory() != null
                            || judge.caseInput().outputFile() != null
                    ? hinted
                    : StrayOutput.withHint(hinted, worker.scratchOf(launch));
        } catch (IOException e) {
            String reason = FileTrees.reason(e);
            return JudgedRun.of(Verdict.JE, Text.visible(reason), Outcome.without(StopReason.FAULT, reason));
        }
    }

    /** Runs the program once, and again for as long as a checker asks. An accepted case reports its slowest pass. */
    private JudgedRun runPasses(Worker worker, TestCase test, Launch launch) throws IOException {
        judge.beginCase(worker);
        int allowed = judge.suite().checkerConfig().passes();
        TestCase current = test;
        Outcome slowest = null;
        for (int number = 1; ; number++) {
            Execution execution = execute(worker, current, launch);
            CaseJudge.Pass pass = judge.judge(worker, program, execution, launch.limits(), current);
            JudgedRun run = pass.run();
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

    private Execution execute(Worker worker, TestCase test, Launch launch) throws IOException {
        CheckerRunner jury = judge.checkerRunner();
        if (jury != null && jury.isInteractive()) {
            CheckerRunner.Interaction interaction =
                    jury.interact(worker, test, judge.caseInput().withoutInput(launch, test));
            return new Execution(interaction.outcome().solution(), null, interaction);
        }
        return executionOf(worker, worker.run(judge.caseInput().prepare(launch, test, worker)));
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
