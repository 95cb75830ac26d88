package dev.assay.grader.timing;

import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One side of a {@link PairedBenchmark}: the runs of a program, of a harness, or of a JMH benchmark. */
public interface Sampler {
    /** The figures that it is known to measure, in the order of their rows. */
    Map<FigureId, Unit> units();

    Presence presence(FigureId key);

    /** The value for a row that has no ratio; null to show none. */
    default @Nullable Double value(FigureId key) {
        return null;
    }

    /** The units of these metrics of a whole run. */
    static Map<FigureId, Unit> unitsOf(List<Metric> metrics) {
        Map<FigureId, Unit> units = new LinkedHashMap<>();
        metrics.forEach(metric -> units.put(FigureId.of(metric), metric.unit()));
        return units;
    }

    /** A side that does not run. */
    record Idle(Presence why, Map<FigureId, Unit> units) implements Sampler {
        public static final Sampler ABSENT = new Idle(Presence.ABSENT, Map.of());

        @Override
        public Presence presence(FigureId key) {
            return why;
        }
    }
}
