package dev.assay.grader.stats;

import java.util.Arrays;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.stat.StatUtils;

/**
 * Fits the level of a series whose values were each measured in pairs with a fixed version.
 *
 * <p>Such a value comes with an interval that holds whatever the machine did. So, unlike in {@link ChangePoints}, any single
 * value can be a level, and an uncertain value counts for little.
 */
public final class PairedSteps {
    /** A comparison's interval has a level of 99.5% or more, so it is at least this many standard errors to each side. */
    private static final double ERRORS_IN_MARGIN = 2.8;

    /** Two builds of the same code differ a little. At least this share of the threshold is assumed for that. */
    private static final double LEAST_BUILD_NOISE = 0.125;

    /** With fewer values, a step could be taken for the usual difference between neighbours. */
    private static final int LEAST_FOR_NOISE = 6;

    private PairedSteps() {}

    /**
     * @param logs the logarithms of the values; at least one
     * @param margins half the width of each logarithm's interval; finite
     * @param threshold as a fraction
     */
    public static LevelFit fit(double[] logs, double[] margins, double threshold) {
        double[] variances = Arrays.stream(margins)
                .map(margin -> Math.pow(margin / ERRORS_IN_MARGIN, 2))
                .toArray();
        double least = Math.max(1e-5, LEAST_BUILD_NOISE * Math.log1p(threshold));
        // Builds that differ by more than the threshold have changed, by the user's own measure.
        double most = Math.log1p(threshold);
        double between = Math.max(least * least, Math.min(most * most, varianceBetweenBuilds(logs, variances)));
        double[] weights =
                Arrays.stream(variances).map(own -> 1 / (own + between)).toArray();
        double z = new NormalDistribution().inverseCumulativeProbability(1 - LevelFit.FALSE_ALARMS / 2 / logs.length);
        return new LevelFit(logs, weights, z * z, threshold);
    }

    /** What neighbours differ by beyond their own errors, as far as they also go back and forth. */
    private static double varianceBetweenBuilds(double[] logs, double[] variances) {
        if (logs.length < LEAST_FOR_NOISE) {
            return 0;
        }
        double noise = Math.min(Scatter.ofNeighbours(logs), Scatter.mostByUsualTurns(logs));
        return noise * noise - StatUtils.percentile(variances, 50);
    }
}
