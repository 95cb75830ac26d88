package dev.assay.grader.timing.programs;

import dev.assay.grader.model.Metric;
import dev.assay.grader.process.Outcome;
import java.util.List;

/** The metrics that are measured of a whole program, and where each is found in the outcome of a run. */
final class ProgramMetrics {
    static final List<Metric> ALL = List.of(Metric.CPU, Metric.WALL, Metric.MEMORY);

    /** The plain-Java runner gets CPU time only in coarse ticks, and cannot see memory. */
    static final List<Metric> WITHOUT_SUPERVISOR = List.of(Metric.WALL);

    private ProgramMetrics() {}

    /** In the metric's unit. Negative if it was not measured. */
    static double value(Metric metric, Outcome.Usage usage) {
        return switch (metric) {
            case CPU -> seconds(usage.cpuNanos());
            case WALL -> seconds(usage.wallNanos());
            case MEMORY -> (double) usage.peakBytes();
            default -> throw new IllegalArgumentException(metric + " is not measured of a whole program");
        };
    }

    /** A time is at least one step of the clock, so that it has a logarithm. */
    private static double seconds(long nanos) {
        return nanos < 0 ? -1 : (double) Math.max(nanos, 1000) / 1e9;
    }
}
