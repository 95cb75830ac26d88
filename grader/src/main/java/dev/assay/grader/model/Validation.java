package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.grader.support.Buildable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code validate} adds to a suite.
 *
 * @param strict whether a warning fails the run
 * @param inferred whether the time limit was worked out from the reference solutions
 * @param slowestRight the slowest run that the limit must allow; null if there was none
 * @param fastestTooSlow of the solutions that must be too slow, the slowest run of the fastest; null if there was none
 * @param catches one for each wrong solution that ran
 * @param cover few cases that between them catch every wrong solution that is caught at all
 * @param accepted the findings that the suite accepts
 */
@Buildable
public record Validation(
        boolean strict,
        TimeRule timeRule,
        boolean inferred,
        @Nullable Timed slowestRight,
        @Nullable Timed fastestTooSlow,
        List<Catch> catches,
        List<String> cover,
        List<AcceptedFinding> accepted)
        implements ValidationBuilder.With {

    /**
     * How a time limit should sit among the reference solutions' times.
     *
     * @param multiplier an inferred limit is at least the slowest right run times this
     * @param resolutionSeconds an inferred limit is a multiple of this
     * @param headroom a limit under the slowest right run times this is too near
     * @param margin a too-slow solution under the limit times this is too near
     * @param marginBinds whether no limit can be inferred without that margin
     */
    public record TimeRule(
            double multiplier, double resolutionSeconds, double headroom, double margin, boolean marginBinds) {
        /** For a suite whose format has no rule of its own. */
        public static final TimeRule USUAL = new TimeRule(2, 1, 2, 1.5, false);
    }

    /**
     * One run's CPU time, divided by its language's time factor.
     *
     * @param stopped whether it was cut off, and so would have taken longer
     */
    public record Timed(
            String solution, @JsonProperty("case") String caseName, double seconds, boolean stopped) {}

    /**
     * The cases that a wrong solution fails.
     *
     * @param complete whether it ran on every case
     */
    public record Catch(String solution, List<String> cases, boolean complete) {}
}
