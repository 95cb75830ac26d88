package dev.assay.grader.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FitTest {
    private static final Fit.Probe BUSY = new Fit.Probe(0.0500, 0.0502);

    private static String objection(Fit.Probe old, Fit.Probe now) {
        return Fit.objection("old", old, "new", now, 0.05);
    }

    @Test
    void aDuetFitsBusySingleThreadsOfAnyLength() {
        assertThat(objection(BUSY, new Fit.Probe(0.2, 0.2004))).isNull();
        assertThat(objection(new Fit.Probe(0.0005, 0.0008), new Fit.Probe(0.0005, 0.0009)))
                .isNull();
    }

    @Test
    void aSleepTooShortToMakeAProgramIdleStillCounts() {
        assertThat(objection(BUSY, new Fit.Probe(0.050, 0.053))).startsWith("new waits more");
    }

    @Test
    void threadsAndWaitingCountEvenIfBothSidesHaveThem() {
        Fit.Probe threads = new Fit.Probe(0.05, 0.03);
        Fit.Probe asleep = new Fit.Probe(0.01, 0.05);

        assertThat(objection(threads, threads)).isEqualTo("old uses more than one core");
        assertThat(objection(asleep, asleep)).isEqualTo("old spends time waiting");
    }

    @Test
    void aRunThatOtherWorkHeldUpIsPassedOver() {
        assertThat(Fit.Probe.NONE.and(0.05, 0.09).and(0.05, 0.0502).and(0.05, 0.07))
                .isEqualTo(BUSY);
    }

    @Test
    void readsTheKernelsListOfCores() {
        assertThat(Duet.cores("2-4,8,10-11")).containsExactly(2, 3, 4, 8, 10, 11);
    }
}
