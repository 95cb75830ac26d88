package dev.assay.grader.measure;

import dev.assay.grader.model.Comparison;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a comparison is about. The fields are those of {@link Comparison}. */
public record ComparisonId(
        String name,
        @Nullable String suite,
        @Nullable String caseName,
        Map<String, String> params,
        String baseline,
        String candidate) {

    /** A comparison that has no figures, because a side is absent or failed. */
    public Comparison without(String metric, String unit, double threshold, Comparison.Status status, String note) {
        return new Comparison(
                name, suite, caseName, params, baseline, candidate, metric, unit, null, null, null, null, null, null,
                null, threshold, status, note, List.of(), List.of());
    }
}
