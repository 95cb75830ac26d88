package dev.assay.grader.stats;

import dev.assay.grader.model.Comparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Costs of an old and a new version, measured two at a time, so that the same noise affects both values of a pair. */
public final class Pairs {
    private final double[] olds;
    private final double[] news;

    /** The arrays are equally long, and are not copied. */
    public Pairs(double[] olds, double[] news) {
        this.olds = olds;
        this.news = news;
    }

    /** The samples of a paired row. */
    public static Pairs of(Comparison row) {
        return new Pairs(
                row.oldSamples().stream().mapToDouble(value -> value).toArray(),
                row.newSamples().stream().mapToDouble(value -> value).toArray());
    }

    /** These pairs, and then the later ones. */
    public Pairs plus(Pairs later) {
        return new Pairs(
                DoubleStream.concat(DoubleStream.of(olds), DoubleStream.of(later.olds))
                        .toArray(),
                DoubleStream.concat(DoubleStream.of(news), DoubleStream.of(later.news))
                        .toArray());
    }

    public double[] olds() {
        return olds;
    }

    public double[] news() {
        return news;
    }

    public int count() {
        return olds.length;
    }

    /** The typical old cost. There must be a pair. */
    public double oldCost() {
        return LocationEstimate.of(olds).value();
    }

    /** The change, with an interval that misses the truth with probability {@code alpha}. There must be a pair. */
    public Change change(DecisionRule rule, double alpha) {
        boolean positive = true;
        boolean belowFloor = count() > 1;
        double[] differences = new double[count()];
        for (int i = 0; i < count(); i++) {
            differences[i] = news[i] - olds[i];
            // Far below the floor, a cost is rounding error, as with JMH's 0.0001 bytes an operation.
            positive &= Math.min(olds[i], news[i]) > rule.floor() / 100;
            // No pair comes near the floor, however wide the interval of the ratio may be.
            belowFloor &= Math.abs(differences[i]) < rule.floor() / 2;
        }
        Estimate estimate = positive ? logRatio() : Estimate.of(differences);
        Change change = positive
                ? rule.onLogRatio(oldCost(), estimate.centre(), estimate.margin(alpha))
                : rule.onDifference(oldCost(), estimate.centre(), estimate.margin(alpha));
        return belowFloor
                ? new Change(change.ratio(), change.low(), change.high(), Comparison.Status.UNCHANGED, true)
                : crossChecked(change, estimate, positive, rule, alpha);
    }

    /**
     * Trimming and logarithms find the typical pair, and so miss a cost that only some runs pay. So the plain means decide
     * if only they are past the threshold, or if only they prove a slowdown, and it is over twice the typical one.
     */
    private Change crossChecked(Change typical, Estimate estimate, boolean positive, DecisionRule rule, double alpha) {
        double typicalDifference = positive ? oldCost() * Math.expm1(estimate.centre()) : estimate.centre();
        double oldMean = Estimate.ofAll(olds).centre();
        double difference = Estimate.ofAll(news).centre() - oldMean;
        if (!rule.isWorse(oldMean, difference) || typical.status() == Comparison.Status.REGRESSION) {
            return typical;
        }
        // What remains of each new cost after the ratio of the means has explained its part.
        double ratio = oldMean > 0 ? 1 + difference / oldMean : 1;
        double[] residuals = new double[count()];
        Arrays.setAll(residuals, i -> news[i] - ratio * olds[i]);
        Change plain =
                rule.onDifference(oldMean, difference, Estimate.ofAll(residuals).margin(alpha));
        boolean showsMore = plain.status() == Comparison.Status.REGRESSION && difference > 2 * typicalDifference;
        return showsMore || !rule.isWorse(oldCost(), typicalDifference) ? plain.withByPlainMean(true) : typical;
    }

    /**
     * The change in the sum of several costs, all positive. Each part's ratio counts by its old cost, so the parts need
     * not have equally many pairs.
     */
    public static Change changeOfSum(List<Pairs> parts, DecisionRule rule, double alpha) {
        double oldCost = 0;
        List<Estimate> newCosts = new ArrayList<>();
        for (Pairs part : parts) {
            double weight = part.oldCost();
            oldCost += weight;
            newCosts.add(part.logRatio().exp().times(weight));
        }
        Estimate logRatio = Estimate.sum(newCosts).times(1 / oldCost).log();
        return rule.onLogRatio(oldCost, logRatio.centre(), logRatio.margin(alpha));
    }

    private Estimate logRatio() {
        double[] logs = new double[count()];
        for (int i = 0; i < logs.length; i++) {
            logs[i] = Math.log(news[i] / olds[i]);
        }
        return Estimate.of(logs);
    }
}
