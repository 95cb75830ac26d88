package dev.assay.grader.report.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.Unit;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrendTest {
    private static List<Trend.Shift> shifts(double[] values, Unit unit) {
        return TrendLevels.ofUnpaired(values, unit).shifts();
    }

    /** The trend of runs with these times. A run whose time is 0 measured only another benchmark. */
    private static Trend trend(double... seconds) {
        List<Results> runs = SampleResults.history(seconds).stream()
                .map(run -> run.withMeasurements(run.measurements().stream()
                        .map(one -> one.value() > 0
                                ? one
                                : RecordBuilder.from(one).set("name", "other").build())
                        .toList()))
                .toList();
        return Trends.of(runs.subList(0, runs.size() - 1), runs.get(runs.size() - 1)).stream()
                .filter(one -> one.name().equals("sort"))
                .findFirst()
                .orElseThrow();
    }

    private static double[] noisy(int runs, int seed, java.util.function.IntToDoubleFunction level) {
        Random random = new Random(seed);
        return IntStream.range(0, runs)
                .mapToDouble(i -> level.applyAsDouble(i) * Math.exp(0.04 * random.nextGaussian()))
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 5, 12, 40, 200})
    void seldomFindsAStepInNoise(int runs) {
        assertThat(IntStream.range(0, 500)
                        .filter(seed ->
                                !shifts(noisy(runs, seed, i -> 1), Unit.SECONDS).isEmpty())
                        .count())
                .isLessThanOrEqualTo(10);
    }

    @Test
    void findsASlowdownAndItsRepair() {
        long found = IntStream.range(0, 100)
                .mapToObj(seed -> shifts(noisy(30, seed, i -> i >= 10 && i < 20 ? 1.3 : 1), Unit.SECONDS))
                .filter(steps -> steps.stream().map(Trend.Shift::at).toList().equals(List.of(10, 20)))
                .count();
        assertThat(found).isGreaterThanOrEqualTo(90);
    }

    @Test
    void findsADriftThatIsSmallerThanTheNoiseOfOneRun() {
        long found = IntStream.range(0, 100)
                .mapToObj(seed -> shifts(noisy(40, seed, i -> Math.pow(1.01, i)), Unit.SECONDS))
                .filter(shifts -> shifts.size() == 1 && shifts.get(0).isDrift())
                .count();
        assertThat(found).isGreaterThanOrEqualTo(90);
    }

    @Test
    void aLossIsAllThatIsLeftOfTheSlowdowns() {
        assertThat(trend(1, 1, 1, 2, 2, 2, 1.7, 1.7, 1.7).lossInWords())
                .isEqualTo("1 s → 1.7 s since c0, its start: 2.0× slower at c3; 1.18× faster at c6");
        assertThat(size(trend(1, 2, 1.7).lost())).isEqualTo("1.70× slower");
        assertThat(trend(1, 1, 1, 2, 4, 8).lossInWords())
                .isEqualTo(
                        "1 s → 8 s since c0, its start: 2.0× slower at c3; 2.0× slower at c4; 2.0× slower at c5 (no later run confirms it)");
        assertThat(trend(4, 4, 1, 1, 2, 2).lossInWords())
                .isEqualTo("1 s → 2 s since c3, 2.0× faster since its start: 2.0× slower at c4");
    }

    @Test
    void aChangeThatRestsOnOneRunIsCalledUnconfirmed() {
        assertThat(trend(1, 1, 1, 1, 2).standingInWords()).isEqualTo("2.0× slower since its start, unconfirmed");
        assertThat(trend(2, 1, 1, 1, 1).standing()).isEqualTo("2.0× faster, unconfirmed");
        for (double factor = 1.2; factor < 2; factor += 0.05) {
            assertThat(trend(1, factor, factor * factor).standing()).endsWith(", unconfirmed");
        }
        assertThat(trend(1, 1, 1, 2, 2).standingInWords()).isEqualTo("2.0× slower since its start");
    }

    @Test
    void aMissingRunOrAValueOfZeroHidesNothing() {
        assertThat(trend(1, 1, 0, 2, 2, 0).hasWorsened()).isTrue();
        assertThat(trend(1, 0, 0, 2, 0, 0).hasWorsened()).isTrue();
        assertThat(trend(1, 1, 2, 2, 0, 0).now()).isEqualTo("removed at c4");
        assertThat(shifts(new double[] {0, 0.0002, 0, 24, 24}, new Unit("B/op")))
                .extracting(TrendTest::size)
                .containsExactly("from 0");
    }

    @Test
    void aLoneOutlierOrATinyChangeIsNoStep() {
        assertThat(shifts(new double[] {1, 1, 1, 5, 1, 1, 1}, Unit.SECONDS)).isEmpty();
        assertThat(shifts(new double[] {2e6, 2e6, 2e6, 2.9e6, 2.9e6, 2.9e6}, Unit.BYTES))
                .isEmpty();
    }

    @Test
    void lessThroughputIsWorse() {
        assertThat(shifts(new double[] {8, 8, 8, 4, 4}, new Unit("ops/s")))
                .extracting(Trend.Shift::at, TrendTest::size)
                .containsExactly(tuple(3, "2.0× slower"));
    }

    @Test
    void aSlowdownThatWasRepairedIsNoLongerNews() {
        assertThat(ReportModel.of(SampleResults.gated(), SampleResults.history(0.3, 0.3, 0.3, 0.56, 0.56))
                        .worsenedTrends())
                .hasSize(1);
        ReportModel repaired = ReportModel.of(
                SampleResults.gated(), SampleResults.history(0.56, 0.56, 0.56, 0.9, 0.9, 0.9, 0.56, 0.56));
        assertThat(repaired.trends().get(0).shifts()).hasSize(2);
        assertThat(repaired.worsenedTrends()).isEmpty();
    }

    @Test
    void followsTheCandidateOfAGateAndNotItsBaseline() {
        List<Trend> trends = Trends.of(SampleResults.history(0.25, 0.25, 0.25, 0.5625), SampleResults.gated());
        assertThat(trends).extracting(Trend::name).containsExactly("sort");
        assertThat(trends.get(0).points())
                .extracting(Trend.Point::label)
                .containsExactly("c0", "c1", "c2", "c3", "0123456");
        assertThat(trends.get(0).shifts())
                .extracting(Trend.Shift::at, TrendTest::size)
                .containsExactly(tuple(3, "2.3× slower"));
    }

    private static String size(Trend.Shift shift) {
        return trend(1, 1).change(shift);
    }
}
