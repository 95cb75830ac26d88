package dev.assay.grader.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ExitVerdictsTest {
    private static final long SECOND = 1_000_000_000L;
    private static final Limits LIMITS = Limits.of(Duration.ofSeconds(1), 0, 0);

    private static Optional<Limits> secondChance(StopReason stop, double cpu, long queuedNanos) {
        Outcome none = Outcome.without(stop, "");
        var usage = new Outcome.Usage((long) (cpu * SECOND), 3 * SECOND, 0, 0, queuedNanos, 0);
        Outcome outcome = new Outcome(stop, 0, 0, usage, none.output(), none.stderr(), "", 0);
        return ExitVerdicts.secondChance(
                ExitVerdicts.judge(outcome, LIMITS, null).orElseThrow(), LIMITS);
    }

    @Test
    void anEndlessLoopAndASleeperGetNoSecondRun() {
        assertThat(secondChance(StopReason.CPU_LIMIT, 1.09, Outcome.Usage.UNKNOWN))
                .isEmpty();
        assertThat(secondChance(StopReason.WALL_LIMIT, 0.01, SECOND / 100)).isEmpty();
    }

    @Test
    void aStarvedRunGetsTheWallTimeThatItWasKeptFrom() {
        assertThat(secondChance(StopReason.WALL_LIMIT, 0.7, 9 * SECOND / 4))
                .contains(new Limits(SECOND, 12 * SECOND, 0, 0));
        assertThat(secondChance(StopReason.WALL_LIMIT, 0.7, Outcome.Usage.UNKNOWN))
                .contains(LIMITS);
    }
}
