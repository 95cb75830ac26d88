package dev.assay.grader.measure.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.measure.Duet;
import org.junit.jupiter.api.Test;

class DuetEligibilityTest {
    private static final DuetEligibility.Probe BUSY = new DuetEligibility.Probe(0.0500, 0.0502);

    private static String objection(DuetEligibility.Probe old, DuetEligibility.Probe now) {
        return DuetEligibility.objection("old", old, "new", now, 0.05);
    }

    @Test
    void aDuetFitsBusySingleThreadsOfAnyLength() {
        assertThat(objection(BUSY, new DuetEligibility.Probe(0.2, 0.2004))).isNull();
        assertThat(objection(new DuetEligibility.Probe(0.0005, 0.0008), new DuetEligibility.Probe(0.0005, 0.0009)))
                .isNull();
    }

    @Test
    void aSleepTooShortToMakeAProgramIdleStillCounts() {
        assertThat(objection(BUSY, new DuetEligibility.Probe(0.050, 0.053))).startsWith("new waits more");
    }

    @Test
    void threadsAndWaitingCountEvenIfBothSidesHaveThem() {
        DuetEligibility.Probe threads = new DuetEligibility.Probe(0.05, 0.03);
        DuetEligibility.Probe asleep = new DuetEligibility.Probe(0.01, 0.05);

        assertThat(objection(threads, threads)).isEqualTo("old uses more than one core");
        assertThat(objection(asleep, asleep)).isEqualTo("old spends time waiting");
    }

    @Test
    void aRunThatOtherWorkHeldUpIsPassedOver() {
        assertThat(DuetEligibility.Probe.NONE.and(0.05, 0.09).and(0.05, 0.0502).and(0.05, 0.07))
                .isEqualTo(BUSY);
    }

    @Test
    void readsTheKernelsListOfCores() {
        assertThat(Duet.cores("2-4,8,10-11")).containsExactly(2, 3, 4, 8, 10, 11);
    }
}
