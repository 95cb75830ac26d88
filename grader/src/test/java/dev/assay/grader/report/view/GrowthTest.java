package dev.assay.grader.report.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.stats.PowerFit;
import dev.assay.grader.stats.PowerFit.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowthTest {
    /** Twenty sizes from 100 to 50 MB; the largest takes a second more than the start-up. */
    private static List<Point> runs(double exponent, double startUp, double noise, Random random) {
        return IntStream.range(0, 20)
                .mapToObj(i -> new Point(
                        100 * Math.pow(2, i),
                        (startUp + Math.pow(2, (i - 19) * exponent)) * Math.exp(noise * random.nextGaussian())))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1, 2})
    void theIntervalHoldsTheExponentDespiteStartUpTime(double exponent) {
        int held = 0;
        for (int seed = 0; seed < 100; seed++) {
            PowerFit fit = PowerFit.withStartUp(runs(exponent, 0.02, 0.1, new Random(seed)))
                    .orElseThrow();
            held += fit.low() <= exponent && exponent <= fit.high() ? 1 : 0;
            assertThat(fit.high() - fit.low()).as("seed " + seed).isLessThan(0.5 * exponent);
        }
        assertThat(held).isGreaterThanOrEqualTo(88);
    }

    @Test
    void givesNoExponentWhereStartUpHidesTheWorkOrSizesAreAlike() {
        for (int seed = 0; seed < 20; seed++) {
            assertThat(PowerFit.withStartUp(runs(1, 100, 0.1, new Random(seed))))
                    .as("seed " + seed)
                    .isEmpty();
        }
        List<Point> narrow =
                IntStream.range(10, 30).mapToObj(n -> new Point(n, n * n)).toList();
        assertThat(PowerFit.withStartUp(narrow)).isEmpty();
        assertThat(PowerFit.of(narrow)).isEmpty();
    }

    @Test
    void fitsAJmhParameterAndTurnsThroughputIntoTime() {
        List<Measurement> measured = new ArrayList<>();
        for (int n : List.of(10, 100, 1000)) {
            for (String kind : List.of("dense", "sparse")) {
                double rate = kind.equals("dense") ? 1e6 / n / n : 1e6 / n;
                Measurement one = SampleRows.measurement(
                        "Sort.run(kind=" + kind + ", n=" + n + ")", rate, "metric", "score", "unit", "ops/s");
                measured.add(RecordBuilder.from(one)
                        .set("params", Map.of("n", "" + n, "kind", kind))
                        .build());
            }
        }
        List<Growth> charts = Growth.of(ReportModel.of(
                SampleResults.run("bench").set("measurements", measured).build(), List.of()));
        assertThat(charts)
                .extracting(Growth::title, Growth::parameter, Growth::unit)
                .containsExactly(org.assertj.core.groups.Tuple.tuple("Sort.run", "n", "s/op"));
        List<Growth.Series> series = charts.get(0).series();
        assertThat(series).extracting(Growth.Series::name).containsExactly("kind=dense", "kind=sparse");
        assertThat(series.get(0).fit().exponent()).isCloseTo(2, within(1e-9));
        assertThat(series.get(1).fit().exponent()).isCloseTo(1, within(1e-9));
    }

    private static List<Growth> scan(double... seconds) {
        List<Measurement> measured = IntStream.range(0, seconds.length)
                .mapToObj(i -> SampleRows.measurement(
                        "run(n=" + (1 << 2 * i) + ")",
                        seconds[i],
                        "metric",
                        "score",
                        "params",
                        Map.of("n", "" + (1 << 2 * i))))
                .toList();
        return Growth.of(ReportModel.of(
                SampleResults.run("bench").set("measurements", measured).build(), List.of()));
    }

    @Test
    void drawsOnlyTimesThatChangeWithTheSize() {
        assertThat(scan(1.0, 1.3, 0.9, 1.2)).as("noise").isEmpty();
        assertThat(scan(1.0, 1.01, 1.02, 1.03)).as("a drift").isEmpty();
        assertThat(scan(1.0, 1.0, 1.0, 900)).as("a rise with no clear exponent").hasSize(1);
        assertThat(scan(8, 4, 2, 1)).as("a fall, as with more threads").hasSize(1);
    }

    @Test
    void leavesOutRunsThatWereNotAccepted() {
        Results results = SampleResults.course(1, 40, 0.3);
        Growth.Series series =
                Growth.of(ReportModel.of(results, List.of())).get(0).series().get(0);
        assertThat(series.points()).hasSize(results.solutions().get(0).passed()).hasSizeLessThan(40);
        assertThat(series.fit().exponent()).isCloseTo(2, within(0.2));
    }
}
