package dev.assay.grader.saved;

import dev.assay.grader.results.Measurement;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.stats.Level;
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
        Level level = new Level(new Estimate(value, spread.variance(), spread.freedom()));
        return new Measurement(
                name, null, null, params, program, metric, unit, value, level.low(), level.high(), known);
    }

    /** 0 if there is no sample. */
    static double mean(List<Double> samples) {
        return samples.stream().mapToDouble(Double::doubleValue).average().orElse(0);
    }
}
