package dev.assay.grader.timing.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Finding;
import dev.assay.grader.timing.Screening;
import dev.assay.grader.timing.changes.Impact;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CoverageTest {
    private static final Impact DOUBT = new Impact(Impact.Tier.SCREEN, Set.of());

    private final Coverage<String> coverage = new Coverage<>(List.of(
            entry("a1", DOUBT),
            entry("a2", DOUBT),
            entry("b1", runs("L.x()")),
            entry("b2", runs("L.x()")),
            entry("b3", runs("L.x()", "L.large()")),
            entry("c1", runs("L.x()")),
            entry("c2", runs("L.x()"))));

    private static Coverage.Entry<String> entry(String name, Impact impact) {
        return new Coverage.Entry<>(name, name.substring(0, 1), impact);
    }

    private static Impact runs(String... methods) {
        return new Impact(Impact.Tier.MEASURE, Set.of(methods));
    }

    @Test
    void touchedMethodsComeBeforeOtherMethodsAndThoseBeforeSecondValues() {
        assertThat(coverage.inOrder()).containsExactly("b1", "b3", "c1", "a1", "c2", "a2", "b2");
        assertThat(coverage.reach()).isEqualTo(new Screening.Reach(3, 4));
    }

    @Test
    void onlyATouchedMethodWithoutAMeasurementFails() {
        Finding partly = coverage.gaps(Set.of("a1", "b1", "b3", "c1")::contains).orElseThrow();
        Finding missed = coverage.gaps(Set.of("a1", "b1", "c1")::contains).orElseThrow();

        assertThat(coverage.gaps(name -> true)).isEmpty();
        assertThat(partly.code()).isEqualTo("partly-measured");
        assertThat(partly.severity()).isEqualTo(Finding.Severity.WARNING);
        assertThat(partly.message()).contains("4 of 7 benchmarks", "3 of their 3 methods");
        assertThat(missed.severity()).isEqualTo(Finding.Severity.ERROR);
        assertThat(missed.message()).contains("L.large()");
    }

    @Test
    void aMethodThatMayReachTheChangeOnARarePathNeedsAMeasurementToo() {
        Coverage<String> onlyDoubts = new Coverage<>(List.of(entry("a1", DOUBT)));

        assertThat(onlyDoubts.gaps(name -> false).orElseThrow().code()).isEqualTo("not-measured");
        assertThat(coverage.gaps(Set.of("b1", "b3", "c1")::contains)
                        .orElseThrow()
                        .code())
                .isEqualTo("not-measured");
    }

    @Test
    void everyMethodIsTouchedIfTheBuildsWereNotCompared() {
        Coverage<String> all = new Coverage<>(
                List.of(entry("a1", Impact.UNKNOWN), entry("a2", Impact.UNKNOWN), entry("b1", Impact.UNKNOWN)));

        assertThat(all.inOrder()).containsExactly("a1", "b1", "a2");
        assertThat(all.gaps(name -> name.startsWith("a")).orElseThrow().code()).isEqualTo("not-measured");
    }
}
