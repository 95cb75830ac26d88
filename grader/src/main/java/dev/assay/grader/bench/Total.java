package dev.assay.grader.bench;

import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.Looks;
import dev.assay.grader.stats.Pairs;
import dev.assay.grader.stats.Rule;
import java.util.List;
import java.util.function.Supplier;

/** One metric over all the cases of a suite: the sum of the times, or the largest of the peaks. */
final class Total extends Question {
    private final Supplier<List<Series>> parts;
    private final Metric kind;

    /** The parts may change: a case gets a wall time of its own when it leaves the duet. */
    Total(Subject subject, Metric metric, Rule rule, Supplier<List<Series>> parts) {
        super(subject, metric.label, metric.unit, rule);
        this.parts = parts;
        this.kind = metric;
    }

    @Override
    long size() {
        long size = 0;
        for (Series part : parts.get()) {
            size += part.size();
        }
        return size;
    }

    private int fewest() {
        long fewest = Long.MAX_VALUE;
        for (Series part : parts.get()) {
            fewest = Math.min(fewest, part.size());
        }
        return (int) fewest;
    }

    @Override
    long depth() {
        int fewest = fewest();
        return kind.adds() && fewest >= Looks.MINIMUM_PAIRS
                ? size() / parts.get().size()
                : fewest;
    }

    /** The rounds that every case has had. */
    @Override
    Pairs samples() {
        Pairs total = new Pairs(new double[fewest()], new double[fewest()]);
        for (Series part : parts.get()) {
            Pairs pairs = part.samples();
            for (int i = 0; i < total.count(); i++) {
                total.olds()[i] = kind.combine(total.olds()[i], pairs.olds()[i]);
                total.news()[i] = kind.combine(total.news()[i], pairs.news()[i]);
            }
        }
        return total;
    }

    @Override
    Change change(double risk) {
        return kind.adds()
                ? Pairs.changeOfSum(parts.get().stream().map(Series::samples).toList(), rule, risk)
                : samples().change(rule, risk);
    }

    @Override
    double oldValue() {
        double value = 0;
        for (Series part : parts.get()) {
            value = kind.combine(value, part.oldValue());
        }
        return value;
    }

    @Override
    String schedule() {
        String first = parts.get().get(0).schedule();
        return parts.get().stream().allMatch(part -> part.schedule().equals(first)) ? first : "mixed";
    }
}
