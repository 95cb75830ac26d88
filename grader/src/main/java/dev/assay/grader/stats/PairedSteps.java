package dev.assay.grader.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.stat.StatUtils;

/**
 * Finds the changes of level in a series whose values were each measured in pairs with a fixed version.
 *
 * <p>Such a value comes with an interval that holds whatever the machine did. So, unlike in {@link ChangePoints}, a single
 * value can be a level, and an uncertain value counts for little. The series is cut into the level segments with the least
 * weighted squared error plus a penalty for each cut, by dynamic programming in O(n²).
 */
public final class PairedSteps {
    /** The chance of a cut in a series that has no step. */
    private static final double FALSE_ALARMS = 0.01;

    /** A comparison's interval has a level of 99.5% or more, so it is at least this many standard errors to each side. */
    private static final double ERRORS_IN_MARGIN = 2.8;

    /** Two builds of the same code differ a little. At least this share of the threshold is assumed for that. */
    private static final double LEAST_BUILD_NOISE = 0.125;

    /** With fewer values, a step could be taken for the usual difference between neighbours. */
    private static final int LEAST_FOR_NOISE = 6;

    /** Another place for a cut is ruled out if it adds more than this to the error: three standard deviations. */
    private static final double RULED_OUT = 9;

    private final double[] logs;
    private final double[] weights;

    /**
     * A change from one level to another. Each index is that of a first value at the new level.
     *
     * @param at the most likely index
     * @param earliest the first index that the intervals do not rule out
     * @param before the logarithm of the old level
     */
    public record Step(int at, int earliest, int latest, double before, double after) {}

    private PairedSteps(double[] logs, double[] weights) {
        this.logs = logs;
        this.weights = weights;
    }

    /**
     * The steps that are larger than the threshold, in order.
     *
     * @param logs the logarithms of the values
     * @param margins half the width of each logarithm's interval; finite
     * @param threshold as a fraction
     */
    public static List<Step> find(double[] logs, double[] margins, double threshold) {
        if (logs.length < 2) {
            return List.of();
        }
        double[] variances = Arrays.stream(margins)
                .map(margin -> Math.pow(margin / ERRORS_IN_MARGIN, 2))
                .toArray();
        double least = Math.max(1e-5, LEAST_BUILD_NOISE * Math.log1p(threshold));
        double between = Math.max(least * least, varianceBetweenBuilds(logs, variances));
        double[] weights =
                Arrays.stream(variances).map(own -> 1 / (own + between)).toArray();
        return new PairedSteps(logs, weights)
                .steps().stream()
                        .filter(step -> Math.abs(step.after() - step.before()) > Math.log1p(threshold))
                        .toList();
    }

    /** What neighbours differ by beyond their own errors. A median is used, so that steps do not inflate it. */
    private static double varianceBetweenBuilds(double[] logs, double[] variances) {
        if (logs.length < LEAST_FOR_NOISE) {
            return 0;
        }
        return Math.pow(ChangePoints.noise(logs), 2) - StatUtils.percentile(variances, 50);
    }

    private List<Step> steps() {
        double z = new NormalDistribution().inverseCumulativeProbability(1 - FALSE_ALARMS / 2 / logs.length);
        List<Integer> cuts = ChangePoints.cuts(logs, weights, z * z, 1);
        List<Step> steps = new ArrayList<>();
        for (int i = 1; i + 1 < cuts.size(); i++) {
            int from = cuts.get(i - 1);
            int at = cuts.get(i);
            int to = cuts.get(i + 1);
            double allowed = error(from, at) + error(at, to) + RULED_OUT;
            int[] possible = IntStream.range(from + 1, to)
                    .filter(cut -> error(from, cut) + error(cut, to) <= allowed)
                    .toArray();
            steps.add(new Step(at, possible[0], possible[possible.length - 1], mean(from, at), mean(at, to)));
        }
        return steps;
    }

    private double mean(int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += weights[i] * logs[i];
        }
        return sum / StatUtils.sum(weights, from, to - from);
    }

    private double error(int from, int to) {
        double mean = mean(from, to);
        double squares = 0;
        for (int i = from; i < to; i++) {
            squares += weights[i] * Math.pow(logs[i] - mean, 2);
        }
        return squares;
    }
}
