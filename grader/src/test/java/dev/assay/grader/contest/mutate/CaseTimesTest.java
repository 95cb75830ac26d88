package dev.assay.grader.contest.mutate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class CaseTimesTest {
    private static final CaseTimes TIMES = new CaseTimes(List.of(510_000_000L, 10_000_000L, 110_000_000L));

    private static Launch under(long millis) {
        return Launch.of(List.of("solve"), List.of(), Limits.of(Duration.ofMillis(millis), 1 << 28, 1 << 20));
    }

    @Test
    void aMutantGetsAFewTimesTheOriginalsTimeAndKeepsTheOtherLimits() {
        assertThat(TIMES.forCase(1, under(5000)).limits()).isEqualTo(under(60).limits());
        assertThat(TIMES.forCase(0, under(5000)).limits()).isEqualTo(under(2060).limits());
    }

    @Test
    void aMutantNeverGetsMoreThanTheSuitesLimit() {
        assertThat(TIMES.forCase(0, under(1000)).limits()).isEqualTo(under(1000).limits());
    }

    @Test
    void aNewInputGetsTheLimitOfTheMedianCase() {
        assertThat(TIMES.forNewInputs(under(5000)).limits())
                .isEqualTo(under(460).limits());
    }
}
