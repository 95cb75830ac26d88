package dev.assay.grader.measure;

import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.stats.Pairs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One metric of one benchmark, round by round.  */
public final class PairedSeries extends SequentialTest {
    private PairingMode schedule;
    private final Samples olds = new Samples();
    private final Samples news = new Samples();
    private @Nullable Double soloOldValue;

    public PairedSeries(ComparisonId id, Metric metric, Unit unit, DecisionRule rule, PairingMode schedule) {
        super(id, metric, unit, rule);
        this.schedule = schedule;
    }

    /** Adds the values of one round, in the series' unit. A rate must be positive. */
    public void add(double oldValue, double newValue) {
        olds.add(oldValue);
        news.add(newValue);
    }

    /** Sets the old value to report. Runs that had a core to themselves measure it better than a duet does. */
    public void useSoloOldValue(double oldValue) {
        soloOldValue = oldValue;
    }

    public void switchTo(PairingMode other) {
        schedule = other;
    }

    @Override
    public long size() {
        return olds.size();
    }

    @Override
    protected long pairsPerPart() {
        return olds.size();
    }

    @Override
    public Pairs samples() {
        return new Pairs(olds.toArray(), news.toArray());
    }

    @Override
    protected Change change(double alpha) {
        return (unit.moreIsBetter() ? costsOfRates() : samples()).change(rule, alpha);
    }

    /** A mean of rates would make light of a slow run, so rates become costs where all have a reciprocal. */
    private Pairs costsOfRates() {
        double[] oldCosts = Arrays.stream(olds.toArray()).map(rate -> 1 / rate).toArray();
        double[] newCosts = Arrays.stream(news.toArray()).map(rate -> 1 / rate).toArray();
        boolean invertible = rule.floor() == 0
                && Arrays.stream(oldCosts).allMatch(Double::isFinite)
                && Arrays.stream(newCosts).allMatch(Double::isFinite);
        // The ratio of two costs is the inverse of the ratio of their rates.
        return invertible ? new Pairs(oldCosts, newCosts) : new Pairs(news.toArray(), olds.toArray());
    }

    @Override
    public double oldValue() {
        return soloOldValue != null
                ? soloOldValue
                : LocationEstimate.of(olds.toArray()).value();
    }

    @Override
    public String schedule() {
        return schedule.label();
    }
}
