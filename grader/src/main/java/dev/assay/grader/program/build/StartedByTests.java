package dev.assay.grader.program.build;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.program.source.Starter;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.encoding.CleanText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A submission in another language, which Python tests start as {@code ./NAME} and do not import. */
final class StartedByTests {
    private static final int MAX_SCANNED = 1 << 20;
    private static final Pattern PROGRAM = Pattern.compile("[\"']\\./([\\w+-]{1,100}(?:\\.out|\\.exe)?)[\"' ]");

    private StartedByTests() {}

    /** The names by which the tests start it; empty if it is not such a submission. */
    static Set<String> names(SourceFiles submitted, UnitTests tests) throws IOException {
        Set<String> names = new TreeSet<>();
        if (tests.framework() == UnitTests.Framework.JUNIT
                || tests.stubsMissingCode()
                || submitted.places().stream().anyMatch(tests.framework()::isSource)) {
            return names;
        }
        for (Map.Entry<String, Path> file : tests.files().entrySet()) {
            if (tests.framework().isSource(file.getKey())) {
                PROGRAM.matcher(CleanText.head(file.getValue(), MAX_SCANNED))
                        .results()
                        .forEach(match -> names.add(match.group(1)));
            }
        }
        names.removeIf(name -> isTaken(name, tests.files()) || isTaken(name, tests.data()));
        return names;
    }

    private static boolean isTaken(String name, Map<String, Path> files) {
        return files.keySet().stream().anyMatch(place -> (place + "/").startsWith(name + "/"));
    }

    /** The program that runs the tests, with the submission within its reach. */
    static Program join(Program runner, Program submission, Set<String> names) {
        Launch started = submission.launch(Limits.NONE);
        Launch.Setup tests = requireNonNull(runner.setup());
        SandboxPaths own = submission.sandboxPaths();
        return runner.withSandboxPaths(
                        own == null
                                ? null
                                : requireNonNull(runner.sandboxPaths()).plus(own.readable()))
                .withContent(() -> runner.identity() + " starting " + submission.identity())
                .withSetup(scratch -> {
                    if (started.setup() != null) {
                        started.setup().fill(scratch);
                    }
                    tests.fill(scratch);
                    for (String name : names) {
                        Starter.write(scratch.resolve(name), started.command());
                    }
                });
    }
}
