package dev.assay.grader.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A suite as it was run.
 *
 * @param path the folder or zip as the user would type it
 * @param timeLimitSeconds before any language's factor
 * @param judging how outputs were judged, in words
 * @param cases every case that was selected, in order
 */
public record SuiteInfo(
        String name,
        String path,
        double timeLimitSeconds,
        long memoryLimitBytes,
        long outputLimitBytes,
        String judging,
        List<CaseInfo> cases) {

    /**
     * One case of the suite.
     *
     * @param inputBytes null unless a report file was asked for
     * @param inputStart the first few hundred bytes, not escaped; null where they were not kept
     */
    public record CaseInfo(
            String name,
            @Nullable Long inputBytes,
            @Nullable String inputStart) {}
}
