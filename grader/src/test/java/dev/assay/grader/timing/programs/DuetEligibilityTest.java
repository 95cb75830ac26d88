package dev.assay.grader.timing.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.timing.Duet;
import org.junit.jupiter.api.Test;

class DuetEligibilityTest {
    private static final DuetEligibility.Probe BUSY = run(0.0500, 0.0502);

    private static DuetEligibility.Probe run(double cpu, double wall) {
        return DuetEligibility.Probe.NONE.and(cpu, wall, 0);
    }

    private static String objection(DuetEligibility.Probe old, DuetEligibility.Probe now) {
        return DuetEligibility.objection("old", old, "new", now, 0.05);
    }

    @Test
    void aCrowdedMachineHidesALostThread() {
        DuetEligibility.Probe crowded = DuetEligibility.Probe.NONE.and(0.05, 0.05, 0.05);

        assertThat(DuetEligibility.hidesLostThread(crowded, BUSY)).isTrue();
        assertThat(DuetEligibility.hidesLostThread(crowded, crowded)).isFalse();
        assertThat(DuetEligibility.hidesLostThread(run(0.05, 0.03), BUSY)).isFalse();
    }

    @Test
    void aDuetFitsBusySingleThreadsOfAnyLength() {
        assertThat(objection(BUSY, run(0.2, 0.2004))).isNull();
        assertThat(objection(run(0.0005, 0.0008), run(0.0005, 0.0009))).isNull();
    }

    @Test
    void aSleepTooShortToMakeAProgramIdleStillCounts() {
        assertThat(objection(BUSY, run(0.050, 0.053))).startsWith("new waits more");
    }

    @Test
    void threadsAndWaitingCountEvenIfBothSidesHaveThem() {
        DuetEligibility.Probe threads = run(0.05, 0.03);
        DuetEligibility.Probe asleep = run(0.01, 0.05);

        assertThat(objection(threads, threads)).isEqualTo("old uses more than one core");
        assertThat(objection(asleep, asleep)).isEqualTo("old spends time waiting");
    }

    @Test
    void aRunThatOtherWorkHeldUpIsPassedOver() {
        assertThat(objection(BUSY, run(0.05, 0.09).and(0.05, 0.0502, 0).and(0.05, 0.07, 0)))
                .isNull();
    }

    @Test
    void timeInTheQueueForACoreIsNotWaiting() {
        DuetEligibility.Probe none = DuetEligibility.Probe.NONE;
        DuetEligibility.Probe queued = none.and(0.05, 0.55, 0.5).and(0.05, 0.45, 0.4);
        DuetEligibility.Probe partlySeen = none.and(0.05, 0.55, 0.48).and(0.05, 0.55, 0.45);
        DuetEligibility.Probe asleep = none.and(0.05, 0.555, 0.5).and(0.05, 0.455, 0.4);

        assertThat(objection(BUSY, queued)).isNull();
        assertThat(objection(queued, partlySeen)).isNull();
        assertThat(objection(queued, asleep)).startsWith("new waits more");
        assertThat(objection(queued, none.and(0.05, 0.28, 0.5))).isEqualTo("new uses more than one core");
    }

    @Test
    void readsTheKernelsListOfCores() {
        assertThat(Duet.cores("2-4,8,10-11")).containsExactly(2, 3, 4, 8, 10, 11);
    }
}
