package dev.assay.grader.timing.importers;

import static dev.assay.grader.timing.importers.Recorded.messages;
import static dev.assay.grader.timing.importers.Recorded.output;
import static dev.assay.grader.timing.importers.Recorded.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Different benchmarks stay apart, whatever their order, and no line that may be a result is dropped in silence. */
class IdentityTest {
    private static final String TABLE = "Benchmark Time CPU Iterations\n";

    /** The template takes what tells two benchmarks apart, and a time. The name takes the former. */
    record Harness(String template, String alone, String shared) {}

    static Stream<Harness> harnesses() {
        String jmh =
                "[{\"benchmark\": \"b\", \"mode\": \"avgt\", %s, \"primaryMetric\": {\"score\": %%s, \"scoreUnit\": \"ns/op\"}}]\n";
        String google =
                "{\"context\": {%s}, \"benchmarks\": [{\"name\": \"b\", \"real_time\": %%2$s, \"cpu_time\": %%2$s}]}\n";
        return Stream.of(
                new Harness(jmh.formatted("\"threads\": %s"), "b avgt", "b avgt [threads=%s]"),
                new Harness(jmh.formatted("\"jvmArgs\": [\"-Xmx%sg\"]"), "b avgt", "b avgt [jvmArgs=-Xmx%sg]"),
                new Harness(google.formatted("\"executable\": \"out/p%1$s\""), "b", "b [p%s]"),
                new Harness(google.formatted("\"executable\": \"%1$s/p\""), "b", "b [path=%s/p]"),
                new Harness(google.formatted("\"executable\": \"p\", \"simd\": \"%1$s\""), "b", "b [simd=%s]"),
                new Harness(
                        "Running ./p%s\nRun on (2 X 3 MHz CPU s)\n" + TABLE + "b %2$s ns %2$s ns 9\n", "b", "b [p%s]"),
                new Harness(
                        "Running benches/p.rs (target/release/deps/p%s-0123456789abcdef)\nb time: [%2$s ns %2$s ns %2$s ns]\n",
                        "b", "b [p%s]"),
                new Harness(
                        "Running target/release/deps/p%s-0123456789abcdef\ntest b ... bench: %s ns/iter (+/- 1)\n",
                        "b", "b [p%s]"),
                new Harness(
                        "cache: %s\ngoos: linux\nBenchmarkB-8 9 %s ns/op\nPASS\n",
                        "BenchmarkB", "BenchmarkB [cache=%s]"),
                new Harness("cache: %s\nBenchmarkB-8 9 %s ns/op\n\n", "BenchmarkB", "BenchmarkB [cache=%s]"),
                new Harness(
                        "{\"machine_info\": {\"python_version\": \"3.%s\"}, \"benchmarks\": [{\"name\": \"b\", \"stats\": {\"median\": %se-9}}]}\n",
                        "b", "b [python=3.%s]"),
                new Harness(
                        "{\"HostEnvironmentInfo\": {}, \"Benchmarks\": [{\"FullName\": \"b\", \"MethodTitle\": \"b\", \"DisplayInfo\": \"T.b: J%s\", \"Statistics\": {\"Mean\": %s}}]}\n",
                        "b", "b [J%s]"),
                new Harness(
                        "{\"results\": [{\"command\": \"b\", \"parameters\": {\"n\": \"%s\"}, \"mean\": %se-9}]}\n",
                        "b", "b [n=%s]"),
                new Harness("name,size,unit,value,stddev\nb,%s,ns,%2$s,0.%2$s\n", "b", "b [size=%s]"),
                new Harness(
                        "[{\"name\": \"b\", \"size\": %s, \"unit\": \"ns\", \"value\": %2$s, \"range\": \"%2$s\"}]\n",
                        "b", "b [size=%s]"));
    }

    private static List<String> times(Results results) {
        return results.measurements().stream()
                .map(one -> one.name() + " " + Math.round(one.cost() * 1e9))
                .distinct()
                .toList();
    }

    @ParameterizedTest
    @MethodSource("harnesses")
    void aSharedNameGetsWhatTellsItsBenchmarksApart(Harness harness) {
        String one = harness.template().formatted(1, 100);
        String two = harness.template().formatted(2, 120);
        List<String> both =
                List.of(harness.shared().formatted(1) + " 100", harness.shared().formatted(2) + " 120");

        assertThat(times(output(one + two))).containsExactlyInAnyOrderElementsOf(both);
        assertThat(times(output(two + one))).containsExactlyInAnyOrderElementsOf(both);
        assertThat(times(output(one + harness.template().formatted(1, 120)))).containsExactly(harness.alone() + " 110");
    }

    static Stream<String> indistinguishable() {
        String line = "test %s ... bench: %s ns/iter (+/- 1)\n";
        String row = "{\"name\": \"b\", \"family_index\": %s, \"real_time\": 5, \"cpu_time\": 5, \"hits\": 1}";
        String target = "Running benches/p.rs (target/release/deps/p-0123456789abcde%s)\n" + line.formatted("b", 9);
        return Stream.of(
                line.formatted("a", 9) + line.formatted("b", 9) + line.formatted("b", 9),
                line.formatted("b", 9) + line.formatted("b", 900),
                target.formatted(0) + target.formatted(1),
                TABLE + "b 5 ns 5 ns 9\na 5 ns 5 ns 9\nb 5 ns 5 ns 9",
                TABLE + "a 5 ns 5 ns 9\nb 5 ns 5 ns 9\n" + TABLE + "b 5 ns 5 ns 9",
                "{\"context\": {}, \"benchmarks\": [" + row.formatted(0) + ", " + row.formatted(1) + "]}",
                "{\"results\": [{\"command\": \"b\", \"mean\": 1}, {\"command\": \"b\", \"mean\": 2}]}");
    }

    @ParameterizedTest
    @MethodSource("indistinguishable")
    void benchmarksThatNothingTellsApartFailTheRun(String text) {
        Results results = output(text);

        assertThat(results.measurements()).extracting(Measurement::name).isSubsetOf("a");
        assertThat(messages(results, "no-score"))
                .singleElement()
                .asString()
                .contains("several benchmarks are named \"b\"");
        assertThat(ExitCode.of(results)).isEqualTo(ExitCode.FAILED);
    }

    @Test
    void unnamedProgramsAreNotAveragedWhereThatCouldHideADoubling() {
        Results results = output("test b ... bench: 2000 ns/iter (+/- 1)\ntest b ... bench: 3000 ns/iter (+/- 1)");

        assertThat(results.measurements()).isEmpty();
        assertThat(ExitCode.of(results)).isEqualTo(ExitCode.FAILED);
    }

    @Test
    void figuresOfOneNameAreRepetitionsOnlyIfMostAgree() {
        for (String different : List.of(
                "name,unit,value,iterations\nhash,ms,1,10\nhash,ms,900,10000",
                "hash 1 ms\nhash 30 ms\nhash 900 ms",
                "[{\"name\":\"hash\",\"unit\":\"ms\",\"value\":9},{\"name\":\"hash\",\"unit\":\"ms\",\"value\":900}]")) {
            assertThat(output(different).measurements()).as(different).isEmpty();
            assertThat(ExitCode.of(output(different))).as(different).isEqualTo(ExitCode.FAILED);
        }
        assertThat(times(output("hash 900 ns\nhash 10 ns\nhash 12 ns"))).containsExactly("hash 12");
        assertThat(times(output("hash 40 ns\nhash 10 ns"))).containsExactly("hash 25");
    }

    @Test
    void aBusyMachineDoesNotMakeARepeatedTableAnotherProgram() {
        String table = "Benchmark Time CPU Iterations\nBM_a %d ns 100 ns 1000\n";

        Results results = output(table.formatted(100) + table.formatted(300));

        assertThat(results.findings()).isEmpty();
        assertThat(results.measurements()).hasSize(2);
    }

    @Test
    void aSavedFileMayRepeatAnUnnamedProgramButOneRoundMayNot() {
        String twice = "test b ... bench: 10 ns/iter (+/- 1)\ntest b ... bench: 12 ns/iter (+/- 1)";

        assertThat(rows(output(twice))).containsExactly("b | score | 10 12 ns/op");
        assertThat(SavedResults.readOutput("round", twice).orElseThrow().findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.fix()).contains("2>&1"));
    }

    @ParameterizedTest
    @CsvSource({
        "BenchmarkSort/size-10, BenchmarkSort/size-10",
        "BenchmarkSort/size-10-8, BenchmarkSort/size-10",
        "BenchmarkSort-10, BenchmarkSort"
    })
    void aLoneGoNameKeepsANumberThatMayBeItsOwn(String printed, String name) {
        assertThat(times(output(printed + " 9 5 ns/op"))).containsExactly(name + " 5");
    }

    @Test
    void aLoneGoNameMatchesItselfAmongOthers() {
        Results lone = output("BenchmarkS/a-8 9 5 ns/op");
        Results two = output("BenchmarkS/a-8 9 5 ns/op\nBenchmarkS/b-8 9 5 ns/op");

        assertThat(times(SavedResults.inLightOf(List.of(two), lone))).containsExactly("BenchmarkS/a 5");
        assertThat(times(SavedResults.inLightOf(List.of(lone), two)))
                .containsExactly("BenchmarkS/a-8 5", "BenchmarkS/b 5");
        assertThat(times(SavedResults.inLightOf(List.of(lone), output("BenchmarkS/a-80 9 5 ns/op"))))
                .containsExactly("BenchmarkS/a-80 5");
    }

    @Test
    void aBenchmarkKeepsItsNameWhenAnotherTakesItToo() {
        String target = "Running target/release/deps/%s-0123456789abcdef\ntest b ... bench: %s ns/iter (+/- 1)\n";
        Results alone = output(target.formatted("json", 5));
        Results both = output(target.formatted("toml", 9) + target.formatted("json", 6));

        assertThat(times(SavedResults.inLightOf(List.of(alone), both))).containsExactly("b [toml] 9", "b 6");
        assertThat(times(SavedResults.inLightOf(List.of(both), alone))).containsExactly("b [json] 5");
    }

    @Test
    void otherThreadsOrParametersAreAnotherBenchmark() {
        String jmh = SampleFiles.jmh(SampleFiles.entry("b", "avgt", "ns/op", "\"threads\": %s,", 5));
        String hyperfine =
                "{\"results\": [{\"command\": \"sort %1$s\", \"parameters\": {\"n\": \"%1$s\"}, \"mean\": 1}]}";

        for (String template : List.of(jmh, hyperfine)) {
            assertThat(UnitsAndFloorsTest.compare(template.formatted(1), template.formatted(4))
                            .comparisons())
                    .singleElement()
                    .satisfies(row -> {
                        assertThat(row.status()).isEqualTo(Comparison.Status.MISSING);
                        assertThat(row.note()).contains("=1 and ").endsWith("=4");
                    });
        }
    }

    @Test
    void bencherLinesMayHaveAnyUnit() {
        assertThat(rows(output("test a ... bench: 20 cycles/iter (+/- 1)\ntest b ... bench: 9 MB/s (+/- 4)")))
                .containsExactly("a | score | 20 cycles", "b | score | 9 MB/s↑");
    }

    @Test
    void rowsBesideJsonCountUnlessTheyRepeatIt() {
        String json = "{\"context\": {}, \"benchmarks\": [{\"name\": \"a\", \"real_time\": 7, \"cpu_time\": 7}]}\n";

        Results results = output(TABLE + "a 5 ns 5 ns 9\nb 5 ns 5 ns 9\n" + json + "BenchmarkC 9 3 ns/op");

        assertThat(times(results)).containsExactly("a 7", "b 5", "BenchmarkC 3");
        assertThat(results.findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,unit,value;a,ms,4                      | Total,,4
            name,unit,value;a,ms,4                      | b 5 ms
            BenchmarkA 9 5 ns/op                        | size 5 kB lower
            BenchmarkA 9 5 ns/op                        | BenchmarkB 9 5,5 MB/s
            test a ... bench: 5 ns/iter (+/- 1)         | test b ... bench: 5 ns/iter
            a time: [5 ns 5 ns 5 ns]                    | b time: [5 ns 5
            Benchmark Time CPU Iterations;a 5 ns 5 ns 9 | b 5 ns 5 ns
            """)
    void aLineThatIsNotReadIsNamed(String read, String unread) {
        Results results = output(read.replace(';', '\n') + "\n" + unread);

        assertThat(times(results)).hasSize(1);
        assertThat(messages(results, "lines-ignored"))
                .singleElement()
                .asString()
                .contains(unread);
    }
}
