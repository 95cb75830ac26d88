package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.Recorded.file;
import static dev.assay.grader.timing.importers.Recorded.output;
import static dev.assay.grader.timing.importers.Recorded.rows;
import static dev.assay.grader.timing.importers.Recorded.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Results;
import java.util.List;
import org.junit.jupiter.api.Test;

class CriterionFileTest {
    @Test
    void theTextAndTheFolderOfOneRunAgree() {
        List<String> printed = rows(file("criterion.txt"));

        assertThat(printed)
                .containsExactly(
                        "fib 20 | score | 294.74 ns/op",
                        "parse/a rather long function name/1024 | score | 15140 ns/op",
                        "parse/flat | score | 100580 ns/op");
        assertThat(rows(file("criterion"))).containsExactly(printed.get(0), printed.get(2));
    }

    @Test
    void itsFolderIsOneRunAndNoHistory() {
        assertThat(SavedResults.isFolderOfRuns(Recorded.FOLDER.resolve("criterion")))
                .isFalse();
        assertThat(SavedResults.isFolderOfRuns(Recorded.FOLDER)).isTrue();
    }

    @Test
    void bencherLinesHaveWholeNumbers() {
        Results results =
                output(text("criterion-bencher.txt") + "test fib 21 ... loading\nbench: 1,327 ns/iter (+/- 24)");

        assertThat(rows(results)).contains("fib 21 | score | 1327 ns/op", "parse/flat | score | 71549 ns/op");
        assertThat(results.measurements().get(0).noiseFloor()).isEqualTo(1.5);
    }

    @Test
    void jsonLinesGiveTheTypicalEstimate() {
        assertThat(rows(output("""
                {"reason":"benchmark-complete","id":"a/b","typical":{"estimate":3.5,"unit":"ns"},"mean":{"estimate":9}}
                {"reason":"benchmark-complete","id":"a/c","typical":{"estimate":40,"unit":"cycles"},"slope":null}
                {"reason":"group-complete","group_name":"a","benchmarks":["a/b","a/c"]}
                """))).containsExactly("a/b | score | 3.5 ns/op", "a/c | score | 40 cycles");
    }
}
