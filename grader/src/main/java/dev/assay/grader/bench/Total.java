package dev.assay.grader.bench;

import dev.assay.grader.stats.Change;
import dev.assay.grader.stats.Looks;
import dev.assay.grader.stats.Pairs;
import dev.assay.grader.stats.Rule;
import java.util.List;

/** One metric over all the cases of a suite: the sum of the times, or the largest of the peaks. */
final class Total extends Question {
    private final List<Series> parts;
    private final boolean sums;

    Total(Subject subject, String metric, String unit, Rule rule, List<Series> parts, boolean sums) {
        super(subject, metric, unit, rule);
        this.parts = parts;
        this.sums = sums;
    }

    @Override
    long size() {
        long size = 0;
        for (Series part : parts) {
            size += part.size();
        }
        return size;
    }

    private int fewest() {
        long fewest = Long.MAX_VALUE;
        for (Series part : parts) {
            fewest = Math.min(fewest, part.size());
        }
        return (int) fewest;
    }

    @Override
    long depth() {
        int fewest = fewest();
        return sums && fewest >= Looks.MINIMUM_PAIRS ? size() / parts.size() : fewest;
    }

    /** The rounds that every case has had. */
    @Override
    Pairs samples() {
        Pairs total = new Pairs(new double[fewest()], new double[fewest()]);
        for (Series part : parts) {
            Pairs pairs = part.samples();
            for (int i = 0; i < total.count(); i++) {
                total.olds()[i] = combine(total.olds()[i], pairs.olds()[i]);
                total.news()[i] = combine(total.news()[i], pairs.news()[i]);
            }
        }
        return total;
    }

    private double combine(double a, double b) {
        return sums ? a + b : Math.max(a, b);
    }

    @Override
    Change change(double risk) {
        return sums
                ? Pairs.changeOfSum(parts.stream().map(Series::samples).toList(), rule, risk)
                : samples().change(rule, risk);
    }

    @Override
    double oldValue() {
        double value = 0;
        for (Series part : parts) {
            value = combine(value, part.oldValue());
        }
        return value;
    }

    @Override
    String schedule() {
        String first = parts.get(0).schedule();
        return parts.stream().allMatch(part -> part.schedule().equals(first)) ? first : "mixed";
    }
}
