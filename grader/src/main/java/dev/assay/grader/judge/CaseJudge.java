package dev.assay.grader.judge;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.judge.checker.CheckResult;
import dev.assay.grader.judge.checker.CheckerRunner;
import dev.assay.grader.judge.compare.Mismatch;
import dev.assay.grader.judge.compare.OutputComparator;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.MachineFaults;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.suite.CaseLimits;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs programs on one suite's cases, and judges them by its rules. Thread-safe. */
public final class CaseJudge {
    private static final ThreadLocal<OutputComparator> COMPARATOR = ThreadLocal.withInitial(OutputComparator::new);

    private final Suite suite;
    private final Settings settings;
    private final CheckerConfig judging;
    private final CompareRuleSelector compareRules;
    private final CaseInput caseInput;
    private final @Nullable CheckerRunner checkerRunner;
    private final @Nullable Finding obstacle;

    private CaseJudge(
            Suite suite, CheckerConfig judging, @Nullable CheckerRunner checkerRunner, @Nullable Finding obstacle) {
        this.suite = suite;
        this.settings = suite.settings();
        this.judging = judging;
        this.compareRules = new CompareRuleSelector(suite, judging);
        this.caseInput = new CaseInput(settings);
        this.checkerRunner = checkerRunner;
        this.obstacle = obstacle != null ? obstacle : compareRules.fault();
    }

    /** A judge with the suite's checkers and interactor built, if it has any. See {@link #obstacle}. */
    public static CaseJudge of(Suite suite, ProgramBuilder builder, Worker worker) {
        CheckerConfig judging = suite.checkerConfig();
        if (!judging.hasJuryPrograms()) {
            return new CaseJudge(suite, judging, null, null);
        }
        List<BuiltJuryProgram> built = new ArrayList<>();
        for (JuryProgram juryProgram : judging.juryPrograms()) {
            Build build = builder.build(BuiltJuryProgram.sourceOf(juryProgram, suite), worker);
            if (build instanceof Build.Failed failed) {
                return new CaseJudge(suite, judging, null, buildFailure(suite, juryProgram, failed));
            }
            built.add(BuiltJuryProgram.of(juryProgram, ((Build.Ready) build).program(), suite));
        }
        BuiltJuryProgram interactor = judging.interactor() == null ? null : built.remove(0);
        return new CaseJudge(suite, judging, new CheckerRunner(suite, built, interactor), null);
    }

    private static Finding buildFailure(Suite suite, JuryProgram juryProgram, Build.Failed failed) {
        String role = juryProgram.equals(suite.checkerConfig().interactor()) ? "interactor" : "checker";
        return failed.verdict() == Verdict.SKIPPED && failed.language() != null
                ? Finding.warning(
                        FindingCode.NOT_CHECKED,
                        suite.name(),
                        juryProgram.name(),
                        "no solution was judged, since the " + role + " cannot run: " + failed.message(),
                        "install the missing compiler or interpreter")
                : Finding.error(
                        FindingCode.CHECKER_FAILED,
                        suite.name(),
                        juryProgram.name(),
                        "the " + role + " cannot run: " + failed.message(),
                        "make the " + role + " compile, or install its language");
    }

    /**
     * A judge with the same checkers and the limits of {@code suite}, which must be the same suite with other settings.
     */
    public CaseJudge under(Suite suite) {
        return new CaseJudge(suite, judging, checkerRunner, obstacle);
    }

    /** Why nothing can be judged: an error if the suite is at fault, a warning if this machine lacks a language. */
    public Optional<Finding> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    /** The suite's limits for a program, with its language's time factor. */
    public Limits limits(@Nullable Language language) {
        double factor = language == null ? 1 : language.timeFactor(settings.timeFactors());
        return Limits.of(
                Units.scale(settings.timeLimit(), factor), settings.memoryLimitBytes(), settings.outputLimitBytes());
    }

    /** {@code base}, which is {@code program}'s launch under the suite's limits, with the case's own limits. */
    public static Launch launchFor(TestCase test, Program program, Launch base) {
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
    public boolean allowsSeries(Launch launch, TestCase test) {
        TestCase.CaseConfig config = test.caseConfig();
        return launch.sandboxPaths() != null
                && caseInput.outputFile() == null
                && !judging.hasJuryPrograms()
                && config.args().isEmpty()
                && config.files() == null
                && config.limits().isEmpty()
                && test.hasInput();
    }

    /** How outputs are judged, in words. */
    public String describe() {
        List<String> parts = new ArrayList<>();
        for (JuryProgram juryProgram : judging.juryPrograms()) {
            parts.add((juryProgram.equals(judging.interactor()) ? "interactor " : "checker ") + juryProgram.name());
        }
        if (judging.passes() > 1) {
            parts.add("up to " + judging.passes() + " passes");
        }
        return parts.isEmpty() ? compareRules.describe() : String.join(", ", parts);
    }

    /** The suite's {@link JudgingFingerprint}, with its checkers and interactor as they were built here. */
    public String fingerprint() throws IOException {
        return JudgingFingerprint.ofSuite(
                suite, program -> checkerRunner == null ? "" : checkerRunner.identityOf(program));
    }

    /** A file with a case's input as solutions get it. It lasts until the worker's next case. */
    public Path input(TestCase test, Worker worker) throws IOException {
        return caseInput.input(test, worker);
    }

    /** What to append to a message about an input with an unusual encoding or line ends; else empty. */
    public String inputHint(TestCase test) throws IOException {
        return caseInput.hint(test);
    }

    /** Judges a text as if a solution had printed it. The suite must not be interactive. */
    public CheckResult check(Worker worker, TestCase test, ByteSource output) throws IOException {
        if (checkerRunner != null) {
            checkerRunner.beginCase(worker);
            return checkerRunner.check(worker, test, output);
        }
        Mismatch mismatch = compare(test, output);
        return mismatch == null ? CheckResult.ACCEPTED : new CheckResult(Verdict.WA, mismatch.message(), null, null);
    }

    /** {@code base} comes from {@link #launchFor}. A failure of Assay itself gives JE. */
    public JudgedRun judge(Worker worker, Program program, Launch base, TestCase test) {
        JudgedRun first = judgeOnce(worker, program, base, test);
        // Only a cold start decides that a solution has failed.
        JudgedRun run = first.verdict().isFailure() && first.outcome().wasForked()
                ? judgeOnce(worker, program, base.startingCold(), test)
                : first;
        worker.noteVerdict(base, run.verdict().isFailure(), run.verdict() != first.verdict());
        return run;
    }

    private JudgedRun judgeOnce(Worker worker, Program program, Launch base, TestCase test) {
        try {
            if (obstacle != null) {
                throw new IOException(obstacle.message().lines().findFirst().orElse(""));
            }
            JudgedRun judgedRun = checkerRunner == null
                    ? runPass(worker, program, base, test).judgedRun()
                    : inPoints(runPasses(checkerRunner, worker, program, base, test), test);
            if (judgedRun.verdict().isFailure()) {
                MachineFaults.checkRejected(judgedRun.outcome(), base.limits());
            }
            return judgedRun.verdict() == Verdict.WA || judgedRun.verdict() == Verdict.RTE
                    ? caseInput.withInputHint(judgedRun, test)
                    : judgedRun;
        } catch (IOException e) {
            String reason = FileTrees.reason(e);
            return JudgedRun.of(Verdict.JE, Text.visible(reason), Outcome.without(StopReason.FAULT, reason));
        }
    }

    /** A plain suite's checker gives a share of the case, and a suite with points adds up points. */
    private JudgedRun inPoints(JudgedRun run, TestCase test) {
        Double share = run.score();
        Double points = test.caseConfig().points();
        return share == null || points == null || suite.config().isPackage() ? run : run.withScore(share * points);
    }

    /** One run of the solution, and the input of the next if the checker asks for one. */
    private record Pass(JudgedRun judgedRun, @Nullable Path nextInput) {}

    /** An accepted case reports its slowest pass. */
    private JudgedRun runPasses(CheckerRunner runner, Worker worker, Program program, Launch base, TestCase test)
            throws IOException {
        runner.beginCase(worker);
        TestCase current = test;
        Outcome slowest = null;
        for (int number = 1; ; number++) {
            Pass pass = runPass(worker, program, base, current);
            JudgedRun judgedRun = pass.judgedRun();
            if (judgedRun.verdict() != Verdict.AC) {
                String label = "pass " + number + ": ";
                return number == 1 ? judgedRun : judgedRun.reworded(message -> label + message);
            }
            if (slowest == null
                    || judgedRun.outcome().usage().cpuNanos() > slowest.usage().cpuNanos()) {
                slowest = judgedRun.outcome();
            }
            Path next = pass.nextInput();
            if (next == null) {
                return new JudgedRun(
                        Verdict.AC, judgedRun.message(), judgedRun.score(), slowest, null, null, null, null);
            }
            if (number >= judging.passes()) {
                return JudgedRun.of(
                        Verdict.JE,
                        "the checker asked for pass " + (number + 1) + ", but the problem allows " + judging.passes(),
                        slowest);
            }
            Path input = Files.move(next, worker.privateFile("next-pass.in"), StandardCopyOption.REPLACE_EXISTING);
            current = new TestCase(test.name(), input, test.hasAnswer() ? test.answer() : input, test.caseConfig());
        }
    }

    private Pass runPass(Worker worker, Program program, Launch base, TestCase test) throws IOException {
        if (checkerRunner != null && checkerRunner.isInteractive()) {
            return interact(checkerRunner, worker, program, caseInput.withoutInput(base, test), test);
        }
        Launch launch = caseInput.prepare(base, test, worker);
        Outcome outcome = worker.run(launch);
        Optional<JudgedRun> exitFailure = ExpectedExit.judge(outcome, launch.limits(), program, test);
        if (exitFailure.isPresent()) {
            return new Pass(exitFailure.get(), null);
        }
        ByteSource output = outcome.output();
        String name = caseInput.outputFile();
        if (name != null) {
            Path file = worker.scratchOf(launch).resolve(name);
            JudgedRun outputFileFailure = outputFileFailure(file, name, outcome, launch.limits());
            if (outputFileFailure != null) {
                return new Pass(outputFileFailure, null);
            }
            output = ByteSource.of(file);
        }
        CheckResult checkResult = checkerRunner == null ? null : checkerRunner.check(worker, test, output);
        JudgedRun judgedRun =
                checkResult != null ? JudgedRun.of(checkResult, outcome) : compared(test, output, outcome);
        // A thread that dies for lack of heap leaves the exit code at 0.
        return judgedRun.verdict() == Verdict.WA
                ? new Pass(
                        ExitVerdicts.outOfMemory(outcome, launch.limits(), program)
                                .orElse(judgedRun),
                        null)
                : new Pass(judgedRun, checkResult == null ? null : checkResult.nextInput());
    }

    /** Why the file that a solution had to write cannot be judged. */
    static @Nullable JudgedRun outputFileFailure(Path file, String name, Outcome outcome, Limits limits)
            throws IOException {
        // A symbolic link could point to the answer file.
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return JudgedRun.of(
                    Verdict.WA,
                    "it wrote no file " + Text.quote(name)
                            + (outcome.usage().outputBytes() > 0 ? ", but printed to standard output" : ""),
                    outcome);
        }
        return limits.outputBytes() > 0 && Files.size(file) > limits.outputBytes()
                ? ExitVerdicts.tooMuchOutput(outcome, limits)
                : null;
    }

    /**
     * The interactor decides if it fails, or rejects before the solution ends. Otherwise the solution's exit is judged
     * first.
     */
    private Pass interact(CheckerRunner runner, Worker worker, Program program, Launch launch, TestCase test)
            throws IOException {
        CheckerRunner.Interaction interaction = runner.interact(worker, test, launch);
        Outcome outcome = interaction.outcome().solution();
        CheckResult checkResult = interaction.checkResult();
        boolean interactorDecides = checkResult.verdict() == Verdict.JE
                || (checkResult.verdict() == Verdict.WA && interaction.outcome().interactorEndedFirst());
        JudgedRun judgedRun = interactorDecides
                ? null
                : ExpectedExit.judge(outcome, launch.limits(), program, test).orElse(null);
        Path result = interaction.result();
        if (judgedRun == null && checkResult.verdict() == Verdict.AC) {
            if (runner.hasCheckers()) {
                checkResult =
                        runner.check(worker, test, result == null ? ByteSource.of(new byte[0]) : ByteSource.of(result));
            } else if (result != null && judging.builtIn() != null && test.hasAnswer()) {
                judgedRun = compared(test, ByteSource.of(result), outcome);
            }
        }
        judgedRun = judgedRun == null ? JudgedRun.of(checkResult, outcome) : judgedRun;
        return new Pass(judgedRun.withTranscript(interaction.outcome().transcript()), checkResult.nextInput());
    }

    private JudgedRun compared(TestCase test, ByteSource output, Outcome outcome) throws IOException {
        Mismatch mismatch = compare(test, output);
        return mismatch == null
                ? JudgedRun.of(Verdict.AC, null, outcome)
                : new JudgedRun(
                        Verdict.WA,
                        mismatch.message(),
                        null,
                        outcome,
                        mismatch.difference(),
                        null,
                        mismatch.studentMessage(),
                        null);
    }

    private @Nullable Mismatch compare(TestCase test, ByteSource output) throws IOException {
        return COMPARATOR
                .get()
                .compare(output, ByteSource.of(test.answer()), compareRules.of(test))
                .orElse(null);
    }
}
