package dev.assay.grader.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.Unit;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrendTest {
    private static double[] noisy(int runs, int seed, java.util.function.IntToDoubleFunction level) {
        Random random = new Random(seed);
        return IntStream.range(0, runs)
                .mapToDouble(i -> level.applyAsDouble(i) * Math.exp(0.04 * random.nextGaussian()))
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 12, 40})
    void seldomFindsAStepInNoise(int runs) {
        assertThat(IntStream.range(0, 500)
                        .filter(seed -> !UnpairedTrends.steps(noisy(runs, seed, i -> 1), Unit.SECONDS)
                                .isEmpty())
                        .count())
                .isLessThanOrEqualTo(10);
    }

    @Test
    void findsASlowdownAndItsRepair() {
        long found = IntStream.range(0, 100)
                .mapToObj(seed -> UnpairedTrends.steps(noisy(30, seed, i -> i >= 10 && i < 20 ? 1.3 : 1), Unit.SECONDS))
                .filter(steps -> steps.stream().map(Trend.Step::at).toList().equals(List.of(10, 20)))
                .count();
        assertThat(found).isGreaterThanOrEqualTo(90);
    }

    @Test
    void aLoneOutlierOrATinyChangeIsNoStep() {
        assertThat(UnpairedTrends.steps(new double[] {1, 1, 1, 5, 1, 1, 1, 5}, Unit.SECONDS))
                .isEmpty();
        assertThat(UnpairedTrends.steps(new double[] {2e6, 2e6, 2e6, 2.9e6, 2.9e6, 2.9e6}, Unit.BYTES))
                .isEmpty();
    }

    @Test
    void lessThroughputIsWorse() {
        assertThat(UnpairedTrends.steps(new double[] {8, 8, 8, 4, 4}, new Unit("ops/s")))
                .containsExactly(new Trend.Step(3, 2, 8, 4, null));
    }

    @Test
    void aSlowdownThatWasRepairedIsNoLongerNews() {
        assertThat(ReportModel.of(SampleResults.gated(), SampleResults.history(0.3, 0.3, 0.3, 0.56, 0.56))
                        .worsenedTrends())
                .hasSize(1);
        ReportModel repaired = ReportModel.of(
                SampleResults.gated(), SampleResults.history(0.56, 0.56, 0.56, 0.9, 0.9, 0.9, 0.56, 0.56));
        assertThat(repaired.trends().get(0).steps()).hasSize(2);
        assertThat(repaired.worsenedTrends()).isEmpty();
    }

    @Test
    void followsTheCandidateOfAGateAndNotItsBaseline() {
        List<Trend> trends = Trend.of(SampleResults.history(0.25, 0.25, 0.25, 0.5625), SampleResults.gated());
        assertThat(trends).extracting(Trend::name).containsExactly("sort");
        assertThat(trends.get(0).points())
                .extracting(Trend.Point::label)
                .containsExactly("c0", "c1", "c2", "c3", "0123456");
        assertThat(trends.get(0).steps()).containsExactly(new Trend.Step(3, 2.25, 0.25, 0.5625, null));
    }
}
