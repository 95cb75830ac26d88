package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonBuilder;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.LikelyRegression;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.stats.Pairs;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A comparison that is still being measured. Interim analyses at set sample sizes decide whether it may stop. It can be
 * {@linkplain #resume resumed} from the row of an earlier run.
 */
public abstract class SequentialTest {
    /** Going on past the default time may multiply the number of pairs by at most this. */
    private static final int MAX_EXTENSION = 4;

    /** The same while a gross slowdown is not ruled out. */
    static final int MAX_SUSPECT_EXTENSION = 12;

    /** A gross slowdown is this many times the threshold, and at least {@link #LEAST_GROSS_SLOWDOWN}. */
    private static final double GROSS_SLOWDOWN = 5;

    private static final double LEAST_GROSS_SLOWDOWN = 0.25;

    /** An interval at this alpha rules out a true gross slowdown in one analysis of 1,000. */
    private static final double CLEARING_ALPHA = 0.002;

    /** A busy machine can add this much to the wall time of one run, however short that is. */
    private static final double LONGEST_STALL_SECONDS = 0.25;

    /** A large change is this many times the threshold, and at least {@link #LEAST_LARGE_CHANGE}. */
    private static final double LARGE_CHANGE = 1.5;

    private static final double LEAST_LARGE_CHANGE = 0.05;

    final ComparisonId id;
    final Metric metric;
    final Unit unit;
    protected final DecisionRule rule;
    private int analyses;
    private @Nullable Decision settled;

    /** The result, once the final analysis has been made. Only an interim analysis can then replace it. */
    private @Nullable Decision closed;

    /** The pairs of the run that it resumes; null if there is none. */
    private @Nullable Pairs earlier;

    private boolean earlierWasDuet;
    private boolean suspect;
    private long sizeWhenClosed;
    private long pairsWhenClosed;

    /** What a sample of this size showed. */
    private record Decision(long size, Pairs samples, Change change) {}

    protected SequentialTest(ComparisonId id, Metric metric, Unit unit, DecisionRule rule) {
        this.id = id;
        this.metric = metric;
        this.unit = unit;
        this.rule = rule;
    }

    public final String name() {
        return id.name();
    }

    public final DecisionRule rule() {
        return rule;
    }

    /** The number of pairs in this run, over all of its parts. */
    protected abstract long size();

    /** The average number of pairs in a part; below the minimum while any part has too few for an analysis. */
    protected abstract long pairsPerPart();

    /** The observations of this run, in {@code unit}. */
    protected abstract Pairs samples();

    /** What this run's observations show. There must be one. */
    public Change change(double alpha) {
        return change(samples(), alpha);
    }

    private Change change(Pairs pairs, double alpha) {
        return costs(pairs).change(rule, alpha);
    }

    /** This run's observations, such that more is worse. */
    final Pairs costs() {
        return costs(samples());
    }

    private Pairs costs(Pairs pairs) {
        return unit.moreIsBetter() ? costsOfRates(pairs) : pairs;
    }

    /** A mean of rates would make light of a slow run, so rates become costs where all have a reciprocal. */
    private Pairs costsOfRates(Pairs rates) {
        double[] oldCosts = Arrays.stream(rates.olds()).map(rate -> 1 / rate).toArray();
        double[] newCosts = Arrays.stream(rates.news()).map(rate -> 1 / rate).toArray();
        boolean invertible = rule.floor() == 0
                && Arrays.stream(oldCosts).allMatch(Double::isFinite)
                && Arrays.stream(newCosts).allMatch(Double::isFinite);
        // The ratio of two costs is the inverse of the ratio of their rates.
        return invertible
                ? new Pairs(oldCosts, newCosts)
                : new Pairs(/* olds= */ rates.news(), /* news= */ rates.olds());
    }

    /** In {@code unit}. */
    protected abstract double oldValue();

    protected abstract String schedule();

    /**
     * Goes on from its own row among these, if it has one. That row used up the final analysis, and the interim ones up to
     * its size. So it stands until the next interim analysis, and the error rate holds over any number of runs.
     */
    final void resume(List<Comparison> rows) {
        for (Comparison row : rows) {
            if (row.name().equals(name())
                    && metric.is(row.metric())
                    && row.unit().equals(unit.symbol())
                    && row.pairs() != null
                    && row.basis() != Comparison.Basis.SCREENED) {
                earlier = Pairs.of(row);
                earlierWasDuet = PairingMode.DUET.label().equals(row.schedule());
                analyses = AlphaSpending.analysesUpTo(earlier.count());
                closed = new Decision(0, earlier, Change.of(row));
            }
        }
    }

    /**
     * Pairs from a duet that turns out not to fit may be biased, so the comparison starts again without them. That uses the
     * final analysis a second time, but no interim one. It happens once at most, as an interleaved benchmark stays so.
     */
    private void dropPairsOfAbandonedDuet() {
        if (earlierWasDuet && size() > 0 && !schedule().equals(PairingMode.DUET.label())) {
            earlierWasDuet = false;
            earlier = null;
            settled = null;
            closed = null;
        }
    }

    final long allPairsPerPart() {
        return pairsPerPart() + (earlier == null ? 0 : earlier.count());
    }

    private Pairs allSamples() {
        return earlier == null ? samples() : earlier.plus(samples());
    }

    /** Of a resumed total, only the sums are known and not their parts. */
    final Change changeOfAll(double alpha) {
        return earlier == null ? change(alpha) : change(allSamples(), alpha);
    }

    /** Makes an interim analysis if one is due. */
    public final void analyseIfDue(int comparisons) {
        dropPairsOfAbandonedDuet();
        if (size() > 0 && allPairsPerPart() >= AlphaSpending.pairsAt(analyses)) {
            Change change = decide(AlphaSpending.alphaAt(analyses++, comparisons), comparisons);
            settled = change.settled() ? new Decision(size(), allSamples(), change) : null;
            if (closed != null && (earlier != null || closed.change().status() == Comparison.Status.INCONCLUSIVE)) {
                closed = new Decision(size(), allSamples(), change);
            }
            suspect = isSuspect(closed != null ? closed.change() : change);
        }
    }

    private Change decide(double alpha, int comparisons) {
        double stall = metric == Metric.WALL ? LONGEST_STALL_SECONDS / oldValue() : 0;
        return LikelyRegression.decide(this::changeOfAll, alpha, comparisons, stall);
    }

    /** Whether its latest analysis was inconclusive, and left room for a gross slowdown. */
    final boolean isSuspect() {
        return suspect;
    }

    private boolean isSuspect(Change latest) {
        if (latest.status() != Comparison.Status.INCONCLUSIVE || latest.ratio() == null) {
            return false;
        }
        double gross = Math.max(LEAST_GROSS_SLOWDOWN, GROSS_SLOWDOWN * Math.expm1(logThreshold()));
        Double high = changeOfAll(CLEARING_ALPHA).high();
        return high == null || high > 1 + gross;
    }

    /**
     * Makes the final analysis now. Whether more pairs follow depends on what it shows, so it cannot be repeated on them
     * without raising the error rate. The interim analyses can go on, as their sample sizes were fixed in advance.
     */
    final void close(int comparisons) {
        if (samples().count() > 0) {
            closed = finalDecision(comparisons);
            suspect = isSuspect(closed.change());
            sizeWhenClosed = size();
            pairsWhenClosed = allPairsPerPart();
        }
    }

    /** After {@link #close}: whether it is suspect or a likely regression, or shows a large change that a few more pairs would settle. */
    final boolean isWorthExtending() {
        Decision decision = closed;
        if (decision == null || decision.change().status() != Comparison.Status.INCONCLUSIVE) {
            return false;
        }
        if (suspect || decision.change().likelyRegression()) {
            return AlphaSpending.pairsAt(analyses) <= MAX_SUSPECT_EXTENSION * pairsWhenClosed;
        }
        Double ratio = decision.change().ratio();
        // The forecast decides only whether to start. Later analyses have less alpha, and would end it too early.
        boolean within = decision.size() > sizeWhenClosed
                || growthToSettle(decision.change(), decision.samples().count()) <= MAX_EXTENSION;
        return ratio != null
                && Math.abs(Math.log(ratio)) > Math.max(LARGE_CHANGE * logThreshold(), LEAST_LARGE_CHANGE)
                && within
                && AlphaSpending.pairsAt(analyses) <= MAX_EXTENSION * pairsWhenClosed;
    }

    public final boolean isSettled() {
        return settled != null
                || (earlier == null && closed != null && closed.change().status() != Comparison.Status.INCONCLUSIVE);
    }

    /** The final result. {@code comparisons} is the number that the whole run makes, from {@link MeasurementSession#measure}. */
    public final Comparison conclude(int comparisons, @Nullable String note) {
        if (samples().count() == 0) {
            return Incomparable.NOT_RUN.into(id.row(metric.jsonName(), unit, rule.threshold()));
        }
        Decision decision = finalDecision(comparisons);
        Pairs samples = earlier == null ? decision.samples() : allSamples();
        Change change = decision.change();
        Double ratio = change.ratio();
        double old = oldValue();
        double now = ratio == null ? LocationEstimate.of(samples.news()).value() : unit.scaleCost(old, ratio);
        List<String> notes = new ArrayList<>();
        if (change.byPlainMean()) {
            notes.add("only some runs were slower, so this is the change of the plain mean");
        }
        if (change.status() == Comparison.Status.INCONCLUSIVE) {
            notes.add(advice(change, samples.count()));
        }
        if (note != null) {
            notes.add(note);
        }
        return change.into(row(samples)
                .oldValue(old)
                .newValue(now)
                .basis(Comparison.Basis.MEASURED)
                .note(notes.isEmpty() ? null : String.join("; ", notes)));
    }

    /** A row with these samples, and no verdict yet. */
    final ComparisonBuilder row(Pairs samples) {
        return id.row(metric.jsonName(), unit, rule.threshold())
                .oldSamples(Arrays.stream(samples.olds()).boxed().toList())
                .newSamples(Arrays.stream(samples.news()).boxed().toList())
                .pairs(samples.count())
                .schedule(schedule())
                .noiseFloor(rule.floor() > 0 ? rule.floor() : null);
    }

    /**
     * A decided comparison may get more pairs, because another comparison shares its rounds. If those pairs make it
     * inconclusive, the earlier decision stands. That is valid because the intervals of all analyses hold together, and it
     * is fair because the comparison got no rounds of its own in which to be decided again.
     */
    private Decision finalDecision(int comparisons) {
        if (earlier != null) {
            analyseIfDue(comparisons);
        }
        if (closed != null) {
            return closed;
        }
        Change latest = decide(AlphaSpending.alphaAtEnd(comparisons), comparisons);
        boolean saysLess = latest.status() == Comparison.Status.INCONCLUSIVE
                && (!latest.likelyRegression() || isSettledAsRegression());
        return settled != null && (settled.size() == size() || saysLess)
                ? settled
                : new Decision(size(), samples(), latest);
    }

    private boolean isSettledAsRegression() {
        return settled != null && settled.change().status() == Comparison.Status.REGRESSION;
    }

    private double logThreshold() {
        return Math.log1p(Math.max(rule.threshold(), rule.floor() / oldValue()));
    }

    /**
     * Estimates by what factor the pairs must grow to decide it; NaN if that is unknown. An interval narrows with the
     * square root of their number. It must exclude the threshold, or a ratio of 1 if the estimate is beyond the threshold.
     */
    private double growthToSettle(Change change, int pairs) {
        Double ratio = change.ratio();
        Double high = change.high();
        if (ratio == null || high == null || ratio == 0 || pairs < AlphaSpending.MINIMUM_PAIRS) {
            return Double.NaN;
        }
        double distance = Math.abs(Math.log(ratio));
        double limit = logThreshold();
        double room = distance > limit ? distance : limit - distance;
        // With few pairs, much of the width comes from the unknown variance, and that part shrinks faster.
        double margin = Math.log(high / ratio) * (pairs - 3) / pairs;
        return Math.max(1.5, Math.pow(margin / room, 2));
    }

    private String advice(Change change, int pairs) {
        double needed = growthToSettle(change, pairs) * pairs;
        if (Double.isNaN(needed)) {
            return "more pairs would settle it";
        }
        return needed > Budget.MAX_RUNS
                ? "it is too near the threshold, or too noisy, for more pairs to settle it"
                : "about " + new BigDecimal(needed, new MathContext(2)).setScale(0, RoundingMode.UP)
                        + " pairs would settle it";
    }
}
