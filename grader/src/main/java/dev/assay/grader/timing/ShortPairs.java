package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Metric;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.Pairs;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.stat.descriptive.rank.Median;

/**
 * The short pairs of one figure. They are too few to show their own spread, so they take that of the whole suite. They
 * can clear a figure, but never prove a change.
 */
public final class ShortPairs {
    /** The margin of one pair, in medians of the suite's absolute changes. That is 98% of normal noise. */
    private static final double MARGIN_IN_MEDIANS = 3.5;

    /** A quiet suite can hold a noisy benchmark, so one pair's margin is at least this share of the threshold. */
    private static final double LEAST_MARGIN = 0.5;

    /** Pairs that disagree widen their own margin, to this many times their median distance from their median. */
    private static final double OWN_MARGIN = 1.5;

    /** A figure that is not cleared is a suspect if it is slower by this share of the threshold. */
    private static final double SUSPECT_SHARE = 2 / 3.0;

    /** So is one whose interval leaves room for this many times the threshold, as on a noisy machine. */
    private static final double MOST_DOUBT = 1.5;

    private final PairedSeries pairs;

    /** Of the logarithm of the ratio. */
    private double marginOfOne;

    public ShortPairs(PairedSeries pairs) {
        this.pairs = pairs;
    }

    public PairedSeries series() {
        return pairs;
    }

    /** Gives each the spread of its metric. Only first pairs count, since later ones were chosen for their noise. */
    static void pool(Collection<ShortPairs> all) {
        for (List<ShortPairs> ofMetric :
                all.stream().collect(Collectors.groupingBy(ShortPairs::metric)).values()) {
            double typical = new Median()
                    .evaluate(ofMetric.stream()
                            .mapToDouble(ShortPairs::firstChange)
                            .toArray());
            ofMetric.forEach(one -> one.marginOfOne = MARGIN_IN_MEDIANS * typical);
        }
    }

    private Metric metric() {
        return pairs.metric;
    }

    /** A change under the floor counts as none. */
    private double firstChange() {
        Pairs costs = pairs.costs();
        double old = costs.olds()[0];
        double now = costs.news()[0];
        return Math.abs(now - old) <= pairs.rule().floor() ? 0 : Math.abs(now - old) / Math.max(old, now);
    }

    private double oldCost() {
        return pairs.costs().oldCost();
    }

    /** The median, so that two pairs outvote a disturbed one. */
    private double difference() {
        return new Median().evaluate(differences().toArray());
    }

    private DoubleStream differences() {
        Pairs costs = pairs.costs();
        return IntStream.range(0, costs.count()).mapToDouble(i -> costs.news()[i] - costs.olds()[i]);
    }

    private double margin() {
        double middle = difference();
        double distance = new Median()
                .evaluate(differences().map(one -> Math.abs(one - middle)).toArray());
        double own = distance > pairs.rule().floor() && oldCost() > 0 ? OWN_MARGIN * distance / oldCost() : 0;
        return Math.max(Math.max(marginOfOne, own) / Math.sqrt((double) pairs.size()), leastMargin());
    }

    private double leastMargin() {
        return LEAST_MARGIN * Math.log1p(pairs.rule().threshold()) / Math.sqrt((double) pairs.size());
    }

    private Change change(double margin) {
        double old = oldCost();
        double now = old + difference();
        return old > 0 && now > 0
                ? pairs.rule().onLogRatio(old, Math.log(now / old), margin)
                : pairs.rule().onDifference(old, difference(), old * margin);
    }

    /** Only a slowdown must be ruled out by the whole margin. Ruling out small gains too would take as long again. */
    boolean isCleared() {
        return change(leastMargin()).status() == Status.UNCHANGED && doubt() <= 1;
    }

    /** Whether every pair shows the same change, so that more short ones would only put off the full ones. */
    boolean hasChanged() {
        return differences().allMatch(one -> pairs.rule().isWorse(oldCost(), one))
                || differences().allMatch(one -> pairs.rule().isWorse(oldCost(), -one));
    }

    /** Whether it needs full pairs, however long the run has taken: it seems to have changed, or may be much slower. */
    boolean isSuspect() {
        return mayBeSlower() || (!isCleared() && pairs.rule().isWorse(oldCost(), -difference()));
    }

    /** Whether a run must not pass unless full pairs have judged it. */
    boolean mayBeSlower() {
        return !isCleared() && (pairs.rule().isWorse(oldCost(), difference() / SUSPECT_SHARE) || doubt() > MOST_DOUBT);
    }

    /** How much slower it may be, as a multiple of the least change that matters. */
    double doubt() {
        double least =
                Math.max(oldCost() * pairs.rule().threshold(), pairs.rule().floor());
        return (difference() + oldCost() * margin()) / Math.max(least, Double.MIN_NORMAL);
    }

    /** Whether this verdict says more than the row of the full pairs, and they do not speak against it. */
    boolean standsAgainst(Comparison full) {
        Double ratio = full.ratio();
        return isCleared()
                && full.status() == Status.INCONCLUSIVE
                && ratio != null
                && Math.abs(Math.log(ratio)) < Math.log1p(full.threshold());
    }

    public Comparison conclude() {
        Change change = change(margin());
        Double ratio = change.ratio();
        Pairs samples = pairs.samples();
        double old = pairs.oldValue();
        return change.withStatus(isCleared() ? Status.UNCHANGED : Status.INCONCLUSIVE)
                .into(pairs.row(samples)
                        .oldValue(old)
                        .newValue(
                                ratio == null
                                        ? Arrays.stream(samples.news())
                                                .average()
                                                .orElseThrow()
                                        : pairs.unit.scaleCost(old, ratio))
                        .basis(Comparison.Basis.SCREENED)
                        .note(isCleared() ? null : "its short pairs left it open, and no time was left for full ones"));
    }
}
