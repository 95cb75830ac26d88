package dev.assay.grader.timing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.timing.importers.Measurements;
import dev.assay.grader.timing.saved.EarlierRuns;
import dev.assay.grader.timing.saved.SavedRun;
import dev.assay.grader.timing.saved.UnpairedComparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Draws whole runs from recorded samples of identical code, and passes them through the scheduler and the decision rules. A
 * slowdown multiplies the new samples of one benchmark. With {@code -Drates.runs=N} it prints the rates of every series.
 * {@code -Drates.samples=FILE} names another output of bench/scripts/record-noise.sh, and {@code -Drates.pairs=N} acts as --runs.
 */
class ErrorRatesTest {
    private static final Path SAMPLES = Path.of(System.getProperty("rates.samples", "src/test/resources/noise.tsv"));
    private static final double THRESHOLD = 0.05;
    private static final double MOST_ALARMS = 0.02;
    private static final double MOST_MISSES = 0.01;
    private static final double MOST_MISSES_OF_A_TENTH = 0.05;
    private static final Path SHORT_SAMPLES = Path.of("src/test/resources/noise-short.tsv");
    private static final int SUITE_SIZE = 131;
    private static final int QUICK_RUNS = 3;

    /** Of 200 benchmarks. One benchmark gets 20 times as many. */
    private static final int RUNS = Integer.getInteger("rates.runs", QUICK_RUNS);

    private final SoftAssertions checks = new SoftAssertions();
    private final Random random = new Random(1);
    private final Map<String, List<Run>> series;
    private long pairsDrawn;

    /** The samples of one recorded run, in round order. */
    private record Run(double[] olds, double[] news) {}

    ErrorRatesTest() throws IOException {
        series = read(SAMPLES);
    }

    private static Map<String, List<Run>> read(Path file) throws IOException {
        Map<String, List<Run>> series = new TreeMap<>();
        for (String line : Files.readAllLines(file)) {
            String[] fields = line.split("\t", -1);
            series.computeIfAbsent(fields[0], name -> new ArrayList<>())
                    .add(new Run(numbers(fields[1]), numbers(fields[2])));
        }
        return series;
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    /** Draws its pairs as they were recorded, so that a bias in them counts too. */
    private final class Replayed implements Benchmark {
        final PairedSeries pairs = new PairedSeries(
                new ComparisonId("b", null, null, Map.of(), "old", "new"),
                Metric.SCORE,
                Unit.SECONDS,
                new DecisionRule(THRESHOLD, 0),
                PairingMode.DUET);
        final List<Run> runs;
        final double ratio;

        Replayed(List<Run> runs, double ratio) {
            this.runs = runs;
            this.ratio = ratio;
        }

        @Override
        public String name() {
            return "b";
        }

        @Override
        public List<PairedSeries> sequentialTests() {
            return List.of(pairs);
        }

        @Override
        public boolean round(boolean oldFirst) {
            Run run = runs.get(random.nextInt(runs.size()));
            int round = random.nextInt(run.olds().length);
            pairs.add(run.olds()[round], run.news()[round] * ratio);
            pairsDrawn++;
            return true;
        }
    }

    /** The worst case of the default settings: benchmarks so slow that their time ends after 8 rounds. */
    private List<Comparison> paired(List<Run> runs, int benchmarks, double ratio) {
        List<Replayed> all = IntStream.range(0, benchmarks)
                .mapToObj(i -> new Replayed(runs, i == 0 ? ratio : 1))
                .toList();
        int comparisons = Rounds.scheduler(
                        new Budget(null, Integer.getInteger("rates.pairs")), () -> pairsDrawn, random)
                .run(all, Duration.ZERO, Stage.ONLY);
        return all.stream().map(one -> one.pairs.conclude(comparisons, null)).toList();
    }

    /** Each benchmark's two sides come from two different runs, so the drift between those counts. */
    private List<Comparison> saved(List<Run> runs, int benchmarks, double ratio) {
        List<Measurement> olds = new ArrayList<>();
        List<Measurement> news = new ArrayList<>();
        for (int i = 0; i < benchmarks; i++) {
            int old = random.nextInt(runs.size());
            int now = (old + 1 + random.nextInt(runs.size() - 1)) % runs.size();
            olds.add(measurement("b" + i, runs.get(old).olds(), 1));
            news.add(measurement("b" + i, runs.get(now).news(), i == 0 ? ratio : 1));
        }
        return UnpairedComparison.compare(
                        EarlierRuns.of(file(olds)),
                        file(news),
                        (name, metric) -> OptionalDouble.of(THRESHOLD),
                        UnpairedComparison.DEFAULT_NOISE)
                .comparisons();
    }

    private static Measurement measurement(String name, double[] recorded, double ratio) {
        double[] samples = Arrays.stream(recorded).map(value -> value * ratio).toArray();
        return Measurements.of(
                name,
                Map.of(),
                "jar",
                "score",
                "ns/op",
                LocationEstimate.of(samples).value(),
                Arrays.stream(samples).boxed().toList());
    }

    private static SavedRun file(List<Measurement> measurements) {
        return new SavedRun(
                "file",
                SampleResults.run("bench").set("measurements", measurements).build());
    }

    private static boolean fails(List<Comparison> rows) {
        return rows.stream().anyMatch(Comparison::gotWorse);
    }

    /** A false alarm in another benchmark does not count as finding the slow one. */
    private static boolean misses(List<Comparison> rows) {
        return !rows.get(0).gotWorse();
    }

    private static double share(int runs, BooleanSupplier happens) {
        return (double) IntStream.range(0, runs)
                        .filter(run -> happens.getAsBoolean())
                        .count()
                / runs;
    }

    /** The standard deviation of the logarithm of the ratio between two runs. */
    private static double drift(List<Run> runs) {
        double[] levels = runs.stream()
                .mapToDouble(run -> Math.log(LocationEstimate.of(run.olds()).value()))
                .toArray();
        return Math.sqrt(2 * levels.length * Estimate.ofAll(levels).variance());
    }

    private static int runsOf(int benchmarks) {
        return benchmarks == 1 ? 20 * RUNS : RUNS;
    }

    private static void print(String series, int benchmarks, double alarms, double misses, String more) {
        if (RUNS > QUICK_RUNS) {
            System.out.printf(
                    Locale.ROOT,
                    "%s, %d: %.2f%% false alarms, %.2f%% misses, %s%n",
                    series,
                    benchmarks,
                    100 * alarms,
                    100 * misses,
                    more);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 200})
    void pairedRunsFindAQuarterAndPassIdenticalCode(int benchmarks) {
        int runs = runsOf(benchmarks);
        series.forEach((name, recorded) -> {
            pairsDrawn = 0;
            double alarms = share(runs, () -> fails(paired(recorded, benchmarks, 1)));
            String pairs = pairsDrawn / runs / benchmarks + " pairs";
            double misses = share(runs, () -> misses(paired(recorded, benchmarks, 1.25)));
            print("paired " + name, benchmarks, alarms, misses, pairs);
            checks.assertThat(alarms).as("false alarms in " + name).isLessThanOrEqualTo(MOST_ALARMS);
            checks.assertThat(misses).as("misses in " + name).isLessThanOrEqualTo(MOST_MISSES);
        });
        checks.assertAll();
    }

    private double drawRatio(List<Run> runs) {
        Run run = runs.get(random.nextInt(runs.size()));
        int round = random.nextInt(run.olds().length);
        return run.news()[round] / run.olds()[round];
    }

    private List<Comparison> screened(SimulatedSuite suite, List<Run> briefly, List<Run> fully, double ratio) {
        for (int i = 0; i < SUITE_SIZE; i++) {
            double factor = i == 0 ? ratio : 1;
            suite.add(() -> factor * drawRatio(briefly), () -> factor * drawRatio(fully));
        }
        return suite.run(new Budget(null, null), random);
    }

    /** Full pairs come from each JMH series. Short ones come from the same, and from each recording of a suite's short pairs. */
    @Test
    void aScreenedSuiteFindsATenthInOneBenchmarkAndPassesIdenticalCode() throws IOException {
        List<String> names =
                series.keySet().stream().filter(name -> name.startsWith("JMH")).toList();
        for (String name : names) {
            List<Run> fully = requireNonNull(series.get(name));
            checkScreened(name, fully, fully);
            read(SHORT_SAMPLES).forEach((other, briefly) -> checkScreened(name + " after " + other, briefly, fully));
        }
        checks.assertAll();
        assertThat(names).isNotEmpty();
    }

    private void checkScreened(String name, List<Run> briefly, List<Run> fully) {
        int runs = RUNS;
        double alarms = 0;
        double open = 0;
        double seconds = 0;
        for (int run = 0; run < runs; run++) {
            SimulatedSuite suite = new SimulatedSuite();
            List<Comparison> rows = screened(suite, briefly, fully, 1);
            alarms += fails(rows) || !suite.unconfirmed.isEmpty() ? 1.0 / runs : 0;
            open += rows.stream()
                    .filter(row -> row.status() == Comparison.Status.INCONCLUSIVE)
                    .count();
            seconds += suite.seconds() / runs;
        }
        double misses = share(runs, () -> misses(screened(new SimulatedSuite(), briefly, fully, 1.1)));
        String more =
                String.format(Locale.ROOT, "%.1f%% inconclusive, %.0f s", 100 * open / runs / SUITE_SIZE, seconds);
        print("screened " + name, SUITE_SIZE, alarms, misses, more);
        checks.assertThat(alarms).as("false alarms in " + name).isLessThanOrEqualTo(MOST_ALARMS);
        // The rate is near its limit, and few runs cannot show it exactly. So this allows what the limit gives in 99%
        // of samples.
        int mostMissed = new BinomialDistribution(runs, MOST_MISSES_OF_A_TENTH).inverseCumulativeProbability(0.99);
        checks.assertThat(Math.round(misses * runs)).as("misses in " + name).isLessThanOrEqualTo(mostMissed);
    }

    /** Two files cannot tell a larger drift than was assumed from a change in the code. */
    @ParameterizedTest
    @ValueSource(ints = {1, 200})
    void savedRunsFindADoublingAndPassIdenticalCodeIfTheyDriftAsAssumed(int benchmarks) {
        int runs = runsOf(benchmarks);
        Predicate<List<Run>> asAssumed = recorded -> drift(recorded) <= UnpairedComparison.DEFAULT_NOISE;
        series.forEach((name, recorded) -> {
            double alarms = share(runs, () -> fails(saved(recorded, benchmarks, 1)));
            double misses = share(runs, () -> misses(saved(recorded, benchmarks, 2)));
            print("saved " + name, benchmarks, alarms, misses, "drift " + Math.round(100 * drift(recorded)) + "%");
            if (asAssumed.test(recorded)) {
                checks.assertThat(alarms).as("false alarms in " + name).isLessThanOrEqualTo(MOST_ALARMS);
                checks.assertThat(misses).as("misses in " + name).isLessThanOrEqualTo(MOST_MISSES);
            }
        });
        checks.assertAll();
        assertThat(series.values()).anyMatch(asAssumed);
    }
}
