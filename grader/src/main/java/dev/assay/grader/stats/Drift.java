package dev.assay.grader.stats;

import java.util.ArrayList;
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
    /** What is assumed unless the user says otherwise. */
    public static final double USUAL = 0.05;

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

    /** The change to an accepted run was meant, unless it is within this many assumed standard deviations. */
    private static final double ACCEPTED_DEVIATIONS = 2;

    /** @param accepted whether someone made the run a baseline */
    public record Run(double cost, boolean accepted) {}

    /**
     * Works on the changes between neighbours, so that a lasting step spoils just one of them, and leaves such steps out.
     * Otherwise a regression in the history would widen the interval that is meant to catch it. For the same reason, more
     * noise than was assumed is believed only as far as the runs go back and forth.
     *
     * @param runs oldest first
     */
    public static Drift of(double assumed, List<Run> runs) {
        List<Double> levels = new ArrayList<>(List.of(0.0));
        for (int i = 1; i < runs.size(); i++) {
            double change = Math.log(runs.get(i).cost() / runs.get(i - 1).cost());
            if (Double.isFinite(change)
                    && !(runs.get(i).accepted() && Math.abs(change) > ACCEPTED_DEVIATIONS * assumed)) {
                levels.add(levels.get(levels.size() - 1) + change);
            }
        }
        return ofLogs(assumed, levels.stream().mapToDouble(Double::doubleValue).toArray());
    }

    static Drift ofLogs(double assumed, double[] logs) {
        double[] changes = IntStream.range(1, logs.length)
                .mapToDouble(i -> Math.abs(logs[i] - logs[i - 1]))
                .sorted()
                .toArray();
        double most = Math.max(assumed, Math.sqrt(2) * Scatter.mostByTurns(logs));
        // Among few changes, half may be steps.
        double usual = changes.length < 3 ? 0 : Math.min(most, changes[(changes.length - 1) / 2] / MEDIAN_DEVIATE);
        double limit = STEP_DEVIATIONS * Math.max(MIN_DEVIATION, Math.max(assumed, usual));
        double[] noise =
                Arrays.stream(changes).filter(change -> change <= limit).toArray();
        double variance = Math.min(
                most * most,
                Arrays.stream(noise).map(change -> change * change).average().orElse(0));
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
