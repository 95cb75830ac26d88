package dev.assay.grader.timing;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.LocationEstimate;
import dev.assay.grader.stats.Pairs;
import org.jspecify.annotations.Nullable;

/** One metric of one benchmark, round by round. */
public final class PairedSeries extends SequentialTest {
    private PairingMode schedule;
    private final Samples olds = new Samples();
    private final Samples news = new Samples();
    private @Nullable Double soloOldValue;

    public PairedSeries(ComparisonId id, Metric metric, Unit unit, DecisionRule rule, PairingMode schedule) {
        super(id, metric, unit, rule);
        this.schedule = schedule;
    }

    /** The pairs of a finished row, to analyse them in another way. */
    public static PairedSeries of(Comparison row) {
        Unit unit = new Unit(row.unit());
        PairedSeries series = new PairedSeries(
                ComparisonId.of(row),
                Metric.named(row.metric()).orElse(Metric.COUNTER),
                row.moreIsBetter() && !unit.moreIsBetter() ? unit.withMoreBetter() : unit,
                new DecisionRule(row.threshold(), requireNonNullElse(row.noiseFloor(), 0.0)),
                PairingMode.DUET.label().equals(row.schedule()) ? PairingMode.DUET : PairingMode.INTERLEAVED);
        for (int i = 0; i < row.oldSamples().size(); i++) {
            series.add(row.oldSamples().get(i), row.newSamples().get(i));
        }
        return series;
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
