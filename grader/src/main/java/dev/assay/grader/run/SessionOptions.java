package dev.assay.grader.run;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How programs are built and run on this machine. Start from {@link #DEFAULT}.
 *
 * @param languageFiles add to the language table, or change it
 * @param jobs how many cases run at once; null for as many as the cores and the memory allow
 * @param coldStart whether to start every interpreter and compiler anew, with nothing prepared in advance
 * @param fresh whether to reuse no stored run
 */
@Buildable
public record SessionOptions(
        Session.Sandbox sandbox,
        List<Path> languageFiles,
        Duration buildTimeLimit,
        @Nullable Integer jobs,
        boolean coldStart,
        boolean fresh)
        implements SessionOptionsBuilder.With {
    public static final SessionOptions DEFAULT =
            new SessionOptions(Session.Sandbox.WHERE_POSSIBLE, List.of(), Duration.ofSeconds(30), null, false, false);

    /** How many cases of these suites run at once. */
    public int jobsFor(List<Suite> suites) {
        if (jobs != null) {
            return jobs;
        }
        long largestLimit = 1;
        for (Suite suite : suites) {
            largestLimit = Math.max(largestLimit, suite.settings().memoryLimitBytes());
            for (TestCase test : suite.cases()) {
                largestLimit = Math.max(
                        largestLimit,
                        requireNonNullElse(test.caseConfig().limits().memoryBytes(), 0L));
            }
        }
        return Machine.jobsFor(largestLimit);
    }
}
