package dev.assay.grader.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.model.Comparison.Status;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecisionRuleTest {
    private static final double MIB = 1 << 20;

    @ParameterizedTest
    @CsvSource({
        "1.20, 1.05, REGRESSION, true",
        "1.06, 1.04, REGRESSION, false",
        "1.06, 1.07, INCONCLUSIVE, false",
        "1.04, 1.02, INCONCLUSIVE, false",
        "1.03, 1.01, UNCHANGED, true",
        "1.00, 1.06, INCONCLUSIVE, false"
    })
    void improvementMirrorsRegression(double ratio, double factor, Status status, boolean settled) {
        DecisionRule rule = new DecisionRule(0.05, 0);
        Change slower = rule.onLogRatio(2, Math.log(ratio), Math.log(factor));
        Change faster = rule.onLogRatio(2, -Math.log(ratio), Math.log(factor));

        assertThat(slower.status()).isEqualTo(status);
        assertThat(faster.status()).isEqualTo(status == Status.REGRESSION ? Status.IMPROVEMENT : status);
        assertThat(List.of(slower.settled(), faster.settled())).containsOnly(settled);
        assertThat(slower.high()).isCloseTo(ratio * factor, within(1e-9));
    }

    @Test
    void aChangeUnderTheFloorIsUnchanged() {
        DecisionRule rule = new DecisionRule(0.05, MIB);

        assertThat(constant(1.4 * MIB, 2.1 * MIB).change(rule, 1e-4).status()).isEqualTo(Status.UNCHANGED);
        assertThat(constant(10 * MIB, 12 * MIB).change(rule, 1e-4).status()).isEqualTo(Status.REGRESSION);
    }

    @Test
    void aCostOfZeroHasNoRatioButCanStillRegress() {
        DecisionRule rule = new DecisionRule(0.05, 1);
        Change grown = constant(0, 24).change(rule, 1e-4);

        assertThat(grown.ratio()).isNull();
        assertThat(grown.status()).isEqualTo(Status.REGRESSION);
        assertThat(constant(24, 0).change(rule, 1e-4).status()).isEqualTo(Status.IMPROVEMENT);
        assertThat(constant(1e-6, 1e-3).change(rule, 1e-4).status()).isEqualTo(Status.UNCHANGED);
    }

    @Test
    void onePairDecidesNothing() {
        Change change = new Pairs(new double[] {1}, new double[] {9}).change(new DecisionRule(0.05, 0), 0.01);

        assertThat(change.status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(change.high()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "1.13, 0.05, 1, true",
        "1.13, 0.05, 200, false",
        "1.08, 0.05, 1, false",
        "1.04, 0.01, 1, false",
        "1.6, 0.2, 200, true",
        "1.6, 0.4, 1, false",
        "5, 3, 200, true",
        "0.2, 3, 1, false"
    })
    void aLargerEstimateNeedsLessEvidenceToBeLikely(double ratio, double error, int comparisons, boolean likely) {
        Estimate estimate = new Estimate(Math.log(ratio), error * error, 1000);
        Change change = LikelyRegression.decide(
                alpha -> new DecisionRule(0.05, 0).onLogRatio(1, estimate.centre(), estimate.margin(alpha)),
                0.01 / comparisons,
                comparisons);

        assertThat(change.status()).isEqualTo(Status.INCONCLUSIVE);
        assertThat(change.likelyRegression()).isEqualTo(likely);
    }

    @Test
    void onePairFailsOnlyIfItIsManyTimesSlowerAndPastTheFloor() {
        Pairs pair = new Pairs(new double[] {1}, new double[] {9});

        assertThat(LikelyRegression.decide(alpha -> pair.change(new DecisionRule(0.05, 1), alpha), 0.01, 1)
                        .likelyRegression())
                .isTrue();
        assertThat(LikelyRegression.decide(alpha -> pair.change(new DecisionRule(0.05, 10), alpha), 0.01, 1)
                        .likelyRegression())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"20, INCONCLUSIVE", "200, REGRESSION"})
    void trimmingDoesNotHideACostThatEveryTenthRunPays(int pairs, Status status) {
        double[] olds = new double[pairs];
        double[] news = new double[pairs];
        Arrays.fill(olds, 1);
        Arrays.setAll(news, i -> i % 10 == 0 ? 6 : 1);
        Change change = new Pairs(olds, news).change(new DecisionRule(0.05, 0), 0.005);

        assertThat(change.status()).isEqualTo(status);
        assertThat(change.ratio()).isCloseTo(1.5, within(1e-9));
        assertThat(change.byPlainMean()).isTrue();
    }

    @Test
    void aSumWeighsEachPartByItsCost() {
        Change change = Pairs.changeOfSum(List.of(constant(9, 9), constant(1, 2)), new DecisionRule(0.05, 0), 0.01);

        assertThat(change.ratio()).isCloseTo(1.1, within(1e-9));
        assertThat(change.status()).isEqualTo(Status.REGRESSION);
    }

    private static Pairs constant(double oldCost, double newCost) {
        return new Pairs(
                DoubleStream.generate(() -> oldCost).limit(5).toArray(),
                DoubleStream.generate(() -> newCost).limit(5).toArray());
    }
}
