package dev.assay.grader.timing.importers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Unit;
import dev.assay.grader.timing.saved.EarlierRuns;
import dev.assay.grader.timing.saved.SavedRun;
import dev.assay.grader.timing.saved.UnpairedComparison;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever the harness, the unit and the magnitude, a time is read as itself, and a floor hides only what is below it. */
class UnitsAndFloorsTest {
    private static final List<String> UNITS = List.of("ns", "us", "ms", "s");

    /**
     * @param template takes the value and the unit
     * @param unit the only one that the format has; empty if it has all
     * @param least the least time, in seconds, that the format resolves well
     */
    record Format(String name, String template, String unit, double least) {
        String write(double seconds, Random random) {
            int most = (int) Math.min(3, Math.max(0, (Math.log10(seconds) + 9) / 3));
            String symbol = unit.isEmpty() ? UNITS.get(random.nextInt(most + 1)) : unit;
            double value = seconds * Math.pow(1000, 3 - UNITS.indexOf(symbol));
            return String.format(Locale.ROOT, template, value, symbol, 1 / value);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Format> formats() {
        String jmh =
                "[{\"benchmark\": \"b\", \"mode\": \"%s\", \"primaryMetric\": {\"score\": %s, \"scoreUnit\": \"%s\"}}]";
        return Stream.of(
                new Format("JMH time", jmh.formatted("avgt", "%1$e", "%2$s/op"), "", 1e-10),
                new Format("JMH rate", jmh.formatted("thrpt", "%3$e", "ops/%2$s"), "", 1e-10),
                new Format("hyperfine", "{\"results\": [{\"command\": \"b\", \"mean\": %e}]}", "s", 1e-3),
                new Format(
                        "Google JSON",
                        "{\"context\": {}, \"benchmarks\": [{\"name\": \"b\", \"real_time\": %1$e, \"cpu_time\": %1$e, \"time_unit\": \"%2$s\"}]}",
                        "",
                        1e-10),
                new Format("Google table", "Benchmark Time CPU Iterations\nb %1$.3f %2$s %1$.3f %2$s 10", "", 1e-10),
                new Format(
                        "Google whole numbers", "Benchmark Time CPU Iterations\nb %1$.0f ns %1$.0f ns 10", "ns", 1e-7),
                new Format("Go", "BenchmarkB-8 10 %.4f ns/op", "ns", 1e-10),
                new Format(
                        "pytest",
                        "{\"machine_info\": {}, \"benchmarks\": [{\"name\": \"b\", \"stats\": {\"median\": %e}}]}",
                        "s",
                        1e-10),
                new Format("criterion", "b time: [%1$.4f %2$s %1$.4f %2$s %1$.4f %2$s]", "", 1e-10),
                new Format(
                        "cargo-criterion",
                        "{\"reason\": \"benchmark-complete\", \"id\": \"b\", \"typical\": {\"estimate\": %e, \"unit\": \"%s\"}}",
                        "",
                        1e-10),
                new Format("bencher", "test b ... bench: %,.0f ns/iter (+/- 1)", "ns", 1e-7),
                new Format("bencher with decimals", "test b ... bench: %,.2f %s/iter (+/- 1)", "", 1e-9),
                new Format(
                        "BenchmarkDotNet",
                        "{\"HostEnvironmentInfo\": {}, \"Benchmarks\": [{\"FullName\": \"b\", \"Statistics\": {\"Mean\": %e}}]}",
                        "ns",
                        1e-9),
                new Format("plain line", "b %e %s", "", 1e-10),
                new Format("plain rate", "b %3$e ops/%2$s", "", 1e-10),
                new Format("CSV", "name,value,unit\nb,%e,%s", "", 1e-10),
                new Format("JSON list", "[{\"name\": \"b\", \"value\": %e, \"unit\": \"%s\"}]", "", 1e-10));
    }

    static Results compare(String old, String now) {
        return UnpairedComparison.compare(
                EarlierRuns.of(new SavedRun("old", Recorded.output(old))),
                new SavedRun("new", Recorded.output(now)),
                (name, metric) -> OptionalDouble.of(0.05),
                UnpairedComparison.DEFAULT_NOISE);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aTriplingShowsAtEveryMagnitude(Format format) {
        Random random = new Random(23);
        for (double decade = format.least(); decade < 1e4; decade *= 10) {
            double seconds = decade * Math.pow(10, random.nextDouble());
            String fast = format.write(seconds, random);
            String slow = format.write(3 * seconds, random);

            Comparison slower = compare(fast, slow).comparisons().get(0);
            Comparison same =
                    compare(fast, format.write(seconds, random)).comparisons().get(0);

            assertThat(Recorded.output(fast).measurements().get(0).cost())
                    .as(fast)
                    .isCloseTo(seconds, withinPercentage(1));
            assertThat(slower.ratio()).as(slow).isCloseTo(3, withinPercentage(2));
            assertThat(slower.status()).as(slow).isEqualTo(Status.REGRESSION);
            assertThat(compare(slow, fast).comparisons().get(0).status())
                    .as(slow)
                    .isEqualTo(Status.IMPROVEMENT);
            assertThat(same.status()).as(fast).isIn(Status.UNCHANGED, Status.INCONCLUSIVE);
            assertThat(same.likelyRegression()).as(fast).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "bencher, 1, 2, UNCHANGED",
        "bencher, 0, 1, UNCHANGED",
        "bencher, 0, 50, REGRESSION",
        "bencher, 1, 5, REGRESSION",
        "Google table, 0.001, 0.002, UNCHANGED",
        "Google table, 0.001, 0.009, REGRESSION",
        "BenchmarkDotNet, 0.004, 0.031, UNCHANGED",
        "BenchmarkDotNet, 0.011, 0, UNCHANGED",
        "BenchmarkDotNet, 0, 3, REGRESSION"
    })
    void onlyWhatTheHarnessCannotResolveIsUnchanged(String name, double old, double now, Status status) {
        String template = formats()
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow()
                .template();
        for (String unit : UNITS) {
            Results results = compare(
                    String.format(Locale.ROOT, template, old, unit), String.format(Locale.ROOT, template, now, unit));

            assertThat(results.comparisons())
                    .extracting(Comparison::status)
                    .as(unit)
                    .containsOnly(status);
        }
    }

    @Test
    void aFloorFarBelowTheThresholdProvesNothing() {
        String line = "test b ... bench: 5,000,000 ns/iter (+/- 0)";

        assertThat(compare(line, line).comparisons().get(0).status()).isEqualTo(Status.INCONCLUSIVE);
    }

    @Test
    void aFloorIsShownInTheUnitOfItsRow() {
        Comparison row = compare("test b ... bench: 1 ns/iter (+/- 0)", "test b ... bench: 2 ns/iter (+/- 0)")
                .comparisons()
                .get(0);

        assertThat(new Unit(row.unit())).isEqualTo(Unit.NANOSECONDS_PER_OPERATION);
        assertThat(row.noiseFloor()).isEqualTo(1.5);
    }
}
