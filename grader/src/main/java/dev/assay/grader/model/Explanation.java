package dev.assay.grader.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the {@link Cause}s of a change or the {@link Hotspots} of a program were found, or why there are none.
 *
 * @param benchmark what was profiled; for a suite's total, this is one of its cases
 * @param method the profiler and what it counted; null if nothing was profiled
 * @param notes what limits the causes, or why nothing was profiled
 * @param frames the tree of calls, with each frame before the frames that it calls
 */
public record Explanation(
        @Nullable String benchmark, @Nullable String method, List<String> notes, List<Frame> frames) {

    /**
     * A function on one path of calls. Its costs include all that it calls, and are shares of the old total.
     *
     * @param depth 0 for a function that has no caller
     */
    public record Frame(
            String function,
            int depth,
            @JsonProperty("old") double oldShare,
            @JsonProperty("new") double newShare) {}

    /** Nothing was profiled, for this reason. */
    public static Explanation none(String reason) {
        return new Explanation(null, null, List.of(reason), List.of());
    }
}
