package dev.assay.grader.contest.mutate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CaseOrderTest {
    private static final CaseTimes EQUAL = new CaseTimes(List.of(5_000_000L, 5_000_000L, 5_000_000L));

    private final CaseOrder order = new CaseOrder(3);

    @Test
    void quickCasesComeFirstWhileNothingIsKnown() {
        assertThat(order.of("a:1", new CaseTimes(List.of(90_000_000L, 1_000_000L, 20_000_000L))))
                .containsExactly(1, 2, 0);
    }

    @Test
    void aCaseThatCaughtAMutantMovesUpAndOneThatMissedMovesDown() {
        order.learn("a:1", List.of(0, 2));
        assertThat(order.of("a:9", EQUAL)).containsExactly(2, 1, 0);
    }

    @Test
    void aCatchOnTheSameLineCountsMoreThanSeveralElsewhere() {
        order.learn("a:1", List.of(1));
        order.learn("a:1", List.of(1));
        order.learn("a:2", List.of(2));
        assertThat(order.of("a:2", EQUAL)).containsExactly(2, 1, 0);
        assertThat(order.of("a:3", EQUAL)).containsExactly(1, 2, 0);
    }
}
