package dev.assay.grader.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.judge.checker.CheckResult;
import dev.assay.grader.judge.checker.CheckerRunner;
import dev.assay.grader.judge.compare.Mismatch;
import dev.assay.grader.judge.compare.OutputComparator;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.store.RunStore;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.suite.CaseCommand;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Judges runs by one suite's rules: with the built-in comparison, or with its checkers and interactor. Thread-safe. */
public final class CaseJudge {
    private static final ThreadLocal<OutputComparator> COMPARATOR = ThreadLocal.withInitial(OutputComparator::new);

    private final Suite suite;
    private final Settings settings;
    private final CheckerConfig judging;
    private final CompareRuleSelector compareRules;
    private final CaseInput caseInput;
    private final @Nullable CheckerRunner checkerRunner;
    private final @Nullable Finding obstacle;
    private final Map<CaseRunner, UnitRun> unitRuns = new ConcurrentHashMap<>();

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
    public static CaseJudge of(Suite suite, ProgramMaker builder, Worker worker) {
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

    /** The run that all of the suite's unit tests share for one program. */
    UnitRun unitRun(CaseRunner runner) {
        return unitRuns.computeIfAbsent(runner, key -> new UnitRun(runner, suite.cases(), false));
    }

    Suite suite() {
        return suite;
    }

    CaseInput caseInput() {
        return caseInput;
    }

    /** Null if the built-in comparison alone judges. */
    @Nullable
    CheckerRunner checkerRunner() {
        return checkerRunner;
    }

    /** How outputs are judged, in words. */
    public String describe() {
        UnitTests tests = suite.unitTests();
        if (tests != null) {
            return tests.framework().label();
        }
        if (suite.buildsInCases() && !judging.hasJuryPrograms()) {
            return "autograding.json";
        }
        List<String> parts = new ArrayList<>();
        for (JuryProgram juryProgram : judging.juryPrograms()) {
            parts.add((juryProgram.equals(judging.interactor()) ? "interactor " : "checker ") + juryProgram.name());
        }
        if (judging.passes() > 1) {
            parts.add("up to " + judging.passes() + " passes");
        }
        return parts.isEmpty() ? compareRules.describe() : String.join(", ", parts);
    }

    /** The suite's {@link RunKey}, with its checkers and interactor as they were built here. */
    public String fingerprint() throws IOException {
        return RunKey.ofSuite(suite, program -> checkerRunner == null ? "" : checkerRunner.identityOf(program));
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
        Mismatch mismatch = compare(worker, test, output);
        return mismatch == null ? CheckResult.ACCEPTED : new CheckResult(Verdict.WA, mismatch.message(), null, null);
    }

    /** The verdict on one run, and the input of the next if the checker asks for another pass. */
    record Pass(JudgedRun run, @Nullable Path nextInput) {}

    /** Call it before the first pass of a case. It throws if there is an {@link #obstacle}. */
    void beginCase(Worker worker) throws IOException {
        if (obstacle != null) {
            throw new IOException(obstacle.message().lines().findFirst().orElse(""));
        }
        if (checkerRunner != null) {
            checkerRunner.beginCase(worker);
        }
    }

    /** Judges how a run ended, against {@code limits}, and then its output. */
    Pass judge(Worker worker, Program program, Execution execution, Limits limits, TestCase test) throws IOException {
        Optional<JudgedRun> failure = execution.failure(program, limits, test);
        CheckerRunner.Interaction interaction = execution.interaction();
        if (interaction != null) {
            return judgeInteraction(worker, interaction, failure.orElse(null), test);
        }
        if (failure.isPresent()) {
            return new Pass(failure.get(), null);
        }
        Outcome outcome = execution.outcome();
        ByteSource output = execution.output();
        CheckResult checkResult = checkerRunner == null ? null : checkerRunner.check(worker, test, output);
        JudgedRun run =
                checkResult != null ? checked(test, checkResult, outcome) : compared(worker, test, output, outcome);
        // A thread that dies for lack of heap leaves the exit code at 0.
        return run.verdict() == Verdict.WA
                ? new Pass(ExitVerdicts.outOfMemory(outcome, limits, program).orElse(run), null)
                : new Pass(run, checkResult == null ? null : checkResult.nextInput());
    }

    /**
     * The interactor decides if it fails, or rejects before the solution ends. Otherwise the solution's exit is judged
     * first, as it always is under a CMS manager, whose partial score must not survive a crash.
     */
    private Pass judgeInteraction(
            Worker worker, CheckerRunner.Interaction interaction, @Nullable JudgedRun exitFailure, TestCase test)
            throws IOException {
        CheckerRunner runner = requireNonNull(checkerRunner);
        Outcome outcome = interaction.outcome().solution();
        CheckResult checkResult = interaction.checkResult();
        boolean interactorDecides = checkResult.verdict() == Verdict.JE
                || (checkResult.verdict() == Verdict.WA
                        && !judging.hasManager()
                        && interaction.outcome().interactorEndedFirst());
        JudgedRun judgedRun = interactorDecides ? null : exitFailure;
        Path result = interaction.result();
        if (judgedRun == null && checkResult.verdict() == Verdict.AC) {
            if (runner.hasCheckers()) {
                checkResult =
                        runner.check(worker, test, result == null ? ByteSource.of(new byte[0]) : ByteSource.of(result));
            } else if (result != null && judging.builtIn() != null && test.hasAnswer()) {
                judgedRun = compared(worker, test, ByteSource.of(result), outcome);
            }
        }
        judgedRun = judgedRun == null ? checked(test, checkResult, outcome) : judgedRun;
        String transcript = interaction.outcome().transcript();
        return new Pass(judgedRun.withTranscript(transcript.isEmpty() ? null : transcript), checkResult.nextInput());
    }

    /** Compares standard error, and the file that a command must write, after the output was accepted. */
    JudgedRun judgeOtherOutputs(JudgedRun accepted, TestCase test, Path scratch) throws IOException {
        Outcome outcome = accepted.outcome();
        TestCase.ErrorAnswer errorAnswer = test.caseConfig().errorAnswer();
        JudgedRun run = errorAnswer == null
                ? accepted
                : comparedToo(
                        accepted,
                        test,
                        "standard error",
                        ByteSource.of(outcome.stderr().whole()),
                        ByteSource.of(errorAnswer.text().getBytes(UTF_8)));
        if (run.verdict() != Verdict.AC) {
            return run.withStderrDiffers(true);
        }
        CaseCommand command = test.caseConfig().command();
        CaseCommand.Written written = command == null ? null : command.written();
        if (written == null) {
            return run;
        }
        Path file = CommandRuns.written(scratch, written.place());
        return file == null
                ? JudgedRun.of(Verdict.WA, "it wrote no file " + Text.quote(written.place()), outcome)
                : comparedToo(
                        run, test, Text.visible(written.place()), ByteSource.of(file), ByteSource.of(written.answer()));
    }

    private JudgedRun comparedToo(JudgedRun accepted, TestCase test, String what, ByteSource output, ByteSource answer)
            throws IOException {
        return COMPARATOR
                .get()
                .compare(output, answer, compareRules.of(test))
                .map(mismatch -> rejected(mismatch, accepted.outcome()).reworded(message -> what + ": " + message))
                .orElse(accepted);
    }

    private static JudgedRun rejected(Mismatch mismatch, Outcome outcome) {
        return JudgedRun.of(Verdict.WA, mismatch.message(), outcome)
                .withDifference(mismatch.difference())
                .withStudentMessage(mismatch.studentMessage());
    }

    /** A plain suite's checker gives a share of the case, and a suite with points adds up points. */
    private JudgedRun checked(TestCase test, CheckResult checkResult, Outcome outcome) {
        JudgedRun run = JudgedRun.of(checkResult, outcome);
        Double share = run.score();
        Double points = test.caseConfig().points();
        return share == null || points == null || suite.config().isPackage() ? run : run.withScore(share * points);
    }

    private JudgedRun compared(Worker worker, TestCase test, ByteSource output, Outcome outcome) throws IOException {
        Mismatch mismatch = compare(worker, test, output);
        return mismatch == null ? JudgedRun.of(Verdict.AC, null, outcome) : rejected(mismatch, outcome);
    }

    /** That an output is right is stored, so that it need not be kept or read again. A wrong one is compared anew. */
    private @Nullable Mismatch compare(Worker worker, TestCase test, ByteSource output) throws IOException {
        RunStore store = worker.store();
        if (!store.isOn()) {
            return compare(test, output);
        }
        String answer = store.digest(test.answer());
        String key = store.key("match")
                .add(compareRules.of(test).toString())
                .add(store.digest(output))
                .add(answer)
                .hex();
        if (store.findFact(key) != null) {
            return null;
        }
        Mismatch mismatch = compare(test, output);
        if (mismatch == null && answer.equals(store.digest(test.answer()))) {
            store.put(key, "");
        }
        return mismatch;
    }

    private @Nullable Mismatch compare(TestCase test, ByteSource output) throws IOException {
        return compareRules.compare(COMPARATOR.get(), test, output).orElse(null);
    }
}
