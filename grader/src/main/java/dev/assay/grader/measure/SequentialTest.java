package dev.assay.grader.measure;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.stats.Pairs;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A comparison that is still being measured. It keeps count of its own early looks. */
public abstract class SequentialTest {
    final ComparisonId subject;
    final String metric;
    final String unit;
    public final DecisionRule rule;
    private int looks;
    private @Nullable Decision settled;

    /** What a sample of this size showed. */
    private record Decision(long size, Pairs samples, Change change) {}

    public SequentialTest(ComparisonId subject, String metric, String unit, DecisionRule rule) {
        this.subject = subject;
        this.metric = metric;
        this.unit = unit;
        this.rule = rule;
    }

    /** The pairs so far, over all of its parts. */
    protected abstract long size();

    /** The pairs so far in a part, on average; 0 while a part has too few for a look. */
    protected abstract long depth();

    /** The observations in {@code unit}. */
    protected abstract Pairs samples();

    protected abstract Change change(double risk);

    /** In {@code unit}. */
    protected abstract double oldValue();

    protected abstract String schedule();

    /** Takes an early look if one is due. */
    final void look(int comparisons) {
        if (depth() >= AlphaSpending.pairsAt(looks)) {
            Change change = change(AlphaSpending.riskAt(looks++, comparisons));
            settled = change.settled() ? new Decision(size(), samples(), change) : null;
        }
    }

    public final boolean isSettled() {
        return settled != null;
    }

    /** Whether more of {@code unit} is better, as with {@code ops/s}. */
    final boolean isRate() {
        return unit.startsWith("ops/");
    }

    /** The answer. {@code comparisons} is the number that the whole run makes, from {@link RoundScheduler#run}. */
    public final Comparison conclude(int comparisons, @Nullable String note) {
        if (samples().count() == 0) {
            return subject.without(metric, unit, rule.threshold(), Comparison.Status.INCONCLUSIVE, "it was not run");
        }
        Decision answer = answer(comparisons);
        Pairs samples = answer.samples();
        Change change = answer.change();
        Double ratio = change.ratio();
        double old = oldValue();
        double now = ratio == null ? LocationEstimate.of(samples.news()).value() : isRate() ? old / ratio : old * ratio;
        String advice = change.status() == Comparison.Status.INCONCLUSIVE ? advice(change, samples.count()) : null;
        return new Comparison(
                subject.name(),
                subject.suite(),
                subject.caseName(),
                subject.params(),
                subject.baseline(),
                subject.candidate(),
                metric,
                unit,
                old,
                now,
                ratio,
                change.low(),
                change.high(),
                samples.count(),
                schedule(),
                rule.threshold(),
                change.status(),
                advice == null ? note : note == null ? advice : advice + "; " + note,
                Arrays.stream(samples.olds()).boxed().toList(),
                Arrays.stream(samples.news()).boxed().toList());
    }

    /**
     * A settled question may get more pairs for another's sake. Should they blur it, its early answer stands: the
     * intervals of all looks hold together, and it was given no chance to settle again.
     */
    private Decision answer(int comparisons) {
        Change latest = change(AlphaSpending.riskAtEnd(comparisons));
        return settled != null && (settled.size() == size() || latest.status() == Comparison.Status.INCONCLUSIVE)
                ? settled
                : new Decision(size(), samples(), latest);
    }

    /** An interval narrows with the root of the pairs. It must clear the threshold, or 1 if the estimate is past that. */
    private String advice(Change change, int pairs) {
        Double ratio = change.ratio();
        Double high = change.high();
        if (ratio == null || high == null || ratio == 0 || pairs < AlphaSpending.MINIMUM_PAIRS) {
            return "more pairs would settle it";
        }
        double distance = Math.abs(Math.log(ratio));
        double limit = Math.log1p(Math.max(rule.threshold(), rule.floor() / oldValue()));
        double room = distance > limit ? distance : limit - distance;
        // With few pairs, much of the width is doubt about the spread, which goes faster than the root says.
        double margin = Math.log(high / ratio) * (pairs - 3) / pairs;
        double needed = Math.max(1.5, Math.pow(margin / room, 2)) * pairs;
        return needed > Budget.MAX_RUNS
                ? "it is too near the threshold, or too noisy, for more pairs to settle it"
                : "about " + new BigDecimal(needed, new java.math.MathContext(2)).setScale(0, RoundingMode.UP)
                        + " pairs would settle it";
    }
}
