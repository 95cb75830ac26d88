package dev.assay.grader.timing.saved;

import static dev.assay.grader.timing.importers.SampleFiles.entry;
import static dev.assay.grader.timing.importers.SampleFiles.hyperfine;
import static dev.assay.grader.timing.importers.SampleFiles.jmh;
import static dev.assay.grader.timing.importers.SampleFiles.time;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.cli.Assay;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class CompareTest {
    private Assay assay;

    @BeforeEach
    void setUp(@TempDir Path home) {
        assay = new Assay(home);
    }

    private Assay.Run compare(String old, String now, Object... flags) {
        return assay.saving("compare", assay.write("old.json", old), assay.write("new.json", now), List.of(flags));
    }

    private static Comparison only(Assay.Run run) {
        assertThat(run.results().comparisons()).as(run.toString()).hasSize(1);
        return run.results().comparisons().get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "thrpt, 100, ops/s, 50, ops/s, 2, REGRESSION, 1",
        "avgt, 800, ns/op, 1.6, us/op, 2, REGRESSION, 1",
        "thrpt, 1000, ops/s, 2, ops/ms, 0.5, IMPROVEMENT, 0",
        "avgt, 100, ns/op, 108, ns/op, 1.08, INCONCLUSIVE, 0"
    })
    void aRatioIsOfCostsInOneUnit(
            String mode,
            double old,
            String oldUnit,
            double now,
            String newUnit,
            double ratio,
            Status status,
            int code) {
        Assay.Run run = compare(jmh(entry("b", mode, oldUnit, "", old)), jmh(entry("b", mode, newUnit, "", now)));

        assertThat(only(run).ratio()).isCloseTo(ratio, within(1e-9));
        assertThat(only(run).status()).isEqualTo(status);
        assertThat(only(run).unit()).isEqualTo(newUnit);
        assertThat(run.code()).isEqualTo(code);
    }

    /** A group of two methods, with three counters, that allocates only what JMH does. */
    private static String group(double write, double made, double failed, double misses, double bytes) {
        String more = """
                "threads": 2, "measurementTime": "1 s", "secondaryMetrics": {
                  "read": {"score": 100, "scoreUnit": "ops/s"}, "write": {"score": %s, "scoreUnit": "ops/s"},
                  "made": {"score": %s, "scoreUnit": "ops/s"}, "failed": {"score": %s, "scoreUnit": "ops/s"},
                  "misses": {"score": %s, "scoreUnit": "#"}, "gc.alloc.rate.norm": {"score": %s, "scoreUnit": "B/op"}},
                """.formatted(write, made, failed, misses, bytes);
        return jmh(entry("g", "thrpt", "ops/s", more, 100 + write));
    }

    @Test
    void eachMethodAndCounterIsCompared() {
        assay.write("assay-bench.yaml", "benchmarks: [{match: '*:failed *', better: lower}]");

        Assay.Run run = compare(group(2, 70, 0, 10, 20), group(0.2, 0, 55, 100, 80));

        assertThat(run.results().comparisons())
                .as(run.toString())
                .extracting(row ->
                        row.name() + " " + row.metric() + " " + row.status().label())
                .contains(
                        "g:write thrpt score regression",
                        "g:made thrpt counter regression",
                        "g:failed thrpt counter regression",
                        "g:misses thrpt counter inconclusive",
                        "g thrpt allocation unchanged");
        assertThat(run.out()).contains("g:misses thrpt rose");
    }

    @Test
    void parametersAndModesAreSeparateComparisons() {
        List<String> entries = new ArrayList<>();
        for (String n : List.of("1", "2")) {
            entries.add(entry("b", "avgt", "ns/op", "\"params\": {\"n\": \"" + n + "\"},", 10));
            entries.add(entry("b", "thrpt", "ops/ns", "\"params\": {\"n\": \"" + n + "\"},", 0.1));
        }
        String file = jmh(entries.toArray(new String[0]));

        assertThat(compare(file, file).results().comparisons())
                .extracting(Comparison::name)
                .containsExactly("b(n=1) avgt", "b(n=1) thrpt", "b(n=2) avgt", "b(n=2) thrpt");
    }

    @Test
    void oneForkIsNoCertainty() {
        Assay.Run run = compare(jmh(time("b", 100)), jmh(time("b", 107)), "--noise", "0%");

        assertThat(only(run).status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(only(run).note()).contains("unknown");
        assertThat(only(run).pairs()).isNull();
        assertThat(run.err()).contains("not paired");
    }

    @Test
    void tightForksDoNotHideTheDriftBetweenRuns() {
        String old = jmh(time("b", 100, 100.1, 99.9, 100, 100.1, 99.9));
        String now = jmh(time("b", 110, 110.1, 109.9, 110, 110.1, 109.9));

        assertThat(only(compare(old, now)).status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(compare(old, now, "--fail-on", "inconclusive").code()).isEqualTo(1);
        assertThat(only(compare(old, now, "--noise", "1%")).status()).isEqualTo(Status.REGRESSION);
        assertThat(only(compare(old, old, "--noise", "1%")).status()).isEqualTo(Status.UNCHANGED);
    }

    @Test
    void aSlowdownThatIsLikelyButNotProvenFails() {
        Assay.Run run = compare(
                jmh(time("b", 100, 100.1, 99.9, 100, 100.1, 99.9)),
                jmh(time("b", 113, 113.1, 112.9, 113, 113.1, 112.9)));

        assertThat(only(run).status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(only(run).likelyRegression()).isTrue();
        assertThat(run.code()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "0.5, 0", "0.25, 0"})
    void runsOnDifferentProcessorsDecideNothingButASlowdownStillFails(double seconds, int code) {
        Assay.Run run = compare(graded("x", "AC", 0.5), graded("y", "AC", seconds));

        assertThat(only(run).status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(run.code()).isEqualTo(code);
    }

    @Test
    void anAbsentBenchmarkIsMissingAndAnAddedOneNew() {
        Assay.Run run = compare(jmh(time("kept", 1), time("crashed", 1)), jmh(time("kept", 1), time("added", 1)));

        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::status)
                .contains(tuple("crashed avgt", Status.MISSING), tuple("added avgt", Status.NEW));
        assertThat(run.code()).isEqualTo(1);
        assertThat(only(compare(jmh(time("crashed", 1)), "[]")).status()).isEqualTo(Status.MISSING);
        assertThat(compare(jmh(time("b", 1)), jmh(time("b", 1), time("added", 1)))
                        .code())
                .isZero();
        assertThat(compare("[]", "[]").code()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void amongAHundredBenchmarksOnlyADoublingRaisesAnAlarm(int forks) {
        Random random = new Random(forks);
        String[][] sides = new String[2][101];
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i <= 100; i++) {
                double level = (side == 1 && i == 100 ? 200 : 100) * Math.exp(0.03 * random.nextGaussian());
                sides[side][i] = time(
                        "b" + i,
                        DoubleStream.generate(() -> level * Math.exp(0.02 * random.nextGaussian()))
                                .limit(forks)
                                .toArray());
            }
        }

        assertThat(compare(jmh(sides[0]), jmh(sides[1])).results().comparisons())
                .filteredOn(row -> row.status() == Status.REGRESSION || row.status() == Status.IMPROVEMENT)
                .extracting(Comparison::name)
                .containsExactly("b100 avgt");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 16, REGRESSION",
        "0.0001, 0.4, UNCHANGED",
        "24, 32, REGRESSION",
        "24, 24, UNCHANGED",
        "16, 0, IMPROVEMENT"
    })
    void allocationHasAFloorAndMayBeZero(double old, double now, Status status) {
        String metric = "\"secondaryMetrics\": {\"gc.alloc.rate.norm\": {\"score\": %s}},";
        Assay.Run run = compare(
                jmh(entry("b", "avgt", "ns/op", metric.formatted(old), 5)),
                jmh(entry("b", "avgt", "ns/op", metric.formatted(now), 5)));

        Comparison allocation = run.results().comparisons().get(1);
        assertThat(allocation.status()).isEqualTo(status);
        assertThat(allocation.ratio() == null).isEqualTo(old == 0);
    }

    @Test
    void otherJdksAndProcessorsAreNamed() {
        assertThat(compare(
                                jmh(entry("b", "avgt", "ns/op", "\"jdkVersion\": \"17.0.2\",", 1)),
                                jmh(entry("b", "avgt", "ns/op", "\"jdkVersion\": \"21.0.1\",", 1)))
                        .err())
                .contains("warning", "JDKs", "17.0.2", "21.0.1");
        assertThat(compare(graded("Xeon", "AC", 1), graded("EPYC", "AC", 1)).err())
                .contains("warning", "processors", "Xeon", "EPYC");
        assertThat(compare(graded("Xeon", "AC", 1), graded("Xeon", "AC", 1)).err())
                .doesNotContain("warning");
        String plain = graded("Xeon", "AC", 1);
        String inLockstep = plain.replace("\"processor\"", "\"method\": {\"compilation\": \"-Xbatch\"}, \"processor\"");
        assertThat(compare(plain, inLockstep).err()).contains("warning", "-Xbatch");
    }

    private static String graded(String processor, String verdict, double seconds) {
        return """
                {"format": "assay-results", "formatVersion": 1, "environment": {"processor": "%1$s"},
                 "results": [{"suite": "s", "solution": "a.c", "case": "1", "verdict": "%2$s", "cpuSeconds": %3$s}],
                 "solutions": [{"suite": "s", "solution": "a.c", "verdict": "%2$s"}]}""".formatted(processor, verdict, seconds);
    }

    @Test
    void gradedCasesAreComparedButNotByTheMillisecond() {
        assertThat(only(compare(graded("x", "AC", 0.5), graded("x", "AC", 1))).status())
                .isEqualTo(Status.REGRESSION);
        Assay.Run slight = compare(graded("x", "AC", 0.001), graded("x", "AC", 0.003));
        assertThat(only(slight).status()).isEqualTo(Status.UNCHANGED);
        assertThat(slight.out()).contains("unchanged (< 20 ms)");
    }

    @Test
    void aFasterRunThatFailedIsAFailure() {
        assertThat(compare(graded("x", "AC", 1), graded("x", "WA", 0.1)).code()).isEqualTo(1);
        assertThat(compare(hyperfine("sort", 1, "0"), hyperfine("sort", 0.1, "null"))
                        .code())
                .isEqualTo(1);
        assertThat(compare(hyperfine("sort", 1, "0"), hyperfine("sort", 0.1, "0"))
                        .code())
                .isZero();
    }

    @Test
    void twoLoneCommandsAreComparedWithEachOther() {
        assertThat(compare(hyperfine("./old", 1, "0"), hyperfine("./new", 2, "0"))
                        .results()
                        .comparisons())
                .extracting(Comparison::metric, Comparison::status)
                .containsExactly(tuple("cpu", Status.REGRESSION), tuple("wall", Status.REGRESSION));
    }

    @Test
    void aBenchmarksSettingsHoldForItsSubScores() {
        String counter = "\"secondaryMetrics\": {\"made\": {\"score\": %s, \"scoreUnit\": \"ops/s\"}},";
        String params = "\"params\": {\"at\": \"1:2\"},";
        Path settings = assay.write("settings.yaml", "benchmarks: [{match: 'a.B.c(at=1:2) thrpt', ignore: true}]");

        Assay.Run run = compare(
                jmh(entry("a.B.c", "thrpt", "ops/s", params + counter.formatted(100), 100), time("plain", 1)),
                jmh(entry("a.B.c", "thrpt", "ops/s", params + counter.formatted(10), 10), time("plain", 1)),
                "--settings",
                settings);

        assertThat(only(run).name()).isEqualTo("plain avgt");
    }

    @Test
    void settingsGiveThresholdsAndIgnoreBenchmarks() {
        Path settings = assay.write("settings.yaml", """
                threshold: 7%
                benchmarks:
                  - {match: "*flaky*", ignore: true}
                  - {match: "loose*", metric: allocation, threshold: 1%}
                  - {match: [other, "loose*"], threshold: 300%}
                """);
        String old = jmh(time("a/flaky/b", 1), time("loose", 1), time("plain", 1));
        String now = jmh(time("loose", 2), time("plain", 1));

        Assay.Run run = compare(old, now, "--settings", settings);

        assertThat(run.code()).isZero();
        assertThat(run.results().comparisons())
                .extracting(Comparison::name, Comparison::threshold)
                .containsExactly(tuple("loose avgt", 3.0), tuple("plain avgt", 0.07));
        assertThat(compare(old, now, "--settings", settings, "--threshold", "9%")
                        .results()
                        .comparisons())
                .extracting(Comparison::threshold)
                .containsExactly(3.0, 0.09);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            threshold: 5                                          | settings.yaml:1
            treshold: 5%                                          | did you mean "threshold"
            benchmarks: [{match: b}]                              | either a threshold or
            benchmarks: [{match: b, metric: speed, ignore: true}] | not a metric
            benchmarks: [{match: "*", ignore: true}]              | ignore every benchmark
            """)
    void badSettingsAreRefused(String text, String reason) {
        Assay.Run run = compare(jmh(time("b", 1)), jmh(time("b", 1)), "--settings", assay.write("settings.yaml", text));

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains(reason);
    }

    @Test
    void aBaselineThatSharesNoBenchmarkIsNoCleanBill() {
        assertThat(compare("[]", jmh(time("b", 1)), "--markdown", assay.path("a.md"))
                        .out())
                .contains("✗ Nothing was compared");
        assertThat(assay.path("a.md")).content().contains("Nothing was compared");
    }
}
