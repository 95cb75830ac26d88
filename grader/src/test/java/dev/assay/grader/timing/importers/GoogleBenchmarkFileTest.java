package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.Recorded.file;
import static dev.assay.grader.timing.importers.Recorded.messages;
import static dev.assay.grader.timing.importers.Recorded.output;
import static dev.assay.grader.timing.importers.Recorded.rows;
import static dev.assay.grader.timing.importers.Recorded.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoogleBenchmarkFileTest {
    private static final String HEADER = "Benchmark   Time   CPU   Iterations\n";

    @Test
    void repetitionsGiveTheirMedianAndAggregatesAreLeftOut() {
        Results results = file("google-repetitions.txt");

        assertThat(rows(results))
                .contains(
                        "BM_Sort/64 | cpu | 592 ns/op",
                        "BM_Sort/64 | wall | 768 ns/op",
                        "BM_Counters:bytes_per_second | score | 12487 MB/s↑",
                        "BM_Counters:hit rate | counter | 3048500",
                        "BM_Counters:small | counter | 0.0025",
                        "BM_Pair<int, unsigned long>/real_time/threads:2 | wall | 154 ns/op")
                .hasSize(16);
        assertThat(messages(results, "failed-runs")).containsExactly("\"BM_Fails\" failed (no input file)");
        assertThat(messages(results, "no-score")).singleElement().asString().contains("ratio\" has the value NaN");
    }

    @Test
    void theJsonAndTheTableOfOneRunAgree() {
        Results json = file("google-three.json");
        List<Measurement> table = file("google-three.txt").measurements();

        assertThat(json.measurements()).hasSize(10).zipSatisfy(table, (exact, printed) -> {
            assertThat(printed.name() + printed.metric() + printed.unit())
                    .isEqualTo(exact.name() + exact.metric() + exact.unit());
            assertThat(printed.value()).isCloseTo(exact.value(), withinPercentage(0.5));
        });
        assertThat(messages(json, "failed-runs")).containsExactly("\"BM_Fails\" failed (no input file)");
    }

    @Test
    void aColouredTableWithAColumnForEachCounter() {
        assertThat(rows(file("google-tabular.txt")))
                .contains(
                        "BM_Counters:hit rate | counter | 3143100",
                        "BM_Counters:nodes | counter | 12345",
                        "BM_Empty | cpu | 0.751 ns/op");
    }

    @Test
    void aggregatesAloneGiveTheMedianAndOtherNamesStay() {
        assertThat(rows(output(HEADER + """
                A/manual_time_mean    3.00 s    1.00 s   3
                A/manual_time_median  2.00 s    1.00 s   3
                A/manual_time_stddev  0.10 s    0.10 s   3
                B/manual_time_mean    5.00 ms   1.00 ms  9 size=2Ki
                """)))
                .containsExactlyInAnyOrder(
                        "A/manual_time | wall | 2000000000 ns/op",
                        "B/manual_time_mean | wall | 5000000 ns/op",
                        "B/manual_time_mean:size | counter | 2048");
    }

    @Test
    void eachProcessIsASampleAndOtherLinesAreIgnored() {
        String json = "{\"context\": {}, \"benchmarks\": [{\"name\": \"A\", \"real_time\": %d, \"cpu_time\": 7}]}\n";

        assertThat(rows(output(
                        "[1/2] make\n{\"log\": 1}\n" + json.formatted(1) + "{\"broken\n\n" + json.formatted(2) + "ok")))
                .containsExactly("A | cpu | 7 7 ns/op", "A | wall | 1 2 ns/op");
        assertThat(rows(output(HEADER + "A 100 ns 300 ns 5\nloading\n" + HEADER + "A 200 ns 400 ns 5\n")))
                .containsExactly("A | cpu | 300 400 ns/op", "A | wall | 100 200 ns/op");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADER + "A   SKIPPED: 'needs AVX'",
                "{\"context\": {}, \"benchmarks\": [{\"name\": \"A\", \"skipped\": true, \"skip_message\": \"needs AVX\"}]}"
            })
    void aSkippedBenchmarkIsNotMeasured(String printed) {
        Results results = output(printed);

        assertThat(results.measurements()).isEmpty();
        assertThat(messages(results, "no-score"))
                .containsExactly("\"A\" was skipped (needs AVX), so it counts as not measured");
    }

    @Test
    void aSecondRunThatIsCutShortIsNotPassedOver() {
        String json = text("google-three.json");

        assertThatThrownBy(() -> output(json + json.substring(0, 2000)))
                .hasMessageContaining("output:" + (json.lines().count() + 1))
                .hasMessageContaining("cut short");
    }
}
