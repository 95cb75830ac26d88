package dev.assay.grader.timing.programs;

import dev.assay.grader.model.Metric;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.Pairs;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.PairedSeries;
import dev.assay.grader.timing.SequentialTest;
import java.util.List;
import java.util.function.Supplier;

/** One metric over all the cases of a suite: the sum of the times, or the largest of the peaks. */
public final class SuiteTotal extends SequentialTest {
    private final Supplier<List<PairedSeries>> parts;
    private final Metric metric;

    /** The parts may change: a case gets a wall time of its own when it leaves the duet. */
    public SuiteTotal(ComparisonId id, Metric metric, DecisionRule rule, Supplier<List<PairedSeries>> parts) {
        super(id, metric, metric.unit(), rule);
        this.parts = parts;
        this.metric = metric;
    }

    @Override
    protected long size() {
        long size = 0;
        for (PairedSeries part : parts.get()) {
            size += part.size();
        }
        return size;
    }

    private int fewest() {
        long fewest = Long.MAX_VALUE;
        for (PairedSeries part : parts.get()) {
            fewest = Math.min(fewest, part.size());
        }
        return (int) fewest;
    }

    @Override
    protected long pairsPerPart() {
        int fewest = fewest();
        return metric.isSummed() && fewest >= AlphaSpending.MINIMUM_PAIRS
                ? size() / parts.get().size()
                : fewest;
    }

    /** The rounds that every case has had. */
    @Override
    protected Pairs samples() {
        Pairs total = new Pairs(new double[fewest()], new double[fewest()]);
        for (PairedSeries part : parts.get()) {
            Pairs pairs = part.samples();
            for (int i = 0; i < total.count(); i++) {
                total.olds()[i] = metric.combine(total.olds()[i], pairs.olds()[i]);
                total.news()[i] = metric.combine(total.news()[i], pairs.news()[i]);
            }
        }
        return total;
    }

    @Override
    public Change change(double alpha) {
        return metric.isSummed()
                ? Pairs.changeOfSum(
                        parts.get().stream().map(PairedSeries::samples).toList(), rule, alpha)
                : super.change(alpha);
    }

    @Override
    protected double oldValue() {
        double value = 0;
        for (PairedSeries part : parts.get()) {
            value = metric.combine(value, part.oldValue());
        }
        return value;
    }

    @Override
    protected String schedule() {
        String first = parts.get().get(0).schedule();
        return parts.get().stream().allMatch(part -> part.schedule().equals(first)) ? first : "mixed";
    }
}
