package dev.assay.grader.timing.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class SavedResultsTest {
    @TempDir
    Path home;

    private Results read(String text) {
        return SavedResults.read(new Assay(home).write("saved", text));
    }

    @Test
    void aForkIsOneSample() {
        Results results = read("""
                [{"benchmark": "a.B.c", "mode": "avgt", "params": {"size": "10", "kind": "x, y=1"},
                  "vmName": "OpenJDK", "jdkVersion": "21.0.1",
                  "primaryMetric": {"score": 2.5E1, "scoreUnit": "us/op", "rawData": [[10, 20], [30, 40]]}},
                 {"benchmark": "a.B.c", "mode": "sample",
                  "primaryMetric": {"score": 4, "scoreUnit": "ns/op", "rawDataHistogram": [[[[1, 3]], [[13, 1]]]]}},
                 {"benchmark": "a.B.d", "mode": "ss", "primaryMetric": {"score": 7, "scoreUnit": "s/op", "rawData": []}}]""");

        assertThat(results.measurements())
                .extracting(Measurement::name, Measurement::value, Measurement::samples)
                .containsExactly(
                        tuple("a.B.c(kind=\"x, y=1\", size=10) avgt", 25.0, List.of(15.0, 35.0)),
                        tuple("a.B.c sample", 4.0, List.of(4.0)),
                        tuple("a.B.c:p0.99 sample", 13.0, List.of(13.0)),
                        tuple("a.B.d ss", 7.0, List.of(7.0)));
        assertThat(results.measurements().get(1).low()).isNull();
        assertThat(results.environment().java()).isEqualTo("OpenJDK 21.0.1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "gc.alloc.rate.norm": {"score": 24, "rawData": [[24, 24]]}  | 24
            "·gc.alloc.rate.norm": {"score": 24, "rawData": [[24, 24]]} | 24
            "gc.alloc.rate.norm": {"score": 24, "rawData": [[24]]}      | 12
            "gc.alloc.rate": {"score": 0}                               | 0
            """)
    void iterationsThatAllocatedNothingCountAsZero(String metric, double bytes) {
        String more = "\"measurementIterations\": 2, \"secondaryMetrics\": {" + metric + "},";

        assertThat(read(SampleFiles.jmh(SampleFiles.entry("b", "thrpt", "ops/s", more, 5)))
                        .measurements())
                .extracting(Measurement::metric, Measurement::value)
                .containsExactly(tuple("score", 5.0), tuple("allocation", bytes));
    }

    @Test
    void hyperfineGivesCpuAndWallTime() {
        assertThat(read(SampleFiles.hyperfine("sort", 0.25, "0")).measurements())
                .extracting(Measurement::name, Measurement::metric, Measurement::value, Measurement::params)
                .containsExactly(
                        tuple("sort", "cpu", 0.25, Map.of("n", "3")), tuple("sort", "wall", 0.25, Map.of("n", "3")));
    }

    @Test
    void assaysOwnFileIsKnownWhereverItsFormatStands() {
        assertThat(
                        read("{\"results\": [], \"command\": \"bench\", \"format\": \"assay-results\", \"formatVersion\": 1}")
                                .command())
                .isEqualTo("bench");
    }

    @Test
    void aFileFromPowerShellReadsTheSame() {
        String text = SampleFiles.jmh(SampleFiles.time("größe", 1, 2));
        Path saved = new Assay(home)
                .write("utf16", ("\ufeff" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE));

        assertThat(SavedResults.read(saved)).isEqualTo(read(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                           | the file is empty
            Benchmark Mode Cnt                           | not the results of Assay, JMH, hyperfine
            [{"benchmark": "b",,}]                       | not valid JSON
            [{"benchmark": "sort", "seconds": 4}]        | not the results of
            [1, 2]                                       | not the results of
            {"context": {"date": "20                     | cut short
            42                                           | not the results of
            [{"name": "sort", "value": 4}]               | [0].unit should be a text
            {"results": [7]}                             | not the results of
            [{"benchmark": "b", "mo                      | cut short
            [] []                                        | more JSON follows
            [{"benchmark": "b", "mode": "avgt"}]         | [0].primaryMetric.scoreUnit should be a text
            {"results": [{"command": "c", "mean": -1}]}  | results[0].mean should be a number from 0 up
            {"format": "assay-results", "formatVersion": 9} | use a newer Assay
            """)
    void badFilesAreRefusedWithTheReason(String text, String reason) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(InputException.class).hasMessageContaining(reason);
    }

    @Test
    void aPipeIsReadOnce() throws Exception {
        Path pipe = home.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        String text = SampleFiles.hyperfine("sort", 1, "0");
        Thread writer = new Thread(() -> new Assay(home).write("pipe", text));
        writer.setDaemon(true);
        writer.start();

        assertThat(SavedResults.read(pipe)).isEqualTo(read(text));
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> read("[".repeat(100_000))).hasMessageContaining("nested over " + JsonValue.MAX_DEPTH);
    }
}
