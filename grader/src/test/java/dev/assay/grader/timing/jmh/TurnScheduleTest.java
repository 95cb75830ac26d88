package dev.assay.grader.timing.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.timing.jmh.ThreadClock.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class TurnScheduleTest {
    private static final long MS = 1_000_000;
    private static final TurnPlan SIX_TURNS = new TurnPlan(5 * MS, 3, 60 * MS, true, false, null, null);

    private final StringBuilder order = new StringBuilder();

    /** Each turn lasts 10 ms, and has its number within its fork as its count of operations. Only fork B grows. */
    private TurnSchedule run(TurnPlan plan, long spareMillis, IntPredicate grows) {
        TurnSchedule schedule = new TurnSchedule(plan, 2, spareMillis * MS);
        int[] taken = new int[2];
        for (List<Integer> next = schedule.next(); !next.isEmpty(); next = schedule.next()) {
            List<Turn> turns = new ArrayList<>();
            for (int place : next) {
                int number = ++taken[place];
                long pages = place == 1 && grows.test(number) ? 2000 : 0;
                turns.add(new Turn(10 * MS, number, number, 0, 0, pages, List.of(), new Times(0, 0, 0, 0, 0, 0)));
                order.append("AB".charAt(place));
            }
            order.append(' ');
            schedule.record(turns);
        }
        return schedule;
    }

    private static List<Long> counted(TurnSchedule schedule, int place) {
        return schedule.turnsOf(place).stream().map(Turn::allOps).toList();
    }

    @Test
    void forksAlternateUntilThePlannedTimeIsMeasured() {
        TurnSchedule schedule = run(SIX_TURNS, 1000, turn -> false);

        assertThat(order).hasToString("AB AB AB BA BA BA ");
        assertThat(counted(schedule, 1)).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
    }

    @Test
    void aShortenedPlanEndsEarlyButKeepsItsLeastNumberOfTurns() {
        TurnPlan threeTurns = new TurnPlan(5 * MS, 3, 25 * MS, true, false, null, null);

        TurnSchedule shortened = run(SIX_TURNS.lasting(0.6), 0, turn -> false);

        assertThat(counted(shortened, 0)).hasSize(4);
        assertThat(shortened.fulfils(SIX_TURNS)).isFalse();
        assertThat(run(threeTurns.lasting(0.5), 0, turn -> false).fulfils(threeTurns))
                .isTrue();
    }

    @Test
    void aGrowingForkRunsOnAloneAndItsLostTurnsAreRepeated() {
        TurnSchedule schedule = run(SIX_TURNS, 1000, turn -> turn >= 2 && turn <= 5);

        assertThat(order).hasToString("AB AB AB B B B BA BA BA AB AB ");
        assertThat(counted(schedule, 0)).containsExactly(1L, 4L, 5L, 6L, 7L, 8L);
        assertThat(counted(schedule, 1)).containsExactly(1L, 7L, 8L, 9L, 10L, 11L);
        assertThat(schedule.wasDisturbed()).isFalse();
    }

    @Test
    void growthInSingleTurnsCountsSinceItMayBeACollection() {
        assertThat(counted(run(SIX_TURNS, 1000, turn -> turn % 2 == 0), 1)).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
    }

    @Test
    void withoutSpareTimeGrowingTurnsAreOnlyLeftOut() {
        assertThat(counted(run(SIX_TURNS, 0, turn -> turn <= 3), 1)).containsExactly(4L, 5L, 6L);
    }

    @Test
    void memoryThatNeverStopsGrowingCountsOnceTheSpareTimeIsSpent() {
        TurnSchedule schedule = run(SIX_TURNS, 70, turn -> true);

        assertThat(counted(schedule, 1)).containsExactly(1L, 2L, 6L, 7L, 8L, 9L, 10L, 11L);
        assertThat(schedule.wasDisturbed()).isTrue();
    }

    @Test
    void wholeIterationsAllCountAndGoInTheOrderAbba() {
        TurnPlan whole = new TurnPlan(10 * MS, 3, 0, false, false, null, null);

        assertThat(counted(run(whole, 1000, turn -> turn < 3), 1)).containsExactly(1L, 2L, 3L);
        assertThat(order).hasToString("AB BA AB ");
    }
}
