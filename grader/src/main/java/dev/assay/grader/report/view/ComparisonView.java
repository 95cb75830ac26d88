package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;

/** The texts of one comparison, which every format shows as they are. They are not escaped. */
public record ComparisonView(Comparison comparison) {
    public String metric() {
        return Metric.labelOf(comparison.metric());
    }

    public String oldValue() {
        return Numbers.column(comparison.oldValue(), comparison.unit());
    }

    public String newValue() {
        return Numbers.column(comparison.newValue(), comparison.unit());
    }

    public String change() {
        return ChangeWords.ofUnit(comparison.unit()).of(comparison.ratio());
    }

    public String status() {
        return comparison.likelyRegression()
                ? "undecided, likely regression"
                : comparison.status().label();
    }

    /** The change; for a comparison that has none, its status. */
    public String changeOrStatus() {
        return comparison.ratio() == null ? status() : change();
    }

    /** The confidence interval of the change. */
    public String interval() {
        String ends = ChangeWords.ofUnit(comparison.unit()).interval(comparison.low(), comparison.high());
        // A screening's range does not have the level that the column states.
        return comparison.basis() == Comparison.Basis.SCREENED && comparison.low() != null ? "roughly " + ends : ends;
    }

    /** Whether both ends of its interval are known, and say something. */
    public boolean hasInterval() {
        Double high = comparison.high();
        return comparison.low() != null
                && high != null
                && Double.isFinite(high)
                && !interval().endsWith(ChangeWords.TOO_WIDE);
    }

    /** Whether it is a further figure of a benchmark, such as its 99th percentile. */
    public boolean isSubScore() {
        return comparison.suite() == null
                && BenchmarkName.of(comparison.name(), comparison.params()).isSubScore();
    }

    /** Whether it is inconclusive, with an estimate that is no worse than the threshold allows. */
    boolean isSlightlyOpen() {
        Double ratio = comparison.ratio();
        return !comparison.likelyRegression() && ratio != null && ratio <= 1 + comparison.threshold();
    }

    public String threshold() {
        return Numbers.threshold(comparison.threshold());
    }

    /** Whether it is unchanged although its interval passes the threshold, because the absolute difference is too small. */
    public boolean isBelowNoiseFloor() {
        double limit = 1 + comparison.threshold();
        return comparison.status() == Comparison.Status.UNCHANGED
                && (requireNonNullElse(comparison.high(), 1.0) > limit
                        || requireNonNullElse(comparison.low(), 1.0) < 1 / limit);
    }

    /** The floor that applied, such as {@code < 20 ms}. Older files do not record its size. */
    public String noiseFloor() {
        Double floor = comparison.noiseFloor();
        return floor == null ? "below the noise floor" : "< " + Numbers.value(floor, comparison.unit());
    }

    /** {@code old → new}, with the names of the two sides. */
    public String sides() {
        return comparison.baseline() + " → " + comparison.candidate();
    }

    /** How it was measured. */
    public String basis() {
        if (comparison.isSameCode()) {
            return "same code";
        }
        if (comparison.pairs() == null) {
            return comparison.oldValue() == null || comparison.newValue() == null ? Numbers.NONE : "not paired";
        }
        return (comparison.basis() == Comparison.Basis.SCREENED ? "screened, " : "")
                + Numbers.count(comparison.pairs(), "pair")
                + (comparison.schedule() == null ? "" : ", " + comparison.schedule());
    }

    /** Its values in one sentence, without its name. */
    public String describe() {
        if (comparison.status() == Comparison.Status.MISSING) {
            return metric() + " was measured in " + comparison.baseline() + ", but not in " + comparison.candidate();
        }
        return (Metric.SCORE.is(comparison.metric()) ? "" : metric() + " ") + oldValue() + " → " + newValue()
                + (comparison.low() == null ? "" : ", interval " + interval());
    }
}
