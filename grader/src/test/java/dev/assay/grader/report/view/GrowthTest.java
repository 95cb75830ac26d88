package dev.assay.grader.report.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.stats.PowerFit;
import dev.assay.grader.stats.PowerFit.Point;
import java.util.List;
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
    void leavesOutRunsThatWereNotAccepted() {
        Results results = SampleResults.course(1, 40, 0.3);
        Growth.Series series =
                Growth.of(ReportModel.of(results, List.of())).get(0).series().get(0);
        assertThat(series.points()).hasSize(results.solutions().get(0).passed()).hasSizeLessThan(40);
        assertThat(series.fit().exponent()).isCloseTo(2, within(0.2));
    }
}
