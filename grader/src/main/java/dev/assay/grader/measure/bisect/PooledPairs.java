package dev.assay.grader.measure.bisect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.measure.ComparisonBuilder;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.Estimate;
import java.util.ArrayList;
import java.util.List;

/** All the pairs that two commits have had in one series, over any number of batches. */
final class PooledPairs {
    private final List<Double> olds = new ArrayList<>();
    private final List<Double> news = new ArrayList<>();
    private final List<Double> logs = new ArrayList<>();
    private Comparison latest;

    PooledPairs(Comparison first) {
        latest = first;
        add(first);
    }

    /** Whether both sides were measured. */
    static boolean isUsable(Comparison row) {
        return row.oldValue() != null
                && row.newValue() != null
                && !row.oldSamples().isEmpty()
                && row.oldSamples().size() == row.newSamples().size();
    }

    void add(Comparison row) {
        latest = row;
        olds.addAll(row.oldSamples());
        news.addAll(row.newSamples());
        // A cost can be 0, as allocation often is. Below the floor, all costs count as equal.
        double least = Math.max(floor(), Double.MIN_NORMAL);
        int sign = row.moreIsBetter() ? -1 : 1;
        for (int i = 0; i < row.oldSamples().size(); i++) {
            logs.add(sign
                    * (Math.log(Math.max(least, row.newSamples().get(i)))
                            - Math.log(Math.max(least, row.oldSamples().get(i)))));
        }
    }

    private double floor() {
        return requireNonNullElse(latest.noiseFloor(), 0.0);
    }

    int count() {
        return logs.size();
    }

    /** The user's threshold, as a logarithm. It is larger where the noise floor is. */
    double logThreshold() {
        double old = Math.max(requireNonNull(latest.oldValue()), floor());
        return Math.log1p(Math.max(latest.threshold(), old > 0 ? floor() / old : 0));
    }

    /** A count of instructions needs only a run or two, and brings its own interval. */
    boolean isExact() {
        return Metric.INSTRUCTIONS.is(latest.metric()) && latest.high() != null && latest.ratio() != null;
    }

    LogRatio logRatio() {
        if (isExact()) {
            double ratio = requireNonNull(latest.ratio());
            return new LogRatio(Math.log(ratio), Math.log(requireNonNull(latest.high()) / ratio));
        }
        Estimate estimate =
                Estimate.of(logs.stream().mapToDouble(Double::doubleValue).toArray());
        return new LogRatio(estimate.centre(), estimate.margin(AlphaSpending.ALPHA));
    }

    /** One comparison of all the pairs, decided at the given threshold. */
    Comparison comparison(double threshold) {
        Comparison row = latest;
        double old = requireNonNull(row.oldValue());
        if (isExact() || old <= floor()) {
            return row;
        }
        LogRatio change = logRatio();
        ComparisonId id = new ComparisonId(
                row.name(), row.suite(), row.caseName(), row.params(), row.baseline(), row.candidate());
        return new ComparisonBuilder(id, row.metric(), new Unit(row.unit()), threshold)
                .baseline(old, List.copyOf(olds))
                .candidate(old * Math.exp(row.moreIsBetter() ? -change.centre() : change.centre()), List.copyOf(news))
                .paired(count(), requireNonNullElse(row.schedule(), "mixed"))
                .noiseFloor(floor())
                .compared(new DecisionRule(threshold, floor()).onLogRatio(old, change.centre(), change.margin()));
    }

    Comparison comparison() {
        return comparison(latest.threshold());
    }
}
