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
    /**
     * Each value is estimated from 8 pairs, as a comparison is. One commit in five is measured in a burst of load, with four
     * times the noise. Each build is also off by a little, which its interval does not show.
     */
    private static List<PairedSteps.Step> steps(int seed, int commits, double noise, IntToDoubleFunction level) {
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
        return PairedSteps.find(logs, margins, 0.05);
    }

    @ParameterizedTest
    @CsvSource({"3, 0.02", "20, 0.02", "20, 0.1", "60, 0.05"})
    void findsAStepInAtMostOneOfAHundredSeriesOfTheSameCode(int commits, double noise) {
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

    @Test
    void findsTwoStepsAndASlowdownOfOneCommit() {
        assertThat(steps(1, 20, 0.005, i -> i < 5 ? 1 : i < 12 ? 1.1 : 1.21))
                .extracting(PairedSteps.Step::at)
                .containsExactly(5, 12);
        assertThat(steps(1, 20, 0.005, i -> i == 7 ? 1.2 : 1))
                .extracting(PairedSteps.Step::at)
                .containsExactly(7, 8);
    }

    @Test
    void anUncertainValueMakesNoStepAndLeavesItsPlaceOpen() {
        assertThat(PairedSteps.find(new double[] {0, 0, 0.5, 0}, new double[] {0, 0.01, 1, 0.01}, 0.05))
                .isEmpty();
        assertThat(PairedSteps.find(new double[] {0, 0, 0.04, 0.1}, new double[] {0, 0.01, 1, 0.01}, 0.05))
                .singleElement()
                .extracting(PairedSteps.Step::earliest, PairedSteps.Step::latest)
                .containsExactly(2, 3);
    }

    @Test
    void theThresholdSaysWhichStepsMatter() {
        double[] logs = {0, 0, 0.01, 0.01};
        assertThat(PairedSteps.find(logs, new double[4], 0.05)).isEmpty();
        assertThat(PairedSteps.find(logs, new double[4], 0.005)).hasSize(1);
    }
}
