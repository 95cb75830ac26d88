package dev.assay.grader.run.batch;

import dev.assay.grader.judge.ReuseRule;
import dev.assay.grader.model.Review;
import dev.assay.grader.model.Student;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.program.Source;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Buildable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One solution, to be judged on one suite.
 *
 * @param absence why there is nothing to run, such as a missing submission; else null
 * @param rerun a shell command that runs just this again
 * @param skipRule null to run every case
 * @param share the indexes of the cases that this run takes; null for all
 * @param origin where a student's solution comes from; null for any other
 * @param reuse null if no stored run may stand for a new one
 */
@Buildable
public record GradingJob(
        Suite suite,
        Source source,
        @Nullable String absence,
        @Nullable String rerun,
        @Nullable SkipRule skipRule,
        @Nullable BitSet share,
        @Nullable Origin origin,
        @Nullable ReuseRule reuse)
        implements GradingJobBuilder.With {

    /**
     * @param student null unless a course system named one
     * @param folder where in the submission the source lies; empty, or ending in {@code /}
     * @param missing whether the student submitted nothing for the suite
     * @param review what was guessed before the build
     */
    public record Origin(@Nullable Student student, String folder, boolean missing, List<Review> review) {}

    /**
     * A job that skips what the suite's groups exclude, or with {@code fail-fast} every case after the first failure.
     */
    public static GradingJob of(Suite suite, Source source, @Nullable String absence, @Nullable String rerun) {
        return new GradingJob(
                suite,
                source.in(suite),
                absence,
                rerun,
                suite.settings().isOn(Setting.FAIL_FAST)
                        ? SkipRule.failFast()
                        : suite.config().scoring() == null ? null : GroupSkips.of(suite, () -> false),
                null,
                null,
                ReuseRule.ANY_VERDICT);
    }

    /** Whether it is meant to reach its time limit, after which its other cases are skipped. */
    boolean endsAtTimeLimit() {
        return skipRule != null && skipRule.expectsTimeLimit();
    }

    /** Whether it is allowed to reach its time limit, after which some of its cases may be skipped. */
    boolean mayEndAtTimeLimit() {
        return skipRule != null && skipRule.allows(Verdict.TLE);
    }

    /** Whether a stored run may show the failure after which its other cases are skipped. */
    boolean mayEndInStore() {
        SkipRule rule = skipRule;
        return reuse != null
                && rule != null
                && Stream.of(Verdict.values()).filter(Verdict::isFailure).anyMatch(rule::allows);
    }

    boolean takes(int index) {
        return share == null || share.get(index);
    }
}
