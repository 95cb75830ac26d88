package dev.assay.grader.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricTest {
    @ParameterizedTest
    @CsvSource({"2, ms/op, 2000, us/op", "4, ops/ms, 250, us/op", "0.5, s/op, 120, ops/min", "7, B, 7, B"})
    void aValueConvertsBothWays(double value, Unit unit, double other, Unit otherUnit) {
        assertThat(unit.convert(value, otherUnit)).isCloseTo(other, within(1e-9));
        assertThat(otherUnit.convert(other, unit)).isCloseTo(value, within(1e-9));
    }

    @Test
    void aMetricOrUnitFromALaterReleaseGetsDefaults() {
        assertThat(Metric.labelOf("joules")).isEqualTo("joules");
        assertThat(Metric.maxDriftOf("joules")).isEqualTo(Double.MAX_VALUE);
        assertThat(Metric.noiseFloorIn(new Unit("J"))).isZero();
        assertThat(new Unit("J").toCost(3)).isEqualTo(3);
    }

    @Test
    void metricsWithOneUnitHaveOneNoiseFloor() {
        assertThat(Metric.values())
                .allSatisfy(
                        metric -> assertThat(Metric.noiseFloorIn(metric.unit())).isEqualTo(metric.noiseFloor()));
    }
}
