package dev.assay.grader.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Shard;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.timing.programs.SuiteTotal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole runs on simulated programs, whose clock moves only by what they cost. */
class RoundSchedulerTest {
    private static final Duration CAP = Duration.ofSeconds(10);
    private static final Budget FIVE_SECONDS = new Budget(Duration.ofSeconds(5), null);

    private final Random random = new Random(1);
    private long nanos;

    /** Both sides share a drift of 10%. Each has noise of its own, and now and then a burst. */
    private final class Simulated implements Benchmark {
        final PairedSeries series;
        final List<SequentialTest> sequentialTests = new ArrayList<>();
        final double seconds;
        final double ratio;
        final double noise;
        int oldStarts;

        Simulated(double seconds, double ratio, double noise, double threshold) {
            this.series = series("s", threshold);
            this.seconds = seconds;
            this.ratio = ratio;
            this.noise = noise;
            sequentialTests.add(series);
        }

        @Override
        public String name() {
            return "simulated";
        }

        @Override
        public List<SequentialTest> sequentialTests() {
            return sequentialTests;
        }

        @Override
        public boolean round(boolean oldFirst) {
            double shared = seconds * Math.exp(0.1 * random.nextGaussian());
            series.add(disturbed(shared), disturbed(shared * ratio));
            nanos += Math.round(2e9 * shared);
            oldStarts += oldFirst ? 1 : 0;
            return true;
        }

        private double disturbed(double cost) {
            return cost * Math.exp(noise * random.nextGaussian() / Math.sqrt(2)) * (random.nextInt(40) == 0 ? 1.3 : 1);
        }
    }

    private static PairedSeries series(String unit, double threshold) {
        return new PairedSeries(
                new ComparisonId("b", null, null, Map.of(), "old", "new"),
                Metric.CPU,
                new Unit(unit),
                new DecisionRule(threshold, 0),
                PairingMode.DUET);
    }

    private List<Comparison> run(Budget budget, List<Simulated> benchmarks) {
        int comparisons = Rounds.scheduler(budget, () -> nanos, random).run(benchmarks, CAP, Stage.ONLY);
        return benchmarks.stream()
                .flatMap(benchmark -> benchmark.sequentialTests.stream())
                .distinct()
                .map(sequentialTest -> sequentialTest.conclude(comparisons, null))
                .toList();
    }

    private List<Comparison> nextStep(List<Comparison> earlier, double ratio) {
        return run(Rounds.nextStep(earlier), List.of(new Simulated(1, ratio, 0.05, 0)));
    }

    @Test
    void aResumedRunKeepsTheEarlierPairsAndFindsWhatTheyCouldNot() {
        List<Comparison> rows = nextStep(List.of(), 1.04);
        Comparison first = rows.get(0);
        List<Integer> pairs = new ArrayList<>();
        for (int step = 0; step < 7; step++) {
            rows = nextStep(rows, 1.04);
            pairs.add(rows.get(0).pairs());
        }

        assertThat(first.status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(pairs).containsExactly(8, 11, 17, 25, 38, 57, 85);
        assertThat(rows.get(0).oldSamples().subList(0, 5)).isEqualTo(first.oldSamples());
        assertThat(rows.get(0).status()).isEqualTo(Status.REGRESSION);
    }

    @Test
    void resumingAfterEveryPairKeepsTheErrorRate() {
        int wrong = 0;
        for (int trial = 0; trial < 1000; trial++) {
            List<Comparison> rows = nextStep(List.of(), 1);
            while (rows.get(0).status() == Status.INCONCLUSIVE
                    && rows.get(0).oldSamples().size() < 60) {
                rows = run(new Budget(null, 1).withEarlier(rows), List.of(new Simulated(1, 1, 0.05, 0)));
            }
            wrong += rows.get(0).status() == Status.INCONCLUSIVE ? 0 : 1;
        }

        assertThat(wrong).isLessThanOrEqualTo(10);
    }

    /** Five cases, and last their total. */
    private List<Comparison> runSuite(double ratio, double threshold) {
        List<Simulated> cases = IntStream.rangeClosed(2, 6)
                .mapToObj(size -> new Simulated(0.006 * size, ratio, 0.02, threshold))
                .toList();
        List<PairedSeries> parts = cases.stream().map(each -> each.series).toList();
        SuiteTotal total = new SuiteTotal(parts.get(0).id, Metric.CPU, new DecisionRule(threshold, 0), () -> parts);
        cases.forEach(each -> each.sequentialTests.add(total));
        List<Comparison> all = new ArrayList<>(run(FIVE_SECONDS, cases));
        all.add(all.remove(1));
        return all;
    }

    @ParameterizedTest
    @CsvSource({"1, 0.02", "1, 0.05", "1.05, 0.05", "1.08, 0.05"})
    void allIntervalsOfARunHoldAtOnceDespiteEarlyStops(double ratio, double threshold) {
        int missed = 0;
        for (int i = 0; i < 1000; i++) {
            missed += runSuite(ratio, threshold).stream().anyMatch(row -> row.low() > ratio || row.high() < ratio)
                    ? 1
                    : 0;
        }
        assertThat(missed).isLessThanOrEqualTo(10);
    }

    @Test
    void findsThreePercentAndClearsNoChange() {
        int found = 0;
        int cleared = 0;
        for (int i = 0; i < 200; i++) {
            found += runSuite(1.03, 0.02).get(5).status() == Status.REGRESSION ? 1 : 0;
            cleared += runSuite(1, 0.05).get(5).status() == Status.UNCHANGED ? 1 : 0;
        }
        assertThat(found).isGreaterThanOrEqualTo(180);
        assertThat(cleared).isGreaterThanOrEqualTo(180);
    }

    @Test
    void aHundredIdenticalBenchmarksRaiseNoAlarm() {
        List<Simulated> same = Stream.generate(() -> new Simulated(0.1, 1, 0.1, 0.02))
                .limit(100)
                .toList();

        assertThat(run(new Budget(null, null), same))
                .extracting(Comparison::status)
                .hasSize(100)
                .doesNotContain(Status.REGRESSION, Status.IMPROVEMENT);
    }

    @Test
    void theBudgetGoesToWhatIsUndecided() {
        List<Comparison> rows =
                run(FIVE_SECONDS, List.of(new Simulated(0.01, 3, 0.01, 0.05), new Simulated(0.01, 1, 0.5, 0.01)));

        assertThat(rows).extracting(Comparison::status).containsExactly(Status.REGRESSION, Status.INCONCLUSIVE);
        assertThat(rows.get(0).pairs()).isLessThan(12);
        assertThat(rows.get(1).pairs()).isGreaterThan(200);
        assertThat(rows.get(1).note()).contains("settle it");
        assertThat(nanos / 1e9).isCloseTo(5, within(0.03));
    }

    @Test
    void withoutABudgetEachBenchmarkHasACap() {
        run(new Budget(null, null), List.of(new Simulated(0.01, 1, 0.5, 0.01)));

        assertThat(nanos / 1e9).isCloseTo(10, within(0.03));
    }

    /** Slow and noisy, as JMH forks are on a busy machine: the default time ends after 8 pairs. */
    private Comparison runSlow(double ratio, Budget budget) {
        return run(budget, List.of(new Simulated(2, ratio, 0.5, 0.05))).get(0);
    }

    @Test
    void withoutABudgetALargeChangeGetsAFewMorePairs() {
        int foundInEight = 0;
        int found = 0;
        for (int i = 0; i < 200; i++) {
            foundInEight += runSlow(1.89, new Budget(null, 8)).status() == Status.REGRESSION ? 1 : 0;
            Comparison extended = runSlow(1.89, new Budget(null, null));
            found += extended.status() == Status.REGRESSION ? 1 : 0;
            assertThat(extended.pairs()).isLessThanOrEqualTo(96);
        }
        assertThat(foundInEight).isLessThan(120);
        assertThat(found).isGreaterThan(170);
    }

    @Test
    void goingOnRaisesNoMoreFalseAlarmsThanPromised() {
        int missed = 0;
        int extended = 0;
        for (int i = 0; i < 5000; i++) {
            Comparison row = runSlow(1, new Budget(null, null));
            missed += row.low() != null && (row.low() > 1 || row.high() < 1) ? 1 : 0;
            extended += row.pairs() > 8 ? 1 : 0;
        }
        assertThat(missed).isLessThanOrEqualTo(50);
        assertThat(extended).isGreaterThan(2500);
    }

    @Test
    void measuringDoesNotGoOnOnceAGrossSlowdownIsRuledOut() {
        int extended = 0;
        for (int i = 0; i < 200; i++) {
            extended += run(new Budget(null, null), List.of(new Simulated(2, 1, 0.04, 0.05)))
                                    .get(0)
                                    .pairs()
                            > 8
                    ? 1
                    : 0;
        }
        assertThat(extended).isLessThan(60);
    }

    @Test
    void stagesShareTheBudgetAndTheErrorRate() {
        RoundScheduler scheduler = Rounds.scheduler(FIVE_SECONDS, () -> nanos, random);
        for (int stage = 0; stage < 2; stage++) {
            assertThat(scheduler.run(List.of(new Simulated(0.01, 1, 0.5, 0.01)), CAP, new Stage(stage, 2)))
                    .isEqualTo(2);
            assertThat(nanos / 1e9).isCloseTo(2.5 * (stage + 1), within(0.03));
        }
    }

    @Test
    void pausedWorkCostsNoBudget() {
        RoundScheduler scheduler = Rounds.scheduler(FIVE_SECONDS, () -> nanos, random);
        nanos += 1_000_000_000L;

        assertThat(scheduler.pauseFor(() -> nanos += 60_000_000_000L)).hasSeconds(1);
        scheduler.run(List.of(new Simulated(0.01, 1, 0.5, 0.01)), CAP, Stage.ONLY);

        assertThat(nanos / 1e9).isCloseTo(65, within(0.03));
    }

    @Test
    void aFixedNumberOfRunsIsKeptAndEachSideStartsHalfOfThem() {
        Simulated clear = new Simulated(0.01, 3, 0.01, 0.05);

        assertThat(run(new Budget(null, 30), List.of(clear)).get(0).pairs()).isEqualTo(30);
        assertThat(clear.oldStarts).isEqualTo(15);
    }

    @Test
    void aBudgetTooSmallForTheMinimumKeepsThePairsThatFit() {
        Simulated slow = new Simulated(1.5, 1, 0.01, 0.05);
        RoundScheduler scheduler = Rounds.scheduler(FIVE_SECONDS, () -> nanos, random);

        int comparisons = scheduler.run(List.of(slow), CAP, Stage.ONLY);

        assertThat(slow.series.conclude(comparisons, null).pairs()).isEqualTo(2);
        assertThat(scheduler.lacksRounds(slow)).isTrue();
    }

    @Test
    void aShardHasItsPartOfTheErrorRate() {
        Budget third = new Budget(null, 5).withShard(new Shard.Part(2, 3));

        assertThat(Rounds.run(third, List.of(new Simulated(1, 1, 0.01, 0.05)))).isEqualTo(3);
    }

    @Test
    void pairsAddedForAnotherComparisonDoNotUndoADecision() {
        PairedSeries series = series("s", 0.05);
        for (int i = 0; i < 5; i++) {
            series.add(1, 1 + i * 1e-4);
        }
        series.analyseIfDue(1);
        series.add(1, 1.5);

        assertThat(series.conclude(1, null).status()).isEqualTo(Status.UNCHANGED);
        assertThat(series.conclude(1, null).pairs()).isEqualTo(5);
    }

    @Test
    void aRunThatOutlastsTheBudgetIsReported() throws InterruptedException {
        RoundScheduler scheduler = Rounds.scheduler(new Budget(null, 1), () -> nanos, random);
        scheduler.run(List.of(), Duration.ZERO, Stage.ONLY);
        CountDownLatch stopped = new CountDownLatch(1);
        try (OverrunMonitor deadline = new OverrunMonitor(Duration.ZERO, Duration.ZERO, () -> 0, stopped::countDown)) {
            stopped.await();
            assertThat(deadline.overrun(scheduler))
                    .get()
                    .extracting(Finding::code, Finding::severity)
                    .containsExactly("budget-overrun", Finding.Severity.ERROR);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 15", "1, 15", "10, 6", "100, 2"})
    void theDefaultTimeIsSharedWithinBounds(int benchmarks, int seconds) {
        var time = new MeasurementSession.DefaultTime(
                Duration.ofSeconds(60), Duration.ofSeconds(2), Duration.ofSeconds(15));

        assertThat(time.each(benchmarks)).hasSeconds(seconds);
    }

    @ParameterizedTest
    @CsvSource({"WALL, 0.001, false", "WALL, 0.1, true", "CPU, 0.001, true"})
    void onePairDoesNotFailForAStallOfTheMachine(Metric metric, double seconds, boolean fails) {
        PairedSeries series = new PairedSeries(
                series("s", 0.05).id, metric, Unit.SECONDS, new DecisionRule(0.05, 0), PairingMode.INTERLEAVED);
        series.add(seconds, 10 * seconds);

        assertThat(series.conclude(1, null).likelyRegression()).isEqualTo(fails);
    }

    @Test
    void halfTheRateIsTwiceTheCost() {
        PairedSeries rate = series("ops/s", 0.05);
        for (int i = 0; i < 5; i++) {
            rate.add(100 + i, (100 + i) / 2.0);
        }
        Comparison comparison = rate.conclude(1, null);

        assertThat(comparison.status()).isEqualTo(Status.REGRESSION);
        assertThat(comparison.ratio()).isCloseTo(2, within(1e-9));
        assertThat(comparison.newValue()).isCloseTo(51, within(1e-9));
    }
}
