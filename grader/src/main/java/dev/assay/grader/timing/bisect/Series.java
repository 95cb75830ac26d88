package dev.assay.grader.timing.bisect;

import dev.assay.grader.model.Comparison;

/** One metric of one benchmark, which a search follows from commit to commit. The fields are those of {@link Comparison}. */
public record Series(String name, String metric) {
    public static Series of(Comparison comparison) {
        return new Series(comparison.name(), comparison.metric());
    }
}
