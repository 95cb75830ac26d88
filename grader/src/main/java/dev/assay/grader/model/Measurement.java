package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.grader.support.Buildable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one benchmark for one program, from runs that had a core to themselves.
 *
 * @param name as in {@link Comparison}, so that it matches across files
 * @param caseName null for a suite's total, and without a suite
 * @param metric see {@link Metric}
 * @param unit see {@link Unit}
 * @param low the lower end of the value's interval; null after a single run, but see {@link #ownError}
 * @param samples one for each run or JMH fork
 * @param noiseFloor a smaller difference, in {@code unit}, may come from the measuring tool; null if the metric's own floor holds
 * @param unsteady whether the benchmark's speed did not settle, so that the value decides no comparison
 * @param origin what another harness said it measured, besides the name, such as the {@code program} or the {@code threads}
 * @param hotspots of time, and for a JVM of allocation; empty unless a program that is compared with none was profiled
 */
@Buildable
public record Measurement(
        String name,
        @Nullable String suite,
        @JsonProperty("case") @Nullable String caseName,
        Map<String, String> params,
        String program,
        String metric,
        String unit,
        double value,
        @Nullable Double low,
        @Nullable Double high,
        List<Double> samples,
        @Nullable Double noiseFloor,
        boolean unsteady,
        Map<String, String> origin,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Hotspots> hotspots)
        implements MeasurementBuilder.With {

    /** Whether its interval is the error that the harness gave, which does not cover the spread between processes. */
    public boolean ownError() {
        return samples.size() == 1 && low != null;
    }

    public boolean isCompared() {
        return !metric.startsWith(Metric.OF_PROFILER);
    }

    public Measurement identifiedBy(String otherName, Map<String, String> otherOrigin) {
        return withName(otherName).withOrigin(otherOrigin);
    }

    /** The smallest difference from {@code other}, in this unit, that neither side's measuring tool can have made. */
    public double noiseFloorWith(Measurement other) {
        return Math.max(
                Metric.noiseFloorIn(new Unit(unit)),
                Math.max(noiseFloor == null ? 0 : noiseFloor, other.floorIn(new Unit(unit))));
    }

    /** A rate has no floor, since it is compared by its reciprocal. */
    private double floorIn(Unit target) {
        return noiseFloor == null || target.moreIsBetter() ? 0 : new Unit(unit).convert(noiseFloor, target);
    }

    /** The value in a form where more is always worse: see {@link Unit}. */
    public double cost() {
        return new Unit(unit).toCost(value);
    }

    /** The value in another unit of the same metric. */
    public double valueIn(Unit target) {
        return new Unit(unit).convert(value, target);
    }

    /** What a run adds to a history: all its compared measurements except those of a gate's base, which is another commit. */
    public static List<Measurement> forHistory(Results run) {
        Set<String> bases = new HashSet<>();
        if (run.kind() == RunKind.GATE || run.kind() == RunKind.BISECT) {
            for (Comparison comparison : run.comparisons()) {
                if (!comparison.baseline().equals(comparison.candidate())) {
                    bases.add(comparison.baseline());
                }
            }
        }
        return run.measurements().stream()
                .filter(measurement -> measurement.isCompared() && !bases.contains(measurement.program()))
                .map(measurement -> measurement.withHotspots(List.of()))
                .toList();
    }
}
