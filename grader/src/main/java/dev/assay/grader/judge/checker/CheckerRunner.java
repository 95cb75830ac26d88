package dev.assay.grader.judge.checker;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.InteractiveOutcome;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A suite's own checkers and interactor, built. They run on the worker's trusted side, whose supervisor stays up. */
public final class CheckerRunner {
    private final List<BuiltJuryProgram> checkers;
    private final @Nullable BuiltJuryProgram interactor;
    private final CheckerProtocols protocols;

    public CheckerRunner(
            List<BuiltJuryProgram> checkers, @Nullable BuiltJuryProgram interactor, CheckerProtocols protocols) {
        this.checkers = checkers;
        this.interactor = interactor;
        this.protocols = protocols;
    }

    /** How a dialogue ended. {@code result} is what a testlib interactor left for the checker, if it left anything. */
    public record Interaction(
            InteractiveOutcome dialogue,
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

    /** The first checker that does not accept decides; else the last. */
    public CheckResult check(Worker worker, TestCase test, ByteSource output) throws IOException {
        Path file = worker.privateFile("output");
        try (InputStream in = output.open();
                OutputStream out = Files.newOutputStream(file)) {
            in.transferTo(out);
        }
        CheckResult checkResult = CheckResult.ACCEPTED;
        for (BuiltJuryProgram checker : checkers) {
            Launch launch = checker.launch().withArguments(arguments(checker, test, file, worker));
            Outcome outcome = worker.run(
                    checker.tool().protocol() == JuryProgram.Protocol.KATTIS ? launch.reading(file) : launch);
            checkResult = protocols.read(checker, CheckerProtocols.CHECKER, outcome, feedback(worker), test);
            if (checkResult.verdict() != Verdict.AC) {
                break;
            }
        }
        return checkResult;
    }

    public Interaction converse(Worker worker, TestCase test, Launch solution) throws IOException {
        BuiltJuryProgram tool = requireNonNull(interactor);
        Path result = worker.privateFile("interactor-result");
        Files.deleteIfExists(result);
        // It waits while the solution thinks, and must outlast it. What it says is bounded by time alone.
        Limits own = tool.launch().limits();
        long wall = solution.limits().wallNanos() == 0
                ? 0
                : own.wallNanos() + solution.limits().wallNanos();
        Launch launch = tool.launch()
                .under(new Limits(own.cpuNanos(), wall, own.memoryBytes(), 0))
                .withArguments(arguments(tool, test, result, worker));
        InteractiveOutcome dialogue =
                worker.converse(solution.reading(null), launch, ended -> CheckerProtocols.surelyFails(tool, ended));
        CheckResult checkResult =
                protocols.read(tool, CheckerProtocols.INTERACTOR, dialogue.interactor(), feedback(worker), test);
        return new Interaction(dialogue, checkResult, Files.isRegularFile(result) ? result : null);
    }

    private static List<String> arguments(BuiltJuryProgram tool, TestCase test, Path output, Worker worker)
            throws IOException {
        String answer = test.hasAnswer() ? test.answer().toString() : "/dev/null";
        if (tool.tool().protocol() == JuryProgram.Protocol.TESTLIB) {
            // It would take a Kattis package's flags for the name of its report file.
            return List.of(test.input().toString(), output.toString(), answer);
        }
        List<String> words = new ArrayList<>(List.of(test.input().toString(), answer, feedback(worker) + "/"));
        words.addAll(test.caseConfig().checkerArgs());
        return words;
    }
}
