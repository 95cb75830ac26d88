package dev.assay.grader.measure;

import dev.assay.grader.model.Comparison;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a comparison is about. The fields are those of {@link Comparison}. */
public record ComparisonId(
        String name,
        @Nullable String suite,
        @Nullable String caseName,
        Map<String, String> params,
        String baseline,
        String candidate) {}
