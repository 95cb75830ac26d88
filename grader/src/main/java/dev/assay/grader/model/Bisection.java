package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the search for the first slow commit found. Every commit is given by its full id.
 *
 * @param commit the commit that brought the slowdown; null unless the outcome is {@link Outcome#FOUND}
 * @param candidates the commits that may have brought it, oldest first; empty if there is a commit, or no slowdown
 * @param commits how many commits come after {@code good}, up to {@code bad}
 * @param subjects the subject of each commit that is named here
 * @param notes sentences on how the answer came about, such as what was done at a merge
 * @param steps in the order in which they were first measured
 */
public record Bisection(
        @Nullable String commit,
        List<String> candidates,
        Outcome outcome,
        String good,
        String bad,
        int commits,
        Map<String, String> subjects,
        List<String> notes,
        List<Step> steps) {

    /** How the search ended. */
    public enum Outcome {
        FOUND,
        /** More than one commit added to the slowdown. */
        SEVERAL_STEPS,
        /** The candidates could not be measured, or could not be told apart. */
        NOT_PINNED,
        NOT_SLOWER,
        /** It stayed open whether the bad commit is slower than the good one. */
        INCONCLUSIVE,
        INTERRUPTED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What a step showed. */
    public enum Result {
        /** The commit is on the fast side of the slowdown. */
        GOOD,
        BAD,
        /** The commit is slower than its parent. */
        CONFIRMED,
        NOT_CONFIRMED,
        INCONCLUSIVE,
        /** The commit does not build, or its program fails. */
        SKIPPED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * One benchmark of one commit, against the good commit or against its parent.
     *
     * @param name as in {@link Comparison}; the same holds for the metric, the ratio and its interval
     * @param note why it was skipped
     */
    public record Step(
            String commit,
            String against,
            Result result,
            String name,
            String metric,
            @Nullable Double ratio,
            @Nullable Double low,
            @Nullable Double high,
            int pairs,
            @Nullable String note) {}
}
