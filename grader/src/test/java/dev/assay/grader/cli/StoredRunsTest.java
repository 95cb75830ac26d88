package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that an earlier release wrote must keep working. The fixtures are frozen: never edit them. */
@Tag("slow")
class StoredRunsTest {
    private static final Path STORED =
            Path.of("src/test/resources/version-1-runs").toAbsolutePath();

    /** Only shell built-ins, since a resume key covers the content of each program that a command names. */
    private static final String COMMAND = "read n; echo $n";

    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
    }

    /**
     * The suites cover each kind of comparison, Kattis flags, checkers, an interactor, points and case arguments. The stored
     * results rest on another reading of checkers' replies, and on Polygon inputs that were not normalised.
     */
    @Test
    void storedResultsAreReusedUnlessACorrectedFaultCouldHaveChangedThem() throws IOException {
        Fixtures.assume(Fixtures.hasSupervisor(), "the supervisor");
        assay.write("resume/old.journal", Files.readAllBytes(STORED.resolve("results.journal")));
        Results results = assay.saving(
                        "grade",
                        STORED.resolve("suites"),
                        "-c",
                        COMMAND,
                        "--resume",
                        assay.path("resume"),
                        "--reuse-unsandboxed")
                .results();
        assertThat(results.suites()).hasSize(12);
        assertThat(results.results())
                .hasSize(24)
                .filteredOn(row -> !row.marks().contains(CaseResult.Mark.REUSED))
                .extracting(CaseResult::suite)
                .containsExactly(
                        "checker",
                        "checker",
                        "interactor",
                        "interactor",
                        "kattis-checker",
                        "kattis-checker",
                        "polygon-fcmp",
                        "polygon-fcmp",
                        "polygon-rcmp6",
                        "polygon-rcmp6");
    }

    /** The solution is an executable, since the key of a source covers the machine's toolchain. */
    @Test
    void storedResultsOfASandboxedSolutionAreReusedWithNoFlag() throws IOException {
        Fixtures.assumeSandbox(Fixtures.hasSupervisor(), "the supervisor");
        assay.write(
                "resume/old.journal",
                Files.readAllBytes(Path.of("src/test/resources/resume/version-1-sandboxed.journal")));
        assay.write("echo", "#!/bin/sh\nread n; echo $n\n");
        Assay.Run run = assay.saving("grade", STORED.resolve("suites/tolerance"), "-s", "echo", "--resume", "resume");
        assertThat(run.results().results())
                .as(run.toString())
                .filteredOn(row -> row.verdict() == Verdict.AC)
                .isNotEmpty()
                .allMatch(row -> row.marks().contains(CaseResult.Mark.REUSED));
    }

    @Test
    void shardsStillMergeIntoTheWholeRun() {
        List<Path> shards = List.of(STORED.resolve("shard-2.json"), STORED.resolve("shard-1.json"));
        Results merged = assay.saving("report", shards).results();
        assertThat(merged.complete()).isTrue();
        assertThat(merged.findings()).isEmpty();
        assertThat(merged.results()).hasSize(6);
        assertThat(merged.solutions())
                .extracting(SolutionResult::solution, SolutionResult::passed, SolutionResult::cases)
                .containsExactly(tuple("cat", 2, 2), tuple("echo 1", 1, 2), tuple("false", 0, 2));
    }
}
