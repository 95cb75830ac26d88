package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonBuilder;
import dev.assay.grader.model.Unit;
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
    public static ComparisonId of(Comparison row) {
        return new ComparisonId(row.name(), row.suite(), row.caseName(), row.params(), row.baseline(), row.candidate());
    }

    /** Starts one of its rows. {@code threshold} is a fraction. */
    public ComparisonBuilder row(String metric, Unit unit, double threshold) {
        return ComparisonBuilder.builder()
                .name(name)
                .suite(suite)
                .caseName(caseName)
                .params(params)
                .baseline(baseline)
                .candidate(candidate)
                .metric(metric)
                .unit(unit.symbol())
                .threshold(threshold);
    }
}
