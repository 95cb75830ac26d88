package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.Recorded.messages;
import static dev.assay.grader.timing.importers.Recorded.output;
import static dev.assay.grader.timing.importers.Recorded.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Results;
import org.junit.jupiter.api.Test;

class BenchmarkDotNetFileTest {
    private static Results read(String... benchmarks) {
        return output(
                "{\"Title\": \"t\", \"HostEnvironmentInfo\": {\"RuntimeVersion\": \".NET 8.0.1\"}, \"Benchmarks\": ["
                        + String.join(",", benchmarks) + "]}");
    }

    private static String iteration(String stage, int launch, int nanoseconds) {
        return """
                {"IterationMode": "Workload", "IterationStage": "%s", "LaunchIndex": %d, "Operations": 10, "Nanoseconds": %d}
                """.formatted(stage, launch, nanoseconds);
    }

    @Test
    void aLaunchIsOneSample() {
        String iterations = String.join(
                ",",
                iteration("Warmup", 1, 9000),
                iteration("Actual", 1, 900),
                iteration("Result", 1, 100),
                iteration("Result", 1, 300),
                iteration("Result", 2, 400));

        assertThat(rows(read("""
                {"FullName": "S.B.Sort(N: 10)", "Statistics": {"Mean": 26.7}, "Memory": {"BytesAllocatedPerOperation": 48},
                 "Measurements": [%s]}""".formatted(iterations))))
                .containsExactly("S.B.Sort(N: 10) | score | 20 40 ns/op", "S.B.Sort(N: 10) | allocation | 48 B/op");
    }

    @Test
    void aBriefFileHasOneSampleAndJobsAreToldApart() {
        String brief = """
                {"DisplayInfo": "B.Sort: %s [N=10]", "MethodTitle": "Sort", "FullName": "S.B.Sort(N: 10)",
                 "Statistics": {"OriginalValues": [4, 6], "Mean": 5}, "Memory": {"BytesAllocatedPerOperation": null}}""";

        assertThat(rows(read(
                        brief.formatted("ShortRun(LaunchCount=1)"), brief.formatted("Job-QWERTY(Runtime=.NET 8.0)"))))
                .containsExactly(
                        "S.B.Sort(N: 10) [ShortRun] | score | 5 ns/op",
                        "S.B.Sort(N: 10) [Runtime=.NET 8.0] | score | 5 ns/op");
    }

    @Test
    void aBenchmarkWithoutStatisticsHasFailed() {
        Results results = read("{\"Namespace\": null, \"Type\": \"B\", \"Method\": \"Sort\", \"Statistics\": null}");

        assertThat(messages(results, "failed-runs")).containsExactly("\"B.Sort\" failed (it has no statistics)");
    }
}
