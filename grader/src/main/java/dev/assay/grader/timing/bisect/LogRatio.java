package dev.assay.grader.timing.bisect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.stats.Change;
import dev.assay.grader.timing.PairedSeries;
import java.util.List;

/**
 * The logarithm of a ratio of costs. Logarithms add up along a line of commits.
 *
 * @param margin half the width of its interval; infinite if there is none
 */
record LogRatio(double centre, double margin) {
    static final LogRatio ZERO = new LogRatio(0, 0);

    /** Stands for a cost of 0, which has no logarithm. */
    private static final double NEARLY_ZERO = 1e-30;

    /** Of a row whose two sides were measured, or have the same code. */
    static LogRatio of(Comparison row) {
        if (row.isSameCode()) {
            return ZERO;
        }
        // A cost can be 0, as allocation often is. Below the floor, all costs count as equal.
        double least = Math.max(requireNonNullElse(row.noiseFloor(), 0.0), NEARLY_ZERO);
        Change change = isExact(row)
                ? Change.of(row)
                : PairedSeries.of(row.withOldSamples(atLeast(least, row.oldSamples()))
                                .withNewSamples(atLeast(least, row.newSamples())))
                        .change(AlphaSpending.ALPHA);
        double centre = log(requireNonNull(change.ratio()));
        Double high = change.high();
        return new LogRatio(centre, high == null ? Double.POSITIVE_INFINITY : log(high) - centre);
    }

    /** A count of instructions needs only a run or two, and brings its own interval. The same code needs none. */
    static boolean isExact(Comparison row) {
        return row.isSameCode() || (Metric.INSTRUCTIONS.is(row.metric()) && row.high() != null && row.ratio() != null);
    }

    private static List<Double> atLeast(double least, List<Double> values) {
        return values.stream().map(value -> Math.max(least, value)).toList();
    }

    private static double log(double ratio) {
        return Math.log(Math.max(ratio, NEARLY_ZERO));
    }

    double low() {
        return centre - margin;
    }

    double high() {
        return centre + margin;
    }

    /** The two must have been measured independently. */
    LogRatio minus(LogRatio other) {
        return new LogRatio(centre - other.centre, Math.hypot(margin, other.margin));
    }
}
