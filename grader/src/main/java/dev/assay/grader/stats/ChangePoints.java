package dev.assay.grader.stats;

import java.util.Arrays;
import org.hipparchus.distribution.continuous.TDistribution;

/**
 * Fits the level of a series of runs that were not paired.
 *
 * <p>A running median of three removes lone outliers, except at the two ends, where nothing shows that they do not last.
 * All runs weigh the same, and the penalty for a cut comes from the noise between them.
 */
public final class ChangePoints {
    /** The smallest change of level that counts, as a fraction. */
    public static final double THRESHOLD = 0.05;

    /** The least noise that is assumed. A few runs can agree by chance, but runs at different times always differ. */
    private static final double MIN_NOISE = 0.01;

    /** A value's margin is taken as this many standard deviations. That matters only for where else a step may lie. */
    private static final double DEVIATIONS = 3;

    private ChangePoints() {}

    /** @param logs the logarithms of the values; at least one */
    public static LevelFit fit(double[] logs) {
        double sigma = logs.length < 2 ? MIN_NOISE : Math.max(MIN_NOISE, Scatter.ofNeighbours(logs));
        // A cut may fall at any of n places, and there are two estimates of the noise.
        double alpha = LevelFit.FALSE_ALARMS / 2 / logs.length;
        // The first is the sharper one in a long series. The second holds where runs are few, or most of them are
        // changes.
        double byNeighbours =
                sigma * new TDistribution(Math.max(1, logs.length / 2.0)).inverseCumulativeProbability(1 - alpha / 2);
        double byDrift = Drift.ofLogs(Drift.USUAL, logs).margin(Drift.given(0), alpha) / Math.sqrt(2);
        double deviation = Math.max(MIN_NOISE, Math.min(byNeighbours, byDrift) / DEVIATIONS);
        double[] weights = new double[logs.length];
        Arrays.fill(weights, 1 / (deviation * deviation));
        return new LevelFit(Scatter.withoutTurns(logs), weights, DEVIATIONS * DEVIATIONS, THRESHOLD);
    }
}
