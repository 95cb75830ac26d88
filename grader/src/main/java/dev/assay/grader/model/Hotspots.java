package dev.assay.grader.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one program spends its time, or allocates its memory.
 *
 * @param functions the most costly first
 * @param explanation its frames have only a new cost, which is a share of the program's total
 */
public record Hotspots(List<Hotspot> functions, Explanation explanation) {
    /**
     * A function, with its calls to the language's standard library.
     *
     * @param share of the total: 0.07 is 7%
     * @param noise how far the share may be off by chance; null if the profiles do not show that
     * @param through the library function that has most of the cost, if one does
     */
    public record Hotspot(
            String function,
            double share,
            @Nullable Double noise,
            @Nullable String through) {}

    /** Nothing was profiled, for this reason. */
    public static Hotspots none(String reason) {
        return new Hotspots(List.of(), Explanation.none("Not profiled: " + reason + "."));
    }
}
