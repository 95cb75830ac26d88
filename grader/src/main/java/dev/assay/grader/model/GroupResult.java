package dev.assay.grader.model;

import org.jspecify.annotations.Nullable;

/**
 * One solution on one group of cases.
 *
 * @param verdict SKIPPED if too little of it was run to tell, or if a group that it requires did not pass
 * @param score null if nothing was judged, or if the suite is not scored
 * @param maxScore null if there is no bound
 */
public record GroupResult(
        String name,
        Verdict verdict,
        @Nullable Double score,
        @Nullable Double maxScore,
        int passed,
        int cases) {}
