package dev.assay.grader.timing.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.grader.stats.Estimate;
import dev.assay.grader.timing.Budget;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RoundBudgetTest {
    private static final long MS = 1_000_000;
    private static final Iterations ONE_SECOND = new Iterations(3, 200 * MS, 1, 5, 200 * MS, 1, false, false);

    /** Each of two benchmarks has 8 s for each of 5 pairs, or 4 s for each of 10. */
    private static final RoundBudget EIGHT_SECONDS = RoundBudget.of(new Budget(Duration.ofSeconds(80), null), 2);

    @Test
    void measuringIsCutJustEnoughForTenPairs() {
        assertThat(EIGHT_SECONDS.measuredShare(2050 * MS, ONE_SECOND)).isCloseTo(0.75, within(1e-9));
    }

    @Test
    void measuringIsNotCutIfThatIsNeedlessOrWouldNotBeEnough() {
        assertThat(EIGHT_SECONDS.measuredShare(1000 * MS, ONE_SECOND)).isEqualTo(1);
        assertThat(RoundBudget.NONE.measuredShare(2050 * MS, ONE_SECOND)).isEqualTo(1);
        assertThat(EIGHT_SECONDS.measuredShare(2800 * MS, ONE_SECOND)).isEqualTo(1);
    }

    @Test
    void measuringIsNotCutForAFixedNumberOfRuns() {
        assertThat(RoundBudget.of(new Budget(Duration.ofSeconds(40), 5), 1).measuredShare(2050 * MS, ONE_SECOND))
                .isEqualTo(1);
    }

    @Test
    void oneFewerThanTheWantedPairsIsEnoughToLeaveOutAnOddOne() {
        double[] ratios = new double[RoundBudget.WANTED_PAIRS - 1];
        Arrays.fill(ratios, 1);
        ratios[0] = 2;

        assertThat(Estimate.of(ratios).centre()).isEqualTo(1);
    }

    @Test
    void aGrowingHeapGetsWhatTheRoundCanSpare() {
        assertThat(EIGHT_SECONDS.spareNanos(3000 * MS, ONE_SECOND, false)).isEqualTo(1000 * MS);
        assertThat(EIGHT_SECONDS.spareNanos(3000 * MS, ONE_SECOND, true)).isEqualTo(2000 * MS);
        assertThat(RoundBudget.NONE.spareNanos(3000 * MS, ONE_SECOND, false)).isEqualTo(3000 * MS);
    }
}
