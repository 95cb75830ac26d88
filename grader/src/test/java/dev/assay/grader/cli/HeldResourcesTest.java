package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.process.SystemLimits;
import dev.assay.grader.support.Units;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Limits count what a program holds and uses, and nothing else. */
@Tag("slow")
class HeldResourcesTest {
    private Assay assay;
    private Path program;

    @BeforeEach
    void setUp(@TempDir Path home) throws Exception {
        Fixtures.assumeSandbox(Fixtures.hasSupervisor(), "the supervisor");
        assay = new Assay(home);
        program = Fixtures.built("hold");
    }

    private Path suite(String... orders) {
        return assay.suite(
                "suite",
                Stream.of(orders).flatMap(order -> Stream.of(order, "ok")).toArray(String[]::new));
    }

    private List<CaseResult> grade(Path suite, String... flags) {
        var results = assay.saving("grade", suite, "-s", program, "-m", "48", "-t", "10", "-j", "1", List.of(flags))
                .results();
        Fixtures.assumeSandbox(
                results.environment().sandbox().values().stream().allMatch(SandboxLayer.ON::equals), "every layer");
        return results.results();
    }

    @Test
    void memoryFilesAndThreadsWithoutALeaderAreStoppedWhileTheyHoldTheirMemory() {
        assertThat(grade(suite("memfd 80", "shm 80", "unmapped 120", "thread 80")))
                .hasSize(4)
                .allSatisfy(row -> {
                    assertThat(row.verdict()).isEqualTo(Verdict.MLE);
                    assertThat(row.wallSeconds()).as("it holds them for 8 s").isLessThan(8);
                });
    }

    @Test
    void aPageCountsOnceAndAReservationNotAtAll() {
        List<CaseResult> rows = grade(suite("fork 40", "mapped-memfd 40", "reserve-shared 1000"));
        assertThat(rows).extracting(CaseResult::verdict).containsExactly(Verdict.AC, Verdict.AC, Verdict.AC);
        assertThat(rows.get(0).peakMemoryBytes()).isBetween(40 * Units.MIB, 44 * Units.MIB);
        assertThat(rows.get(1).peakMemoryBytes()).isBetween(40 * Units.MIB, 44 * Units.MIB);
    }

    @Test
    void aRequestForMoreThanTheMachineHasIsMleUnlessTheProgramCopes() {
        Fixtures.assume(!SystemLimits.read("/proc/sys/vm/overcommit_memory").startsWith("1"), "a kernel that refuses");
        Path suite = suite("ask 33554432", "ask-politely 33554432");
        List<CaseResult> rows = grade(suite);
        assertThat(rows).extracting(CaseResult::verdict).containsExactly(Verdict.MLE, Verdict.AC);
        assertThat(rows.get(0).message()).startsWith("asked for ");
        program = assay.write("array.c", "volatile char all[1L << 44]; int main(void) { return all[0]; }");
        assertThat(grade(suite)).extracting(CaseResult::verdict).containsExactly(Verdict.MLE, Verdict.MLE);
    }

    @Test
    void shortLivedChildrenThatNobodyWaitsForAreCharged() {
        Fixtures.assume(
                SystemLimits.read("/proc/sys/kernel/perf_event_paranoid").matches("(-1|[012])\n"),
                "performance counters");
        assertThat(grade(suite("ignore 300")).get(0).cpuSeconds()).isGreaterThan(0.45);
    }

    @Test
    void eachRunHasAFreshTmpUnderTheCapOfItsDirectory() {
        assertThat(grade(suite("trace 0", "trace 0", "trace 1", "trace 1", "trace 0", "fill-tmp 257")))
                .extracting(row -> row.verdict() == Verdict.AC)
                .containsExactly(true, true, true, true, true, false);
        assertThat(Path.of("/tmp/assay-test-trace")).doesNotExist();
    }

    @Test
    void anInputFileIsNotChargedToTheDirectorysCap() throws Exception {
        Path suite = suite("nothing 0\n");
        try (var input = new RandomAccessFile(suite.resolve("1.in").toFile(), "rw")) {
            input.setLength(257 * Units.MIB);
        }
        assertThat(grade(suite, "--input-file", "in.txt").get(0).verdict()).isEqualTo(Verdict.AC);
    }
}
