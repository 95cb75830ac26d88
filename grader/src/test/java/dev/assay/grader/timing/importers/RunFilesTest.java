package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.SampleFiles.entry;
import static dev.assay.grader.timing.importers.SampleFiles.jmh;
import static dev.assay.grader.timing.importers.SampleFiles.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Measurement;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RunFilesTest {
    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
        assay.write("old/1.json", jmh(time("cart", 10)));
        assay.write("old/2.json", jmh(time("search", 10)));
        assay.write("new/1.json", jmh(time("cart", 100)));
        assay.write("new/2.json", jmh(time("search", 1)));
    }

    private static List<String> statuses(Assay.Run run) {
        return run.results().comparisons().stream()
                .map(row -> row.name() + " " + row.status().label())
                .toList();
    }

    @Test
    void filesAndFoldersAreOneRun() {
        assay.run("report", "old", "--json", "joined.json");
        assay.run("compare", "history", "old", "--accept");

        for (List<String> sides : List.of(
                List.of("old", "new"),
                List.of("old/1.json", "old/2.json", "new/2.json", "new/1.json"),
                List.of("joined.json", "new"),
                List.of("history", "new/1.json", "new/2.json"))) {
            Assay.Run run = assay.saving("compare", sides);

            assertThat(statuses(run))
                    .as(run.toString())
                    .containsExactlyInAnyOrder("cart avgt regression", "search avgt improvement");
            assertThat(run.code()).isEqualTo(1);
        }
    }

    @Test
    void aFolderGivesTextAndSubfoldersAndNamesTheRest() {
        assay.write("new/module/go.txt", "BenchmarkA 9 5 ns/op");
        assay.write("new/report.html", "<p>5 ms</p>");
        assay.write("new/threads.json", jmh(entry("cart", "avgt", "ns/op", "\"threads\": 4,", 7)));

        Assay.Run run = assay.saving("report", "new");

        assertThat(run.results().measurements())
                .extracting(Measurement::name)
                .containsExactly("cart avgt", "search avgt", "BenchmarkA", "cart avgt [threads=4]");
        assertThat(run.err()).contains("report.html");
    }

    @Test
    void filesThatRepeatABenchmarkAreNoSingleRun() {
        assay.write("new/3.json", jmh(time("cart", 10)));

        Assay.Run compared = assay.run("compare", "old", "new");

        assertThat(compared.code()).isEqualTo(2);
        assertThat(compared.err()).contains("1.json", "3.json", "cart avgt");
        assertThat(assay.run("report", "new").err()).contains("latest run lacks search avgt");
    }

    @Test
    void aReportOfNoBenchmarkFails() {
        assay.write("header.csv", "name,unit,value\n");
        assay.write("none.json", "[]");

        for (String file : List.of("header.csv", "none.json")) {
            Assay.Run run = assay.run("report", file);

            assertThat(run.code()).as(run.toString()).isEqualTo(1);
            assertThat(run.out()).contains(file + " holds no measured benchmark");
        }
    }

    @Test
    void aRowCountsTheRunsOfItsBestSampledMetric() {
        assay.write("hyperfine.json", """
                {"results": [{"command": "x", "mean": 2, "user": 1, "system": 0, "times": [1, 2, 3], "exit_codes": [0, 0, 0]}]}
                """);

        assertThat(assay.run("report", "hyperfine.json").out()).containsPattern("(?m)^  x .* 3$");
    }

    @Test
    void aComparisonSaysWhyNeitherRunHoldsATiming() {
        assay.write("a.txt", "b time: [1 us 1 us 1 us]\nb time: [3 us 3 us 3 us]\n");
        assay.write("b.txt", "b time: [2 us 2 us 2 us]\nb time: [3 us 3 us 3 us]\n");

        Assay.Run run = assay.run("compare", "a.txt", "b.txt");

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("several benchmarks are named \"b\"", "2>&1");
    }

    @Test
    void aHistoryNamesTheResultsThatItDoesNotHold() {
        assay.run("compare", "history", "old/1.json", "--accept");
        assay.write("history/later.txt", "BenchmarkA 9 5 ns/op");

        assertThat(assay.run("compare", "history", "old/1.json").err()).contains("runs-left-out", "later.txt");
    }

    @Test
    void aFileThatWouldFillTheHeapIsRefused() throws Exception {
        Path big = assay.write("big.json", "[" + "{\"a\": \"b\"},".repeat(1_000_000) + "{}]");
        Process small = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.assay.grader.cli.Main",
                        "report",
                        big.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(small.getInputStream()).asString(StandardCharsets.UTF_8).contains("JSON tokens", "-Xmx");
        assertThat(small.waitFor()).isEqualTo(2);
    }

    private Path criterion(String folder, String name, double time) {
        assay.write(folder + "/" + name + "/new/estimates.json", "{\"mean\": {\"point_estimate\": " + time + "}}");
        return assay.write(folder + "/" + name + "/new/benchmark.json", "{\"full_id\": \"" + name + "\"}");
    }

    @Test
    void whatCriterionKeepsOfEarlierRunsIsMissing() throws IOException {
        for (String name : List.of("aged", "copied", "kept")) {
            criterion("before", name, 10.25);
        }
        Files.setLastModifiedTime(criterion("after", "aged", 10.5), FileTime.from(Instant.EPOCH));
        criterion("after", "copied", 10.25);
        criterion("after", "kept", 1.5);

        assertThat(statuses(assay.saving("compare", "before", "after")))
                .containsExactly("kept improvement", "aged missing", "copied missing");
    }

    @Test
    void aMetricThatIsNoLongerMeasuredFailsUntilItIsIgnored() {
        Path with = assay.write("with.txt", "BenchmarkA 9 5 ns/op 16 B/op");
        Path without = assay.write("without.txt", "BenchmarkA 9 5 ns/op");

        assertThat(assay.run("compare", with, without).code()).isEqualTo(1);
        assertThat(assay.run("compare", without, with).code()).isZero();
        assay.write("assay-bench.yaml", "benchmarks: [{match: '*', metric: allocation, ignore: true}]");
        assertThat(assay.run("compare", with, without).code()).isZero();
    }
}
