package dev.assay.grader.timing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrossCheckTest {
    /** Its plain pairs lie by turns above and below their ratio. */
    private static final class Checked implements Benchmark {
        final PairedSeries series = new PairedSeries(
                new ComparisonId("b", null, null, Map.of(), "old", "new"),
                Metric.SCORE,
                Unit.SECONDS,
                new DecisionRule(0.05, 0),
                PairingMode.DUET);
        final CrossCheck check = new CrossCheck(series, "of another kind");
        final double ratio;
        final double plainRatio;
        final double plainNoise;
        int plainPairs;

        Checked(double ratio, double plainRatio, double plainNoise) {
            this.ratio = ratio;
            this.plainRatio = plainRatio;
            this.plainNoise = plainNoise;
        }

        @Override
        public String name() {
            return "b";
        }

        @Override
        public List<PairedSeries> sequentialTests() {
            return List.of(series);
        }

        @Override
        public boolean round(boolean oldFirst) {
            series.add(1, ratio);
            return true;
        }

        @Override
        public boolean wantsCrossCheck() {
            return check.wantsPair();
        }

        @Override
        public boolean crossCheck(boolean oldFirst) {
            check.plain().add(1, plainRatio * (plainPairs++ % 2 == 0 ? 1 / plainNoise : plainNoise));
            return true;
        }

        Comparison measure(Budget budget) {
            int comparisons = Rounds.run(budget, List.of(this));
            return check.conclude(series.conclude(comparisons, check.note()), comparisons);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1, 1.04, 1.01, 1, UNCHANGED, false",
        "1.2, 1.1, 1.01, 1, REGRESSION, true",
        "1.2, 1.2, 1.3, 2, REGRESSION, true",
        "0.8, 0.8, 1.01, 1, IMPROVEMENT, false",
        // The precise pairs hide a slowdown.
        "1, 1.25, 1.01, 8, INCONCLUSIVE, true",
        // They invent a change.
        "1.2, 1, 1.01, 8, INCONCLUSIVE, false",
        "0.8, 1.05, 1.05, 8, INCONCLUSIVE, false",
        // The plain pairs are too noisy to overrule them.
        "1.2, 1, 1.3, 8, INCONCLUSIVE, true"
    })
    void plainPairsGoOnOnlyWhileTheyDisagree(
            double ratio, double plainRatio, double plainNoise, int plainPairs, Status status, boolean fails) {
        for (Budget budget :
                List.of(new Budget(null, null), new Budget(null, 5), new Budget(Duration.ofHours(1), null))) {
            Checked benchmark = new Checked(ratio, plainRatio, plainNoise);
            Comparison row = benchmark.measure(budget);

            assertThat(List.<Object>of(benchmark.plainPairs, row.status(), row.gotWorse()))
                    .containsExactly(plainPairs, status, fails);
            assertThat(row.pairs()).isEqualTo(5);
        }
    }

    @Test
    void aCheckThatHadNoTimeIsNamed() {
        Checked benchmark = new Checked(1, 1, 1);
        for (int i = 0; i < 5; i++) {
            benchmark.round(true);
        }

        assertThat(benchmark.check.note()).isEqualTo("it was not checked against pairs of another kind");
    }
}
