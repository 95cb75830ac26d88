package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.MeasurementBuilder;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.stats.LocationEstimate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes the measurements of benchmarks that belong to no suite. */
public final class Measurements {
    private Measurements() {}

    /** The interval comes from the samples. With none, the value is the one sample. */
    public static Measurement of(
            String name,
            Map<String, String> params,
            String program,
            String metric,
            String unit,
            double value,
            List<Double> samples) {
        List<Double> known = samples.isEmpty() ? List.of(value) : samples;
        Estimate spread =
                Estimate.of(known.stream().mapToDouble(Double::doubleValue).toArray());
        LocationEstimate level = new LocationEstimate(new Estimate(value, spread.variance(), spread.freedom()));
        return MeasurementBuilder.builder()
                .name(name)
                .params(params)
                .program(program)
                .metric(metric)
                .unit(unit)
                .value(value)
                .low(level.low())
                .high(level.high())
                .samples(known)
                .build();
    }

    /** 0 if there is no sample. */
    public static double mean(List<Double> samples) {
        return samples.stream().mapToDouble(Double::doubleValue).average().orElse(0);
    }

    /** Two runs of one benchmark, with the samples of both, in the unit of the first. */
    static Measurement pooled(Measurement first, Measurement second) {
        Unit unit = new Unit(first.unit());
        List<Double> samples = new ArrayList<>(first.samples());
        second.samples().forEach(sample -> samples.add(new Unit(second.unit()).convert(sample, unit)));
        return of(first.name(), first.params(), first.program(), first.metric(), first.unit(), mean(samples), samples)
                .withNoiseFloor(first.noiseFloor());
    }
}
