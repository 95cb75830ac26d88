package dev.assay.grader.run.batch;

import dev.assay.grader.program.Source;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Jobs for tests that run nothing. The cases are named 0, 1 and so on, and have no files. */
public final class Jobs {
    private static final Path NOWHERE = Path.of("/nonexistent");

    private Jobs() {}

    public static GradingJob of(String solution, int cases, SkipRule rule) {
        List<TestCase> tests = IntStream.range(0, cases)
                .mapToObj(i -> new TestCase("" + i, NOWHERE.resolve(i + ".in"), NOWHERE.resolve(i + ".ans")))
                .toList();
        Suite suite =
                new Suite("suite", NOWHERE, NOWHERE, tests, Settings.NONE, List.of(), List.of(), ProblemConfig.PLAIN);
        return new GradingJob(suite, Source.command(solution, "true", NOWHERE), null, null, rule, null, null, null);
    }
}
