package dev.assay.grader.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.StatUtils;

/**
 * Finds the lasting changes of level in a series of runs that were not paired.
 *
 * <p>It works on logarithms. A running median of three removes lone outliers. The series is then cut into the level
 * segments with the least squared error plus a penalty for each cut, by dynamic programming in O(n²). The penalty comes
 * from the run-to-run noise, which is estimated from the median difference of neighbours so that steps do not inflate it.
 */
public final class ChangePoints {
    private static final int MIN_SEGMENT = 2;
    private static final double MIN_CHANGE = Math.log(1.05);

    /** The least noise that is assumed. A few runs can agree by chance, but runs at different times always differ. */
    private static final double MIN_NOISE = 0.01;

    /** The chance of a step in a series that has none. */
    private static final double FALSE_ALARMS = 0.01;

    /** Turns the median absolute difference of two normal values into their standard deviation. */
    private static final double MEDIAN_TO_SIGMA = 1.0483;

    private ChangePoints() {}

    /**
     * A change from one level to another.
     *
     * @param at the index of the first value at the new level
     */
    public record Step(int at, double before, double after) {}

    /** The steps of at least 5% and at least {@code floor}, in order. A series with a value that is not positive has none. */
    public static List<Step> find(double[] values, double floor) {
        int n = values.length;
        if (n < 2 * MIN_SEGMENT || Arrays.stream(values).anyMatch(value -> !(value > 0 && Double.isFinite(value)))) {
            return List.of();
        }
        double[] logs = Arrays.stream(values).map(Math::log).toArray();
        double[] weights = new double[n];
        Arrays.fill(weights, 1);
        List<Integer> cuts = cuts(smooth(logs), weights, penalty(logs), MIN_SEGMENT);
        List<Step> steps = new ArrayList<>();
        for (int i = 1; i + 1 < cuts.size(); i++) {
            double before = median(values, cuts.get(i - 1), cuts.get(i));
            double after = median(values, cuts.get(i), cuts.get(i + 1));
            if (Math.abs(Math.log(after / before)) >= MIN_CHANGE && Math.abs(after - before) >= floor) {
                steps.add(new Step(cuts.get(i), before, after));
            }
        }
        return steps;
    }

    /** The standard deviation of a value, from the median difference of neighbours. */
    static double noise(double[] logs) {
        double[] jumps = new double[logs.length - 1];
        Arrays.setAll(jumps, i -> Math.abs(logs[i + 1] - logs[i]));
        return MEDIAN_TO_SIGMA * median(jumps, 0, jumps.length);
    }

    private static double penalty(double[] logs) {
        double sigma = Math.max(MIN_NOISE, noise(logs));
        // A median is worth about half as many observations as a mean, and a cut may fall at any of n places.
        double t = new TDistribution(Math.max(3, logs.length / 2.0))
                .inverseCumulativeProbability(1 - FALSE_ALARMS / 2 / logs.length);
        return t * t * sigma * sigma;
    }

    private static double[] smooth(double[] logs) {
        double[] smooth = new double[logs.length];
        for (int i = 0; i < logs.length; i++) {
            int from = Math.min(Math.max(0, i - 1), logs.length - 3);
            smooth[i] = median(logs, from, from + 3);
        }
        return smooth;
    }

    /** The bounds of the segments, from 0 to n. */
    static List<Integer> cuts(double[] y, double[] weights, double penalty, int minSegment) {
        double[] best = new double[y.length + 1];
        int[] start = new int[y.length + 1];
        for (int to = 1; to <= y.length; to++) {
            best[to] = Double.POSITIVE_INFINITY;
            double weight = 0;
            double sum = 0;
            double squares = 0;
            for (int from = to - 1; from >= 0; from--) {
                // Measured from a value of the segment, so that large weights lose no precision.
                double offset = y[from] - y[to - 1];
                weight += weights[from];
                sum += weights[from] * offset;
                squares += weights[from] * offset * offset;
                double cost = best[from] + penalty + squares - sum * sum / weight;
                if (to - from >= minSegment && cost < best[to]) {
                    best[to] = cost;
                    start[to] = from;
                }
            }
        }
        List<Integer> cuts = new ArrayList<>(List.of(y.length));
        while (cuts.get(0) > 0) {
            cuts.add(0, start[cuts.get(0)]);
        }
        return cuts;
    }

    private static double median(double[] values, int from, int to) {
        return StatUtils.percentile(values, from, to - from, 50);
    }
}
