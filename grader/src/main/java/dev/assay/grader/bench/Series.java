package dev.assay.grader.bench;

import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.Level;
import dev.assay.grader.stats.Pairs;
import dev.assay.grader.stats.Rule;
import org.jspecify.annotations.Nullable;

/** One metric of one benchmark, round by round. In a unit that starts with {@code ops/}, more is better. */
public final class Series extends Question {
    private Schedule schedule;
    private final Samples olds = new Samples();
    private final Samples news = new Samples();
    private @Nullable Double anchor;

    public Series(Subject subject, String metric, String unit, Rule rule, Schedule schedule) {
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

    public void switchTo(Schedule other) {
        schedule = other;
    }

    @Override
    long size() {
        return olds.size();
    }

    @Override
    long depth() {
        return olds.size();
    }

    @Override
    Pairs samples() {
        return new Pairs(olds.toArray(), news.toArray());
    }

    @Override
    Change change(double risk) {
        // The ratio of two costs is the inverse of the ratio of their rates.
        return (isRate() ? new Pairs(news.toArray(), olds.toArray()) : samples()).change(rule, risk);
    }

    @Override
    double oldValue() {
        return anchor != null ? anchor : Level.of(olds.toArray()).value();
    }

    @Override
    String schedule() {
        return schedule.label();
    }
}
