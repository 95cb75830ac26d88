package dev.assay.grader.judge.checker;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.InteractiveOutcome;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.store.StoredRun;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs a suite's checkers and interactor. Each run is a {@link JuryCall}. Thread-safe. */
public final class CheckerRunner {
    /** What a checker prints if it gives its verdict on standard output, and not by its exit code. */
    private static final String PRINTED_VERDICT =
            "(?i)0?\\.\\d+|[01](\\.\\d*)?|(wa|wrong|incorrect|false|fail|failed|rejected)\\b.*";

    private final List<BuiltJuryProgram> checkers;
    private final @Nullable BuiltJuryProgram interactor;
    private final ScoreRules scoreRules;
    private final List<String> wantedMessages;

    /** Whether the checker was named without its protocol. */
    private final boolean assumesProtocol;

    /** Another way to read a score, which shows whether a reply depends on the scale; null if the suite states its scale. */
    private final @Nullable ScoreRules otherScale;

    /** By a checker's name and a case's name: what the checker says of that case's own answer. */
    private final Map<List<String>, CheckResult> ofAnswers = new ConcurrentHashMap<>();

    public CheckerRunner(Suite suite, List<BuiltJuryProgram> checkers, @Nullable BuiltJuryProgram interactor) {
        this.checkers = checkers;
        this.interactor = interactor;
        this.scoreRules = new ScoreRules(
                suite.checkerConfig().points(),
                suite.config().scoring(),
                suite.settings().get(Setting.CHECKER_POINTS).orElse(null));
        this.otherScale = scoreRules.lacksScale()
                        && suite.settings().get(Setting.CHECKER_PROTOCOL).orElse(null) != JuryProgram.Protocol.CMS
                ? new ScoreRules(CheckerConfig.Points.SHARE, suite.config().scoring(), 100.0)
                : null;
        this.assumesProtocol = suite.settings().get(Setting.CHECKER).isPresent()
                && suite.settings().get(Setting.CHECKER_PROTOCOL).isEmpty();
        this.wantedMessages = wantedMessages(suite);
    }

    /** The texts that a suite's reference solutions must make the checker say. */
    public static List<String> wantedMessages(Suite suite) {
        Set<String> wanted = new TreeSet<>();
        for (ReferenceSolution solution : suite.referenceSolutions()) {
            for (Expectation.Rule rule : solution.expectation().rules()) {
                if (rule.message() != null) {
                    wanted.add(rule.message());
                }
            }
        }
        return List.copyOf(wanted);
    }

    /** How an interactive run ended. {@code result} is the file that the interactor wrote for the checker, if any. */
    public record Interaction(
            InteractiveOutcome outcome,
            CheckResult checkResult,
            @Nullable Path result) {}

    public boolean hasCheckers() {
        return !checkers.isEmpty();
    }

    public boolean isInteractive() {
        return interactor != null;
    }

    /** A digest of the build of one of the checkers, or of the interactor. */
    public String identityOf(JuryProgram program) throws IOException {
        for (BuiltJuryProgram checker : checkers) {
            if (checker.tool().equals(program)) {
                return checker.program().identity();
            }
        }
        return requireNonNull(interactor).program().identity();
    }

    /** Empties the feedback directory, which then lasts through all passes of a case. */
    public void beginCase(Worker worker) throws IOException {
        FileTrees.clear(worker.juryWrites());
    }

    private static Path feedback(Worker worker) throws IOException {
        return Files.createDirectories(worker.juryWrites().resolve("feedback"));
    }

    /** The result of the first checker that does not accept, or else that of the last. */
    public CheckResult check(Worker worker, TestCase test, ByteSource output) throws IOException {
        CheckResult checkResult = CheckResult.ACCEPTED;
        for (BuiltJuryProgram checker : checkers) {
            checkResult = check(worker, checker, test, output);
            if (checkResult.verdict() != Verdict.AC) {
                break;
            }
        }
        return checkResult;
    }

    /**
     * Where no scale is stated, a score is a fraction only if the checker's score for the case's own answer agrees.
     * Otherwise 1 point of 100 would be full marks.
     */
    private CheckResult check(Worker worker, BuiltJuryProgram checker, TestCase test, ByteSource output)
            throws IOException {
        JuryCall jury = new JuryCall(worker, checker);
        CheckerProtocol.Call call =
                new CheckerProtocol.Call(jury.show(test), jury.show(output), feedback(worker), false, wantedMessages);
        Outcome outcome = run(jury, checker, call);
        CheckResult result = read(checker, call, outcome);
        if (assumesProtocol && result.verdict() == Verdict.AC && result.score() == null) {
            String printed = CmsProtocol.firstLine(outcome);
            if (!printed.isEmpty() && printed.matches(PRINTED_VERDICT)) {
                return CheckResult.fault("the checker printed " + Text.quote(printed)
                        + " and exited with 0, which accepts the output; if it prints a score, give --checker-protocol cms;"
                        + " if its exit code is the verdict, give --checker-protocol testlib");
            }
        }
        if (!dependsOnScale(checker, call, outcome, result)) {
            return result;
        }
        CheckResult ofAnswer = test.hasAnswer() ? checkAnswer(worker, checker, test) : CheckResult.ACCEPTED;
        if (ofAnswer.verdict() == Verdict.SKIPPED || ofAnswer.verdict() == Verdict.JE) {
            return ofAnswer;
        }
        return ofAnswer.score() == null && isFull(result, call) ? unknownScale("checker") : result;
    }

    private CheckResult checkAnswer(Worker worker, BuiltJuryProgram checker, TestCase test) throws IOException {
        List<String> key = List.of(checker.tool().name(), test.name());
        CheckResult result = ofAnswers.get(key);
        if (result == null) {
            Path feedback = Files.createDirectories(worker.juryWrites().resolve("answer-feedback"));
            FileTrees.clear(feedback);
            JuryCall jury = new JuryCall(worker, checker);
            CheckerProtocol.Call own = new CheckerProtocol.Call(
                    jury.show(test), jury.show(ByteSource.of(test.answer())), feedback, false, List.of());
            Outcome outcome = run(jury, checker, own);
            result = read(checker, own, outcome);
            if (result.verdict() == Verdict.SKIPPED) {
                return result;
            }
            // An answer need not be a valid output, so a checker that fails on it shows nothing.
            if (result.verdict() == Verdict.JE && scoreOnAnyScale(checker, own, outcome) == null) {
                result = CheckResult.ACCEPTED;
            }
            ofAnswers.put(key, result);
        }
        return result;
    }

    private boolean isFull(CheckResult result, CheckerProtocol.Call call) {
        return requireNonNullElse(result.score(), 0.0)
                >= requireNonNullElse(scoreRules.maxScore(call.test()), 1.0) - ScoreRules.TOLERANCE;
    }

    private static CheckResult unknownScale(String role) {
        return CheckResult.fault("the " + role + " gave 1 point, and nothing says what full marks are;"
                + " give them with --checker-points, such as 1 or 100");
    }

    private Outcome run(JuryCall jury, BuiltJuryProgram checker, CheckerProtocol.Call call) throws IOException {
        CheckerProtocol protocol = checker.protocol();
        return jury.run(
                checker.launch().withArguments(protocol.arguments(call)).withInput(protocol.stdin(call)),
                outcome -> read(checker, call, outcome).verdict() != Verdict.JE);
    }

    /** Whether the reply holds a score that would be worth something else out of other full marks. */
    private boolean dependsOnScale(
            BuiltJuryProgram program, CheckerProtocol.Call call, Outcome outcome, CheckResult result)
            throws IOException {
        Double other = result.score() == null ? null : scoreOnAnyScale(program, call, outcome);
        return other != null && !other.equals(result.score());
    }

    /** Null if the suite states its scale, or the reply holds no score. */
    private @Nullable Double scoreOnAnyScale(BuiltJuryProgram program, CheckerProtocol.Call call, Outcome outcome)
            throws IOException {
        try {
            CheckResult result = otherScale == null ? null : program.protocol().read(call, outcome, otherScale);
            return result == null ? null : result.score();
        } catch (InvalidReplyException e) {
            return null;
        }
    }

    /** Runs the solution and the interactor, each reading what the other writes. See {@link JuryCall#interact}. */
    public Interaction interact(
            Worker worker,
            TestCase test,
            Launch solution,
            @Nullable String solutionKey,
            @Nullable Predicate<StoredRun> holds)
            throws IOException {
        BuiltJuryProgram program = requireNonNull(interactor);
        CheckerProtocol protocol = program.protocol();
        Path result = worker.juryWrites().resolve("interactor-result");
        JuryCall jury = new JuryCall(worker, program);
        Files.deleteIfExists(result);
        CheckerProtocol.Call call =
                new CheckerProtocol.Call(jury.show(test), result, feedback(worker), true, wantedMessages);
        // The interactor waits for the solution, so its wall limit includes the solution's. Its output has no limit.
        Limits own = program.launch().limits();
        long wall = solution.limits().wallNanos() == 0
                ? 0
                : own.wallNanos() + solution.limits().wallNanos();
        Launch launch = program.launch()
                .under(new Limits(own.cpuNanos(), wall, own.memoryBytes(), 0))
                .withArguments(protocol.arguments(call));
        Launch other = solution.withInput(null);
        if (program.tool().protocol() == JuryProgram.Protocol.CMS) {
            CmsManager connected = CmsManager.connect(worker, call, launch, other);
            launch = connected.manager();
            other = connected.solution();
        }
        InteractiveOutcome outcome = jury.interact(launch, other, solutionKey, holds);
        CheckResult reply = read(program, call, outcome.interactor());
        boolean isOpen = dependsOnScale(program, call, outcome.interactor(), reply) && isFull(reply, call);
        return new Interaction(
                outcome, isOpen ? unknownScale("interactor") : reply, Files.isRegularFile(result) ? result : null);
    }

    private CheckResult read(BuiltJuryProgram program, CheckerProtocol.Call call, Outcome outcome) throws IOException {
        if (outcome.stop() == StopReason.CANCELLED) {
            return new CheckResult(Verdict.SKIPPED, "interrupted", null, null);
        }
        String subject = call.isInteractor() ? "the interactor " : "the checker ";
        CheckerProtocol protocol = program.protocol();
        try {
            CheckResult checkResult = protocol.read(call, outcome, scoreRules);
            return checkResult != null
                    ? checkResult
                    : CheckResult.fault(subject + program.describeExit(outcome) + protocol.advice(outcome));
        } catch (InvalidReplyException e) {
            return CheckResult.fault(subject + e.getMessage());
        }
    }
}
