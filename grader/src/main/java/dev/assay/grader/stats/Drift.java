package dev.assay.grader.stats;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How much a benchmark's cost moves from one run to the next when nothing has changed. The samples within a run do not
 * show this, so it is added to what they do show. All values are logarithms of costs.
 *
 * @param assumed the standard deviation of the change between two runs, where the history says nothing
 * @param seen the same from the history, as a variance; without degrees of freedom if there is none
 */
public record Drift(double assumed, Estimate seen) {
    /** A history of equal values does not prove that the next one will be equal too. */
    private static final double MIN_DEVIATION = 0.002;

    /** A change of this many standard deviations comes from a change in the code, and is not noise. */
    private static final double STEP_DEVIATIONS = 4;

    /** The median distance from 0 of a normal variable. */
    private static final double MEDIAN_DEVIATE = 0.6745;

    /** The degrees of freedom of a known variance. With this many, the t distribution is almost the normal one. */
    private static final double KNOWN_FREEDOM = 1000;

    /** The degrees of freedom given to a short history that is noisier than was assumed. */
    private static final double MIN_FREEDOM = 10;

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
        double limit = STEP_DEVIATIONS * Math.max(MIN_DEVIATION, Math.max(assumed, usual));
        double[] noise =
                Arrays.stream(changes).filter(change -> change <= limit).toArray();
        double variance =
                Arrays.stream(noise).map(change -> change * change).average().orElse(0);
        // Neighbouring changes share a run, so each is worth two thirds of an independent one.
        return new Drift(
                assumed,
                new Estimate(
                        0,
                        Math.max(variance, MIN_DEVIATION * MIN_DEVIATION),
                        noise.length < 2 ? 0 : noise.length * 2.0 / 3));
    }

    /** A variance that is taken as known. */
    public static Estimate given(double variance) {
        return new Estimate(0, variance, KNOWN_FREEDOM);
    }

    /**
     * Half the width of the interval of a change.
     *
     * @param within what the two runs' own samples say of the change's variance
     */
    public double margin(Estimate within, double alpha) {
        double withoutHistory =
                Estimate.sum(List.of(within, given(assumed * assumed))).margin(alpha);
        if (seen.freedom() == 0) {
            return withoutHistory;
        }
        // A short history has an uncertain variance. That alone must not make the interval wider than with no history.
        double cautious = new Estimate(0, seen.variance(), Math.max(MIN_FREEDOM, seen.freedom())).margin(alpha);
        return Math.min(seen.margin(alpha), Math.max(withoutHistory, cautious));
    }
}
