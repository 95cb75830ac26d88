package dev.assay.grader.measure.programs;

import dev.assay.grader.process.Outcome;
import dev.assay.grader.support.Units;

/** What is measured of a program's run. */
public enum Metric {
    CPU("cpu", "s", 1e-4),
    WALL("wall", "s", 1e-4),
    MEMORY("memory", "B", (double) Units.MIB);

    final String label;
    final String unit;

    /** Two copies of one program can differ by nearly this much a run, through where they lie in memory. */
    final double floor;

    Metric(String label, String unit, double floor) {
        this.label = label;
        this.unit = unit;
        this.floor = floor;
    }

    /** Whether a suite's figure is the sum of its cases', and not the largest. */
    boolean adds() {
        return this != MEMORY;
    }

    double combine(double a, double b) {
        return adds() ? a + b : Math.max(a, b);
    }

    /** Negative if it was not measured. A time is at least the clock's step, so that it has a logarithm. */
    double of(Outcome.Usage usage) {
        if (this == MEMORY) {
            return (double) usage.peakBytes();
        }
        long nanos = this == CPU ? usage.cpuNanos() : usage.wallNanos();
        return nanos < 0 ? -1 : (double) Math.max(nanos, 1000) / 1e9;
    }
}
