package dev.assay.grader.timing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Basis;
import dev.assay.grader.model.Comparison.Status;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScreeningTest {
    private static final Budget NONE = new Budget(null, null);

    private final Random random = new Random(1);
    private final SimulatedSuite suite = new SimulatedSuite();

    private SimulatedSuite.Member add(double briefly, double fully) {
        return suite.add(() -> briefly * noise(), () -> fully * noise());
    }

    private void addQuiet(int count) {
        IntStream.range(0, count).forEach(i -> add(1, 1));
    }

    private double noise() {
        return Math.exp(0.005 * random.nextGaussian());
    }

    @Test
    void onlySuspectsGetFullPairsAndTheirShortOnesDoNotCount() {
        add(1.1, 1.1);
        add(1.3, 1);
        add(0.8, 0.8);
        addQuiet(20);

        List<Comparison> rows = suite.run(NONE, random);

        assertThat(rows.subList(0, 3))
                .extracting(Comparison::status)
                .containsExactly(Status.REGRESSION, Status.UNCHANGED, Status.IMPROVEMENT);
        assertThat(rows.subList(0, 3)).allMatch(row -> row.basis() == Basis.MEASURED);
        assertThat(rows.get(1).newSamples()).allMatch(cost -> cost < 1.1);
        assertThat(rows.subList(3, 23))
                .allMatch(row -> row.basis() == Basis.SCREENED && row.status() == Status.UNCHANGED && row.pairs() == 1);
    }

    @Test
    void twoMoreShortPairsOutvoteADisturbedOne() {
        AtomicInteger looks = new AtomicInteger();
        suite.add(() -> looks.getAndIncrement() == 0 ? 1.4 : 1, () -> 1);
        addQuiet(20);

        assertThat(suite.run(NONE, random).get(0))
                .extracting(Comparison::status, Comparison::basis, Comparison::pairs)
                .containsExactly(Status.UNCHANGED, Basis.SCREENED, 3);
    }

    private Comparison screenedAs(double... ratios) {
        AtomicInteger looks = new AtomicInteger();
        suite.add(() -> ratios[Math.min(looks.getAndIncrement(), ratios.length - 1)], () -> 1);
        addQuiet(20);
        return suite.run(NONE, random).get(0);
    }

    @Test
    void furtherShortPairsClearANoisyBenchmarkWithoutFullOnes() {
        assertThat(screenedAs(1.07, 1.06, 1.03, 1))
                .extracting(Comparison::status, Comparison::basis)
                .containsExactly(Status.UNCHANGED, Basis.SCREENED);
    }

    /** The suite's margin is 4.5%. */
    @Test
    void onePairClearsWhatSeemsALittleFasterButNotWhatSeemsALittleSlower() {
        IntStream.range(0, 20).forEach(i -> suite.add(() -> i % 2 == 0 ? 0.987 : 1.013, () -> 1));

        List<Comparison> rows = suite.run(NONE, random);

        assertThat(rows).allMatch(row -> row.status() == Status.UNCHANGED);
        assertThat(rows.subList(0, 2)).extracting(Comparison::pairs).containsExactly(1, 2);
    }

    @Test
    void twoPairsThatContradictEachOtherClearNothing() {
        assertThat(screenedAs(1.12, 0.88, 1.12).basis()).isEqualTo(Basis.MEASURED);
    }

    @Test
    void timeThatIsLeftFindsWhatOnlyAFullWarmUpShows() {
        add(1, 1.2).touched = true;
        addQuiet(20);

        assertThat(suite.run(NONE, random).get(0).status()).isEqualTo(Status.REGRESSION);
    }

    @Test
    void aLargeBudgetGivesEveryBenchmarkFullPairs() {
        addQuiet(20);

        assertThat(suite.run(new Budget(Duration.ofHours(1), null), random))
                .allMatch(row -> row.basis() == Basis.MEASURED && row.status() == Status.UNCHANGED);
    }

    @Test
    void aSmallBudgetConfirmsASuspectBeforeItScreensTheRest() {
        add(1.2, 1.2);
        addQuiet(200);

        List<Comparison> rows = suite.run(new Budget(Duration.ofMinutes(2), null), random);

        assertThat(rows.get(0).status()).isEqualTo(Status.REGRESSION);
        assertThat(rows).filteredOn(row -> row.basis() == Basis.SCREENED).hasSizeGreaterThan(40);
        assertThat(rows.get(200).status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(suite.seconds()).isBetween(100.0, 124.0);
    }

    /** Every third benchmark has pairs that are often a tenth apart. */
    @Test
    void aBudgetLeavesTheTimeToJudgeTheSuspectsOfANoisySuite() {
        for (int run = 0; run < 10; run++) {
            SimulatedSuite noisy = new SimulatedSuite();
            noisy.required = 70;
            for (int i = 0; i < 1000; i++) {
                double spread = i % 3 == 0 ? 0.08 : 0.015;
                noisy.add(() -> Math.exp(spread * random.nextGaussian()), this::noise);
            }

            List<Comparison> rows = noisy.run(new Budget(Duration.ofMinutes(10), null), random);

            assertThat(noisy.unconfirmed).isEmpty();
            assertThat(rows.subList(0, 70)).noneMatch(Comparison::isNotRun);
        }
    }

    @Test
    void shortPairsNeverConvictButAnUncheckedSuspectIsNamed() {
        SimulatedSuite.Member slow = add(2, 2);

        Comparison row =
                suite.run(new Budget(Duration.ofSeconds(12), null), random).get(0);

        assertThat(row.status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(row.gotWorse()).isFalse();
        assertThat(suite.unconfirmed).containsExactly(slow);
    }

    @Test
    void aBudgetThatEndsWithRoomForALargeSlowdownNamesTheBenchmark() {
        AtomicInteger looks = new AtomicInteger();
        SimulatedSuite.Member noisy = suite.add(() -> looks.getAndIncrement() == 0 ? 1.3 : 1, () -> 1);

        Comparison row =
                suite.run(new Budget(Duration.ofSeconds(12), null), random).get(0);

        assertThat(row.status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(suite.unconfirmed).containsExactly(noisy);
    }

    @Test
    void aNoisySuiteIsNotClearedByOnePair() {
        IntStream.range(0, 100).forEach(i -> suite.add(() -> Math.exp(0.2 * random.nextGaussian()), () -> 1));

        assertThat(suite.run(NONE, random))
                .noneMatch(row -> row.basis() == Basis.SCREENED && row.status() == Status.UNCHANGED);
    }

    @Test
    void lanesRunAtOnceAndReachTheSameVerdicts() {
        CountDownLatch bothRun = new CountDownLatch(2);
        AtomicInteger met = new AtomicInteger();
        for (int i = 0; i < 2; i++) {
            suite.add(() -> meet(bothRun, met), () -> 1.2 * noise());
        }
        addQuiet(20);

        List<Comparison> rows = suite.run(NONE, random, 3);

        assertThat(met).hasValue(6);
        assertThat(rows).filteredOn(Comparison::gotWorse).containsExactlyElementsOf(rows.subList(0, 2));
    }

    private static double meet(CountDownLatch both, AtomicInteger met) {
        both.countDown();
        try {
            met.addAndGet(both.await(20, TimeUnit.SECONDS) ? 1 : 0);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        return 1.2;
    }
}
