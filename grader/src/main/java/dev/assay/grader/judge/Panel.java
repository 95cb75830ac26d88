package dev.assay.grader.judge;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.Dialogue;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Worker;
import dev.assay.grader.results.Verdict;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.Tool;
import dev.assay.grader.support.ByteSource;
import dev.assay.grader.support.Digest;
import dev.assay.grader.support.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A suite's own checkers and interactor, built. They run on the worker's trusted side, whose supervisor stays up. */
final class Panel {
    private final List<BuiltTool> checkers;
    private final @Nullable BuiltTool interactor;
    private final Protocols protocols;

    Panel(List<BuiltTool> checkers, @Nullable BuiltTool interactor, Protocols protocols) {
        this.checkers = checkers;
        this.interactor = interactor;
        this.protocols = protocols;
    }

    /** How a dialogue ended. {@code result} is what a testlib interactor left for the checker, if it left anything. */
    record Talk(Dialogue dialogue, Ruling ruling, @Nullable Path result) {}

    boolean hasCheckers() {
        return !checkers.isEmpty();
    }

    boolean isInteractive() {
        return interactor != null;
    }

    Digest addTo(Digest digest) throws IOException {
        List<BuiltTool> all = new ArrayList<>(checkers);
        if (interactor != null) {
            all.add(interactor);
        }
        for (BuiltTool tool : all) {
            digest.add(tool.tool().protocol() + " " + tool.launch().limits().cpuNanos())
                    .add(tool.program().identity());
        }
        return digest;
    }

    /** Empties the feedback directory, which then lasts through all passes of a case. */
    void beginCase(Worker worker) throws IOException {
        FileTrees.clear(Files.createDirectories(feedback(worker)));
    }

    private static Path feedback(Worker worker) throws IOException {
        return worker.privateFile("feedback");
    }

    /** The first checker that does not accept decides; else the last. */
    Ruling check(Worker worker, TestCase test, ByteSource output) throws IOException {
        Path file = worker.privateFile("output");
        try (InputStream in = output.open();
                OutputStream out = Files.newOutputStream(file)) {
            in.transferTo(out);
        }
        Ruling ruling = Ruling.ACCEPTED;
        for (BuiltTool checker : checkers) {
            Launch launch = checker.launch().withArguments(arguments(checker, test, file, worker));
            Outcome outcome =
                    worker.run(checker.tool().protocol() == Tool.Protocol.KATTIS ? launch.reading(file) : launch);
            ruling = protocols.read(checker, Protocols.CHECKER, outcome, feedback(worker), test);
            if (ruling.verdict() != Verdict.AC) {
                break;
            }
        }
        return ruling;
    }

    Talk converse(Worker worker, TestCase test, Launch solution) throws IOException {
        BuiltTool tool = requireNonNull(interactor);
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
        Dialogue dialogue =
                worker.converse(solution.reading(null), launch, ended -> Protocols.surelyFails(tool, ended));
        Ruling ruling = protocols.read(tool, Protocols.INTERACTOR, dialogue.interactor(), feedback(worker), test);
        return new Talk(dialogue, ruling, Files.isRegularFile(result) ? result : null);
    }

    private static List<String> arguments(BuiltTool tool, TestCase test, Path output, Worker worker)
            throws IOException {
        String answer = test.hasAnswer() ? test.answer().toString() : "/dev/null";
        if (tool.tool().protocol() == Tool.Protocol.TESTLIB) {
            // It would take a Kattis package's flags for the name of its report file.
            return List.of(test.input().toString(), output.toString(), answer);
        }
        List<String> words = new ArrayList<>(List.of(test.input().toString(), answer, feedback(worker) + "/"));
        words.addAll(test.terms().checkerArgs());
        return words;
    }
}
