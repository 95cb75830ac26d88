package dev.assay.grader.judge.checker;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.InteractiveOutcome;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.workers.Worker;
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
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** Runs a suite's checkers and interactor. They are trusted, so they run outside the sandbox. Thread-safe. */
public final class CheckerRunner {
    private final List<BuiltJuryProgram> checkers;
    private final @Nullable BuiltJuryProgram interactor;
    private final ScoreRules scoreRules;
    private final List<String> wantedMessages;

    public CheckerRunner(Suite suite, List<BuiltJuryProgram> checkers, @Nullable BuiltJuryProgram interactor) {
        this.checkers = checkers;
        this.interactor = interactor;
        this.scoreRules = new ScoreRules(
                suite.checkerConfig().points(),
                suite.config().scoring(),
                suite.settings().get(Setting.CHECKER_POINTS).orElse(null));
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
            CheckerProtocol protocol = checker.protocol();
            Launch launch =
                    checker.launch().withArguments(protocol.arguments(call)).withInput(protocol.stdin(call));
            checkResult = read(checker, call, worker.run(launch));
            if (checkResult.verdict() != Verdict.AC) {
                break;
            }
        }
        return checkResult;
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
            return CheckResult.fault(subject + e.getMessage());
        }
    }
}
