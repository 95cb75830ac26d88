package dev.assay.grader.stats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairedStepsTest {
    private static List<LevelFit.Shift> find(double[] logs, double[] margins, double threshold) {
        return PairedSteps.fit(logs, margins, threshold).shifts();
    }

    /**
     * Each value is estimated from 8 pairs, as a comparison is. One commit in five is measured in a burst of load, with four
     * times the noise. Each build is also off by a little, which its interval does not show.
     */
    private static List<LevelFit.Shift> steps(int seed, int commits, double noise, IntToDoubleFunction level) {
        Random random = new Random(seed);
        double[] logs = new double[commits];
        double[] margins = new double[commits];
        for (int i = 0; i < commits; i++) {
            double spread = random.nextInt(5) == 0 ? 4 * noise : noise;
            double truth = Math.log(level.applyAsDouble(i)) + 0.007 * random.nextGaussian();
            Estimate estimate = Estimate.of(IntStream.range(0, 8)
                    .mapToDouble(pair -> truth + spread * random.nextGaussian())
                    .toArray());
            logs[i] = estimate.centre();
            // Student's t for 99.5% and 7 degrees of freedom.
            margins[i] = 4.03 * Math.sqrt(estimate.variance());
        }
        return find(logs, margins, 0.05);
    }

    @ParameterizedTest
    @CsvSource({"3, 0.02", "20, 0.02", "20, 0.1", "60, 0.05", "7, 0.005", "200, 0.02"})
    void findsAStepOrDriftInAtMostOneOfAHundredSeriesOfTheSameCode(int commits, double noise) {
        assertThat(IntStream.range(0, 1000)
                        .filter(seed -> !steps(seed, commits, noise, i -> 1).isEmpty())
                        .count())
                .isLessThanOrEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource({"1, 75", "10, 97", "19, 75"})
    void findsTenPercentAndSaysWhereItMayBe(int at, int least) {
        assertThat(IntStream.range(0, 100)
                        .mapToObj(seed -> steps(seed, 20, 0.02, i -> i < at ? 1 : 1.1))
                        .filter(steps -> steps.size() == 1
                                && steps.get(0).earliest() <= at
                                && at <= steps.get(0).latest())
                        .count())
                .isGreaterThanOrEqualTo(least);
    }

    @ParameterizedTest
    @CsvSource({"10, 1.03, 0.005, 90", "20, 1.01, 0.02, 90", "60, 0.997, 0.02, 90"})
    void smallChangesThatAddUpAreOneDrift(int commits, double each, double noise, int least) {
        assertThat(IntStream.range(0, 100)
                        .mapToObj(seed -> steps(seed, commits, noise, i -> Math.pow(each, i)))
                        .filter(steps -> steps.size() == 1
                                && steps.get(0).until() > steps.get(0).at())
                        .count())
                .isGreaterThanOrEqualTo(least);
    }

    @Test
    void findsTwoStepsAndASlowdownOfOneCommit() {
        assertThat(steps(1, 20, 0.005, i -> i < 5 ? 1 : i < 12 ? 1.1 : 1.21))
                .extracting(LevelFit.Shift::at)
                .containsExactly(5, 12);
        assertThat(steps(1, 20, 0.005, i -> i == 7 ? 1.2 : 1))
                .extracting(LevelFit.Shift::at)
                .containsExactly(7, 8);
    }

    @Test
    void anUncertainValueMakesNoStepAndLeavesItsPlaceOpen() {
        assertThat(find(new double[] {0, 0, 0.5, 0}, new double[] {0, 0.01, 1, 0.01}, 0.05))
                .isEmpty();
        assertThat(find(new double[] {0, 0, 0.04, 0.1}, new double[] {0, 0.01, 1, 0.01}, 0.05))
                .singleElement()
                .extracting(LevelFit.Shift::earliest, LevelFit.Shift::latest)
                .containsExactly(2, 3);
    }

    @Test
    void theThresholdSaysWhichStepsMatter() {
        double[] logs = {0, 0, 0.01, 0.01};
        assertThat(find(logs, new double[4], 0.05)).isEmpty();
        assertThat(find(logs, new double[4], 0.005)).hasSize(1);
    }
}
