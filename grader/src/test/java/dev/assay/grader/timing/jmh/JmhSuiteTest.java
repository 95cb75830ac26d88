package dev.assay.grader.timing.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs of many JMH benchmarks: screened, under a budget, and in shards. */
@Tag("slow")
@Tag("extended")
@Isolated("it measures times")
class JmhSuiteTest {
    private static Path oldJar;
    private static Path newJar;

    private Assay assay;

    @BeforeAll
    static void buildJars(@TempDir Path home) throws Exception {
        oldJar = JmhTest.build(home, "old", JmhTest.SOURCE.formatted(false, "removed"));
        newJar = JmhTest.build(home, "new", JmhTest.SOURCE.formatted(true, "added"));
    }

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
    }

    @Test
    void aBudgetThatMissesAMethodFailsWithAReport() {
        Assay.Run run = assay.saving(
                "bench", "--jmh", oldJar, "--budget", "1ms", "--", "grows|twoThreads|counted|prepared", JmhTest.TINY);

        assertThat(run.code()).as(run.toString()).isOne();
        assertThat(run.results().findings()).extracting(Finding::code).contains("not-measured");
    }

    @Test
    void aCrashInBothVersionsFailsAndIsNotLaidToTheChange() {
        Assay.Run run =
                assay.saving("bench", "--jmh", newJar, "--jmh", newJar, "--runs", 1, "--", "breaks", JmhTest.TINY);

        assertThat(run.code()).as(run.toString()).isOne();
        assertThat(run.results().findings())
                .extracting(Finding::message)
                .contains("1 benchmark crashed in both versions, and cannot be compared: p.B.breaks avgt");
    }

    /** With four cores, two pairs run at once. The threshold is so wide that no noise makes a suspect. */
    @Test
    void aSuiteIsScreenedAndItsCrashesAreReported() throws Exception {
        assay.with("JAVA_TOOL_OPTIONS", "-XX:ActiveProcessorCount=4");
        List<String> chosen = List.of("varied|breaks|twoThreads", "-bm", "avgt", "-p", "n=1,2,3,4,5,6,7,8");
        List<Object> flags = List.of("--threshold", "9999%", "--json", "results.json");

        Assay.Run run = assay.finish(assay.process("bench", "--jmh", oldJar, "--jmh", newJar, flags, "--", chosen)
                .start());

        assertThat(run.results().comparisons())
                .as(run.toString())
                .filteredOn(row -> row.metric().equals("score"))
                .hasSize(10)
                .allSatisfy(row -> assertThat(tuple(row.status(), row.basis()))
                        .isEqualTo(
                                row.name().contains("breaks")
                                        ? tuple(Status.MISSING, null)
                                        : tuple(Status.UNCHANGED, Comparison.Basis.SCREENED)));
    }

    /** The first shard has only a new benchmark, so it alone compares nothing. */
    @Test
    void mergedShardsHoldEachBenchmarkOnce() {
        List<Object> jars = List.of("--jmh", oldJar, "--jmh", newJar, "--runs", 1, "--threshold", "9999%");
        List<Path> files = Stream.of("1/2", "2/2")
                .map(part -> assay.saving("bench", jars, "--shard", part, "--", "added|prepared", JmhTest.TINY))
                .map(Assay.Run::json)
                .toList();

        Assay.Run merged = assay.saving("report", files);

        assertThat(merged.results().comparisons())
                .as(merged.toString())
                .extracting(Comparison::name, Comparison::pairs)
                .containsExactly(tuple("p.B.added avgt", null), tuple("p.B.prepared avgt", 1));
        assertThat(merged.code()).as(merged.toString()).isZero();
    }

    @Test
    void aShardOfOtherClassesIsLeftOut() {
        List<Object> flags = List.of("--runs", 1, "--", "prepared", JmhTest.TINY);
        Path first =
                assay.saving("bench", "--jmh", oldJar, "--shard", "1/2", flags).json();
        Path second =
                assay.saving("bench", "--jmh", newJar, "--shard", "2/2", flags).json();

        assertThat(assay.saving("report", first, second).results().findings())
                .extracting(Finding::code)
                .contains("foreign-shard");
    }
}
