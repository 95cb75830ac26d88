package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.assay.grader.support.Buildable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one benchmark, in a baseline and in a candidate.
 *
 * @param name unique for a metric; it includes JMH parameters
 * @param metric see {@link Metric}
 * @param unit see {@link Unit}
 * @param ratio new cost over old cost, so above 1 is always worse; null when the old cost is 0 or a side is absent
 * @param low the lower end of the ratio's interval
 * @param pairs null if the sides were not measured in pairs
 * @param threshold as a fraction: 0.05 is 5%
 * @param note what limits this comparison, or what would settle it
 * @param oldSamples the observations in {@code unit}; in round order when paired
 * @param noiseFloor a difference smaller than this, in {@code unit}, counts as no change; null if there is no floor, or
 *     if the file does not say
 * @param causes the functions whose cost changed most, largest first; empty unless the change was profiled
 * @param explanation null unless it is a regression or a gain, and its causes were asked for
 * @param likelyRegression whether it is inconclusive, and probably a regression; it then fails the run
 * @param basis what the status rests on; null if the row does not say
 */
@Buildable
public record Comparison(
        String name,
        @Nullable String suite,
        @JsonProperty("case") @Nullable String caseName,
        Map<String, String> params,
        String baseline,
        String candidate,
        String metric,
        String unit,
        @JsonProperty("old") @Nullable Double oldValue,
        @JsonProperty("new") @Nullable Double newValue,
        @Nullable Double ratio,
        @Nullable Double low,
        @Nullable Double high,
        @Nullable Integer pairs,
        @Nullable String schedule,
        double threshold,
        Status status,
        @Nullable String note,
        List<Double> oldSamples,
        List<Double> newSamples,
        @Nullable Double noiseFloor,
        List<Cause> causes,
        @Nullable Explanation explanation,
        boolean likelyRegression,
        @Nullable Basis basis)
        implements ComparisonBuilder.With {

    /** A counter's direction comes from the settings and not from its unit, so it shows only once the values differ. */
    public boolean moreIsBetter() {
        return new Unit(unit).moreIsBetter()
                || (ratio != null && oldValue != null && newValue != null && (newValue - oldValue) * (ratio - 1) < 0);
    }

    /** Whether it is a regression, or probably one. */
    public boolean gotWorse() {
        return status == Status.REGRESSION || likelyRegression;
    }

    /** Whether it was not timed, because the change cannot touch it. It then has no values. */
    public boolean isSameCode() {
        return basis == Basis.SAME_CODE;
    }

    /** Whether measuring ended before it had its first pair. */
    public boolean isNotRun() {
        return status == Status.INCONCLUSIVE && basis == null && pairs == null && oldValue == null && newValue == null;
    }

    public Comparison explained(List<Cause> found, Explanation how) {
        return withCauses(found).withExplanation(how);
    }

    /**
     * The same figures without a decision, because something beside them puts them in doubt. A regression becomes a
     * likely one, and so still fails. A row that compares nothing stays as it is.
     */
    public Comparison undecided(String why) {
        return undecided(why, gotWorse());
    }

    /** Like {@link #undecided(String)}, where other measurements say whether it is probably a regression. */
    public Comparison undecided(String why, boolean likely) {
        return oldValue == null || newValue == null
                ? this
                : with().status(Status.INCONCLUSIVE)
                        .likelyRegression(likely)
                        .note(note == null ? why : why + "; " + note)
                        .build();
    }

    /** What a status rests on. */
    public enum Basis {
        SAME_CODE,
        SCREENED,
        MEASURED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What the interval shows. */
    public enum Status {
        REGRESSION,
        /** A regression that a commit of the change declares as intended. */
        ACCEPTED,
        IMPROVEMENT,
        UNCHANGED,
        INCONCLUSIVE,
        MISSING,
        NEW;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
