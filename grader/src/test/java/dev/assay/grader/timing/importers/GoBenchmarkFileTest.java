package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.Recorded.file;
import static dev.assay.grader.timing.importers.Recorded.messages;
import static dev.assay.grader.timing.importers.Recorded.output;
import static dev.assay.grader.timing.importers.Recorded.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import org.junit.jupiter.api.Test;

class GoBenchmarkFileTest {
    @Test
    void theRepetitionsOfAProcessAreOneSample() {
        Results results = file("go-count.txt");

        assertThat(rows(results))
                .contains(
                        "example.com/shop/a.BenchmarkJoin/size-10 | score | 249.05 ns/op",
                        "example.com/shop/a.BenchmarkJoin/size-10 | allocation | 16 B/op",
                        "example.com/shop/a.BenchmarkJoin/size-10:MB/s | score | 41.775 MB/s↑",
                        "example.com/shop/a.BenchmarkJoin/size-10:allocs/op | allocation | 1 allocs/op",
                        "example.com/shop/a.BenchmarkCustom:hits/op | counter | 3.5 hits/op",
                        "example.com/shop/a.BenchmarkPrints | score | 181.65 ns/op",
                        "example.com/shop/b.BenchmarkCustom | allocation | 0 B/op");
        assertThat(messages(results, "failed-runs")).containsExactly("\"example.com/shop/b.BenchmarkFails\" failed");
        assertThat(messages(results, "not-steady")).singleElement().asString().contains("b.BenchmarkCustom");
        assertThat(results.environment().cores()).isEqualTo(2);
        assertThat(results.environment().processor()).isEqualTo("AMD EPYC");
    }

    @Test
    void eachProcessIsASample() {
        assertThat(
                        rows(
                                output(
                                        "BenchmarkA 9 1 ns/op\nBenchmarkA 9 2 ns/op\nBenchmarkA 9 30 ns/op\nPASS\nBenchmarkA 9 4 ns/op")))
                .containsExactly("BenchmarkA | score | 2 4 ns/op");
    }

    @Test
    void suffixesStayWhereTheyTellRunsApart() {
        Results results = file("go-verbose.txt");

        assertThat(rows(results))
                .contains(
                        "example.com/shop/a.BenchmarkJoin/size-10 | score | 3737 ns/op",
                        "example.com/shop/a.BenchmarkJoin/size-10-2 | score | 2635 ns/op");
        assertThat(messages(results, "no-score")).singleElement().asString().contains("BenchmarkSkips\" was skipped");
    }

    @Test
    void aUnitLineGivesTheDirection() {
        assertThat(rows(output("""
                Benchmarking is 1 2 slow
                BenchmarkA 1 5 hits/op 6 misses/op 7 ops/op NaN ratio
                Unit hits/op assume=exact better=higher
                Unit misses/op better=lower
                """)))
                .containsExactly(
                        "BenchmarkA:hits/op | score | 5 hits/op↑",
                        "BenchmarkA:misses/op | score | 6 misses/op",
                        "BenchmarkA:ops/op | counter | 7 operations/op");
    }

    @Test
    void aPackageThatCrashesOrDoesNotBuildHasFailed() {
        Results results = output("goos: linux\npanic: no\nFAIL\tshop/a\t0.1s\nFAIL\tshop/b [build failed]\nFAIL\n");

        assertThat(messages(results, "failed-runs"))
                .containsExactly("\"shop/a\" failed", "\"shop/b\" failed (build failed)");
    }

    @Test
    void aDamagedRowIsRefused() {
        assertThatThrownBy(() -> output("goos: linux\nBenchmarkA 10 4,5 ns/op\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("output:2");
    }
}
