package dev.assay.grader.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TimedShardsTest {
    private Assay assay;
    private List<Object> work;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        assay.suite("suites/a", "1", "1");
        assay.suite("suites/b", "2", "2");
        work = List.of(assay.path("suites"), "-c", "cat", "-c", "cat -", "--runs", 1, "--schedule", "interleaved");
    }

    private List<Path> shards(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(index -> assay.saving("bench", work, "--shard", index + "/" + count)
                        .json())
                .toList();
    }

    private static List<String> rows(Assay.Run run) {
        return run.results().comparisons().stream()
                .map(row -> row.name() + " " + row.metric())
                .toList();
    }

    @Test
    void mergedShardsHoldEachComparisonOnceEvenIfOneShardHasNone() {
        Assay.Run merged = assay.saving("report", shards(3));

        assertThat(rows(merged)).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows(assay.saving("bench", work)));
        assertThat(merged.results().complete()).isTrue();
        assertThat(merged.results().comparisons()).extracting(Comparison::pairs).containsOnly(1);
    }

    @Test
    void aShardOfOtherSettingsIsLeftOutAndFails() {
        Path first = assay.saving("bench", work, "--shard", "1/2").json();
        Path other = assay.saving("bench", work, "--shard", "2/2", "--threshold", "50%")
                .json();

        Assay.Run merged = assay.saving("report", first, other);

        assertThat(merged.code()).isOne();
        assertThat(merged.results().findings()).extracting(Finding::code).contains("foreign-shard", "missing-shard");
    }

    @Test
    void aPatternIsUnusedOnlyIfNoShardHasItsBenchmark() {
        assay.write("assay-bench.yaml", "benchmarks: [{match: 'a/*', threshold: 9%}, {match: 'c/*', threshold: 9%}]");

        assertThat(assay.saving("report", shards(2)).results().findings())
                .filteredOn(finding -> finding.code().equals("pattern-unused"))
                .singleElement()
                .matches(finding -> finding.message().contains("c/*"));
    }
}
