package dev.assay.grader.measure;

import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.stats.Pairs;
import org.jspecify.annotations.Nullable;

/** One metric of one benchmark, round by round. In a unit that starts with {@code ops/}, more is better. */
public final class PairedSeries extends SequentialTest {
    private PairingMode schedule;
    private final Samples olds = new Samples();
    private final Samples news = new Samples();
    private @Nullable Double anchor;

    public PairedSeries(ComparisonId subject, String metric, String unit, DecisionRule rule, PairingMode schedule) {
        super(subject, metric, unit, rule);
        this.schedule = schedule;
    }

    /** Takes the figures of one round, in the series' unit. A rate must be positive. */
    public void add(double oldValue, double newValue) {
        olds.add(oldValue);
        news.add(newValue);
    }

    /** Gives the old value to report, where runs that had a core to themselves know it better than the pairs do. */
    public void anchor(double oldValue) {
        anchor = oldValue;
    }

    public void switchTo(PairingMode other) {
        schedule = other;
    }

    @Override
    public long size() {
        return olds.size();
    }

    @Override
    protected long depth() {
        return olds.size();
    }

    @Override
    public Pairs samples() {
        return new Pairs(olds.toArray(), news.toArray());
    }

    @Override
    protected Change change(double risk) {
        // The ratio of two costs is the inverse of the ratio of their rates.
        return (isRate() ? new Pairs(news.toArray(), olds.toArray()) : samples()).change(rule, risk);
    }

    @Override
    public double oldValue() {
        return anchor != null ? anchor : LocationEstimate.of(olds.toArray()).value();
    }

    @Override
    public String schedule() {
        return schedule.label();
    }
}
