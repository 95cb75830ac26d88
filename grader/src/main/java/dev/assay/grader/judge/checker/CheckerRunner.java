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
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.CheckerConfig;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Runs a suite's checkers and interactor. They are trusted, so they run outside the sandbox. Thread-safe. */
public final class CheckerRunner {
    private final List<BuiltJuryProgram> checkers;
    private final @Nullable BuiltJuryProgram interactor;
    private final ScoreRules scoreRules;
    private final List<String> wantedMessages;

    /** The second way to read a score; null if the suite states its scale. */
    private final @Nullable ScoreRules percentRules;

    /** By a checker's name and a case's name: whether the checker scores that case's own answer above 1. */
    private final Map<List<String>, Boolean> givesPercentages = new ConcurrentHashMap<>();

    public CheckerRunner(Suite suite, List<BuiltJuryProgram> checkers, @Nullable BuiltJuryProgram interactor) {
        this.checkers = checkers;
        this.interactor = interactor;
        this.scoreRules = new ScoreRules(
                suite.checkerConfig().points(),
                suite.config().scoring(),
                suite.settings().get(Setting.CHECKER_POINTS).orElse(null));
        this.percentRules = scoreRules.lacksScale()
                ? new ScoreRules(CheckerConfig.Points.SHARE, suite.config().scoring(), 100.0)
                : null;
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
        FileTrees.clear(Files.createDirectories(feedback(worker)));
    }

    private static Path feedback(Worker worker) throws IOException {
        return worker.privateFile("feedback");
    }

    /** The result of the first checker that does not accept, or else that of the last. */
    public CheckResult check(Worker worker, TestCase test, ByteSource output) throws IOException {
        Path file = worker.privateFile("output");
        PathUtils.copy(output::open, file, StandardCopyOption.REPLACE_EXISTING);
        CheckerProtocol.Call call = new CheckerProtocol.Call(test, file, feedback(worker), false, wantedMessages);
        CheckResult checkResult = CheckResult.ACCEPTED;
        for (BuiltJuryProgram checker : checkers) {
            checkResult = check(worker, checker, call);
            if (checkResult.verdict() != Verdict.AC) {
                break;
            }
        }
        return checkResult;
    }

    /**
     * Where no scale is stated, a score up to 1 is a fraction, unless the checker scores the case's own answer above 1.
     * Otherwise 1 point would beat the points of a perfect output.
     */
    private CheckResult check(Worker worker, BuiltJuryProgram checker, CheckerProtocol.Call call) throws IOException {
        Outcome outcome = run(worker, checker, call);
        CheckResult result = read(checker, call, outcome);
        TestCase test = call.test();
        CheckResult percentage = result.score() == null ? null : asPercentage(checker, call, outcome);
        if (percentage == null || Objects.equals(percentage.score(), result.score()) || !test.hasAnswer()) {
            return result;
        }
        List<String> key = List.of(checker.tool().name(), test.name());
        Boolean isPercentage = givesPercentages.get(key);
        if (isPercentage == null) {
            Path feedback = Files.createDirectories(worker.privateFile("answer-feedback"));
            FileTrees.clear(feedback);
            Path copy = worker.privateFile("answer-as-output");
            PathUtils.copy(ByteSource.of(test.answer())::open, copy, StandardCopyOption.REPLACE_EXISTING);
            CheckerProtocol.Call own = new CheckerProtocol.Call(test, copy, feedback, false, List.of());
            CheckResult ofAnswer = read(checker, own, run(worker, checker, own));
            if (ofAnswer.verdict() == Verdict.SKIPPED) {
                return ofAnswer;
            }
            isPercentage = AssumedScale.isMarked(ofAnswer);
            givesPercentages.put(key, isPercentage);
        }
        return isPercentage ? percentage : result;
    }

    private static Outcome run(Worker worker, BuiltJuryProgram checker, CheckerProtocol.Call call) throws IOException {
        CheckerProtocol protocol = checker.protocol();
        return worker.run(
                checker.launch().withArguments(protocol.arguments(call)).withInput(protocol.stdin(call)));
    }

    /** Null if the suite states its scale, or the reply is no valid percentage. */
    private @Nullable CheckResult asPercentage(BuiltJuryProgram program, CheckerProtocol.Call call, Outcome outcome)
            throws IOException {
        try {
            CheckResult result =
                    percentRules == null ? null : program.protocol().read(call, outcome, percentRules);
            return result == null ? null : AssumedScale.mark(result);
        } catch (InvalidReplyException e) {
            return null;
        }
    }

    /** Runs the solution and the interactor, each reading what the other writes. */
    public Interaction interact(Worker worker, TestCase test, Launch solution) throws IOException {
        BuiltJuryProgram program = requireNonNull(interactor);
        CheckerProtocol protocol = program.protocol();
        Path result = worker.privateFile("interactor-result");
        Files.deleteIfExists(result);
        CheckerProtocol.Call call = new CheckerProtocol.Call(test, result, feedback(worker), true, wantedMessages);
        // The interactor waits for the solution, so its wall limit includes the solution's. Its output has no limit.
        Limits own = program.launch().limits();
        long wall = solution.limits().wallNanos() == 0
                ? 0
                : own.wallNanos() + solution.limits().wallNanos();
        Launch launch = program.launch()
                .under(new Limits(own.cpuNanos(), wall, own.memoryBytes(), 0))
                .withArguments(protocol.arguments(call));
        InteractiveOutcome outcome = worker.runInteractive(solution.withInput(null), launch, protocol::surelyRejects);
        return new Interaction(
                outcome, read(program, call, outcome.interactor()), Files.isRegularFile(result) ? result : null);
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
            return requireNonNullElse(
                    asPercentage(program, call, outcome), CheckResult.fault(subject + e.getMessage()));
        }
    }
}
