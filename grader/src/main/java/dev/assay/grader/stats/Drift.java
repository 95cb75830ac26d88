package dev.assay.grader.stats;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How much a benchmark's cost moves from one run to the next when nothing has changed. The samples within a run do not
 * show this, so it is added to what they do show. All figures are in logarithms of costs.
 *
 * @param assumed the standard deviation of the change between two runs, where the history says nothing
 * @param seen the same from the history, as a variance; without degrees of freedom if there is none
 */
public record Drift(double assumed, Estimate seen) {
    /** A history of equal figures does not prove that the next one will be equal too. */
    private static final double LEAST = 0.002;

    /** A change of so many standard deviations is a step in the code, and no noise. */
    private static final double STEP = 4;

    /** The median distance from 0 of a normal variable. */
    private static final double MEDIAN_DEVIATE = 0.6745;

    /** What a figure that is not estimated from samples counts for: next to the normal distribution. */
    private static final double CERTAIN = 1000;

    /** A short history is trusted this much when it is noisier than was assumed. */
    private static final double LEAST_FREEDOM = 10;

    /**
     * Works on the changes between neighbours, so that a lasting step spoils just one of them, and leaves such steps out.
     * Otherwise a regression in the history would widen the interval that is meant to catch it.
     */
    public static Drift of(double assumed, List<Double> costs) {
        double[] changes = IntStream.range(1, costs.size())
                .mapToDouble(i -> Math.abs(Math.log(costs.get(i) / costs.get(i - 1))))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        // Among few changes, half may be steps.
        double usual = changes.length < 3 ? 0 : changes[(changes.length - 1) / 2] / MEDIAN_DEVIATE;
        double limit = STEP * Math.max(LEAST, Math.max(assumed, usual));
        double[] noise =
                Arrays.stream(changes).filter(change -> change <= limit).toArray();
        double variance =
                Arrays.stream(noise).map(change -> change * change).average().orElse(0);
        // Neighbouring changes share a run, so each is worth two thirds of an independent one.
        return new Drift(
                assumed,
                new Estimate(0, Math.max(variance, LEAST * LEAST), noise.length < 2 ? 0 : noise.length * 2.0 / 3));
    }

    /** A variance that is taken as known. */
    public static Estimate given(double variance) {
        return new Estimate(0, variance, CERTAIN);
    }

    /**
     * Half the width of the interval of a change.
     *
     * @param within what the two runs' own samples say of the change's variance
     */
    public double margin(Estimate within, double risk) {
        double withoutHistory =
                Estimate.sum(List.of(within, given(assumed * assumed))).margin(risk);
        if (seen.freedom() == 0) {
            return withoutHistory;
        }
        // A short history leaves its own spread in doubt, and must not leave us worse off than none.
        double cautious = new Estimate(0, seen.variance(), Math.max(LEAST_FREEDOM, seen.freedom())).margin(risk);
        return Math.min(seen.margin(risk), Math.max(withoutHistory, cautious));
    }
}
