package dev.assay.grader.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimateTest {
    @Test
    void aSmallSampleGetsTheTextbookInterval() {
        Estimate estimate = Estimate.of(new double[] {1, 2, 3, 4, 5});

        assertThat(estimate.centre()).isEqualTo(3);
        assertThat(estimate.margin(0.01)).isCloseTo(4.6041 * Math.sqrt(2.5 / 5), within(1e-3));
    }

    @Test
    void oneSampleGivesNoInterval() {
        assertThat(Estimate.of(new double[] {7}).margin(0.01)).isInfinite();
        assertThat(LocationEstimate.of(new double[] {7}).low()).isNull();
        assertThat(LocationEstimate.sum(List.of(
                                LocationEstimate.of(new double[] {7}), LocationEstimate.of(new double[] {1, 2})))
                        .high())
                .isNull();
    }

    @Test
    void aWildSampleMovesNeitherCentreNorInterval() {
        Estimate mild = Estimate.of(new double[] {1, 2, 3, 4, 5, 6, 7, 8, 9});

        assertThat(Estimate.of(new double[] {1, 2, 3, 4, 5, 6, 7, 8, 9000})).isEqualTo(mild);
    }

    /** Runs use the far tail, where an approximation that is good at 5% can be off many times over. */
    @ParameterizedTest
    @ValueSource(ints = {5, 9, 11, 14, 19, 38})
    void intervalsCoverTheTruthInTheFarTail(int count) {
        double alpha = 1e-3;
        int trials = 100_000;
        for (double burstShare : new double[] {0, 0.15}) {
            SplittableRandom random = new SplittableRandom(count);
            double[] samples = new double[count];
            double critical = new Estimate(0, 1, Estimate.of(samples).freedom()).margin(alpha);
            int missed = 0;
            for (int trial = 0; trial < trials; trial++) {
                Arrays.setAll(samples, i -> random.nextGaussian() * (random.nextDouble() < burstShare ? 20 : 1));
                Estimate estimate = Estimate.of(samples);
                missed += Math.abs(estimate.centre()) > critical * Math.sqrt(estimate.variance()) ? 1 : 0;
            }
            // 100 misses are due, give or take 10.
            assertThat(missed).as("with bursts in %s", burstShare).isBetween(20, 125);
        }
    }

    @Test
    void theSharesOfRiskAddUpToNoMoreThanTheWhole() {
        double alpha = AlphaSpending.alphaAtEnd(7);
        for (int analysis = 0; analysis < 10_000; analysis++) {
            alpha += AlphaSpending.alphaAt(analysis, 7);
        }
        assertThat(7 * alpha).isBetween(0.0099, 0.01);
    }
}
