package dev.assay.grader.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.regression.SimpleRegression;

/**
 * The curve {@code floor + scale · size^exponent} through measured times.
 *
 * @param low the lower end of the exponent's 95% interval
 */
public record PowerFit(double exponent, double low, double high, double floor, double scale) {
    /** Sizes must span this factor. */
    public static final double MIN_SPREAD = 8;

    private static final double MAX_EXPONENT = 6;
    private static final double GRID = 0.01;

    /** An interval wider than this cannot tell linear from cubic, and so says nothing. */
    private static final double MAX_WIDTH = 2;

    /** A time at a size. Both are above 0. */
    public record Point(double size, double time) {}

    /** A straight line on log axes, for times with no fixed cost in them. It needs three different sizes. */
    public static Optional<PowerFit> of(List<Point> points) {
        if (!spreads(points, 3)) {
            return Optional.empty();
        }
        SimpleRegression line = new SimpleRegression();
        points.forEach(point -> line.addData(Math.log(point.size()), Math.log(point.time())));
        double slope = line.getSlope();
        double margin = line.getSlopeConfidenceInterval();
        return Optional.of(new PowerFit(slope, slope - margin, slope + margin, 0, Math.exp(line.getIntercept())))
                .filter(fit -> fit.high - fit.low <= MAX_WIDTH);
    }

    /**
     * A fit for whole processes, whose start-up time would flatten a straight line and make any program look fast.
     *
     * <p>For each exponent on a grid, the floor and the scale come from least squares on relative errors. The interval
     * holds the exponents whose deviance an F test cannot tell from the least. It needs six different sizes, and times
     * that rise to at least twice the floor.
     */
    public static Optional<PowerFit> withStartUp(List<Point> points) {
        if (!spreads(points, 6)) {
            return Optional.empty();
        }
        double largest = points.stream().mapToDouble(Point::size).max().orElseThrow();
        double[] logSizes = points.stream()
                .mapToDouble(point -> Math.log(point.size() / largest))
                .toArray();
        double[] times = points.stream().mapToDouble(Point::time).toArray();
        List<Candidate> candidates = new ArrayList<>();
        for (int step = 1; step * GRID <= MAX_EXPONENT; step++) {
            candidates.add(Candidate.at(step * GRID, logSizes, times));
        }
        Candidate best = Collections.min(candidates, Comparator.comparingDouble(Candidate::deviance));
        int freedom = points.size() - 3;
        double t = new TDistribution(freedom).inverseCumulativeProbability(0.975);
        List<Candidate> plausible = candidates.stream()
                .filter(candidate -> candidate.deviance() <= best.deviance() * (1 + t * t / freedom) + 1e-12)
                .toList();
        if (plausible.isEmpty()) {
            return Optional.empty();
        }
        double low = plausible.get(0).exponent() - GRID / 2;
        double high = plausible.get(plausible.size() - 1).exponent() + GRID / 2;
        PowerFit fit = new PowerFit(
                best.exponent(), low, high, best.floor(), best.scale() / Math.pow(largest, best.exponent()));
        double smallest = points.stream().mapToDouble(Point::size).min().orElseThrow();
        boolean bounded = low > GRID && high < MAX_EXPONENT - GRID && high - low <= MAX_WIDTH;
        return bounded && fit.at(largest) >= 2 * fit.at(smallest) ? Optional.of(fit) : Optional.empty();
    }

    /** Whether the points have at least {@code sizes} different sizes, over a wide enough range. */
    public static boolean spreads(List<Point> points, int sizes) {
        double[] distinct =
                points.stream().mapToDouble(Point::size).distinct().sorted().toArray();
        return distinct.length >= sizes && distinct[distinct.length - 1] >= MIN_SPREAD * distinct[0];
    }

    public double at(double size) {
        return floor + scale * Math.pow(size, exponent);
    }

    /** The best floor and scale for one exponent, with sizes scaled to at most 1. */
    private record Candidate(double exponent, double floor, double scale, double deviance) {
        private static final int ROUNDS = 4;

        static Candidate at(double exponent, double[] logSizes, double[] times) {
            int n = times.length;
            double[] x = new double[n];
            Arrays.setAll(x, i -> Math.exp(exponent * logSizes[i]));
            double[] fitted = times.clone();
            double floor = 0;
            double scale = 0;
            // Weights from the measured times would favour the lucky runs, so later rounds take them from the fit.
            for (int round = 0; round < ROUNDS; round++) {
                double w = 0;
                double wx = 0;
                double wy = 0;
                double wxx = 0;
                double wxy = 0;
                for (int i = 0; i < n; i++) {
                    double weight = 1 / (fitted[i] * fitted[i]);
                    w += weight;
                    wx += weight * x[i];
                    wy += weight * times[i];
                    wxx += weight * x[i] * x[i];
                    wxy += weight * x[i] * times[i];
                }
                scale = Math.max(0, (w * wxy - wx * wy) / (w * wxx - wx * wx));
                floor = (wy - scale * wx) / w;
                if (floor < 0) {
                    floor = 0;
                    scale = wxy / wxx;
                }
                for (int i = 0; i < n; i++) {
                    fitted[i] = floor + scale * x[i];
                }
            }
            double deviance = 0;
            for (int i = 0; i < n; i++) {
                deviance += times[i] / fitted[i] - 1 - Math.log(times[i] / fitted[i]);
            }
            return new Candidate(exponent, floor, scale, Double.isNaN(deviance) ? Double.POSITIVE_INFINITY : deviance);
        }
    }
}
