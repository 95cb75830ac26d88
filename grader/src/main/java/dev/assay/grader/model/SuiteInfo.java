package dev.assay.grader.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A suite as it was run.
 *
 * @param path the folder or zip as the user would type it
 * @param timeLimitSeconds before any language's factor
 * @param judging how outputs were judged, in words
 * @param cases every case that was selected, in order
 * @param scoring null if it has no groups
 * @param validation null unless the command was {@code validate}
 */
public record SuiteInfo(
        String name,
        String path,
        double timeLimitSeconds,
        long memoryLimitBytes,
        long outputLimitBytes,
        String judging,
        List<CaseInfo> cases,
        @Nullable Scoring scoring,
        @Nullable Validation validation) {
    /** A suite with no groups. */
    public SuiteInfo(
            String name,
            String path,
            double timeLimitSeconds,
            long memoryLimitBytes,
            long outputLimitBytes,
            String judging,
            List<CaseInfo> cases) {
        this(name, path, timeLimitSeconds, memoryLimitBytes, outputLimitBytes, judging, cases, null, null);
    }

    /**
     * One case of the suite.
     *
     * @param inputBytes null unless a report file was asked for
     * @param inputStart the first few hundred bytes, not escaped; null where they were not kept
     * @param group null if the suite has no groups
     * @param points what it earns if it is accepted with no score from a checker; null if only a checker can say
     * @param sameAs the first of the cases that links make the same run; null for a case that stands alone
     */
    public record CaseInfo(
            String name,
            @Nullable Long inputBytes,
            @Nullable String inputStart,
            @Nullable String group,
            @Nullable Double points,
            @Nullable String sameAs) {
        /** A case in no group. */
        public CaseInfo(String name, @Nullable Long inputBytes, @Nullable String inputStart) {
            this(name, inputBytes, inputStart, null, null);
        }

        /** A case that stands alone. */
        public CaseInfo(
                String name,
                @Nullable Long inputBytes,
                @Nullable String inputStart,
                @Nullable String group,
                @Nullable Double points) {
            this(name, inputBytes, inputStart, group, points, null);
        }
    }

    public SuiteInfo withCases(List<CaseInfo> other) {
        return new SuiteInfo(
                name, path, timeLimitSeconds, memoryLimitBytes, outputLimitBytes, judging, other, scoring, validation);
    }

    public SuiteInfo with(Validation other) {
        return new SuiteInfo(
                name, path, timeLimitSeconds, memoryLimitBytes, outputLimitBytes, judging, cases, scoring, other);
    }
}
