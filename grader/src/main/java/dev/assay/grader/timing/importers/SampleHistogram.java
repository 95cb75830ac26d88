package dev.assay.grader.timing.importers;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The times of single calls that JMH took in its {@code sample} mode. */
public final class SampleHistogram {
    /** JMH's label of the 99th percentile. */
    public static final String TAIL_LABEL = "p0.99";

    private final SortedMap<Double, Double> counts = new TreeMap<>();
    private double count;

    public void add(double value, double times) {
        counts.merge(value, times, Double::sum);
        count += times;
    }

    public void addAll(SampleHistogram other) {
        other.counts.forEach(this::add);
    }

    /** NaN if it is empty. */
    public double mean() {
        return counts.entrySet().stream()
                        .mapToDouble(bin -> bin.getKey() * bin.getValue())
                        .sum()
                / count;
    }

    /** The 99th percentile: the least time that 99% of the calls did not exceed. NaN if it is empty. */
    public double tail() {
        double seen = 0;
        for (Map.Entry<Double, Double> bin : counts.entrySet()) {
            seen += bin.getValue();
            if (100 * seen >= 99 * count) {
                return bin.getKey();
            }
        }
        return Double.NaN;
    }
}
