package dev.assay.grader.batch;

import dev.assay.grader.program.Source;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * One solution, to be judged on one suite.
 *
 * @param absence why there is nothing to run, such as a missing submission; else null
 * @param rerun a shell command that runs just this again
 * @param skipRule null to run every case
 * @param share the indexes of the cases that this run takes; null for all
 */
public record GradingJob(
        Suite suite,
        Source source,
        @Nullable String absence,
        @Nullable String rerun,
        @Nullable SkipRule skipRule,
        @Nullable BitSet share) {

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
                null);
    }

    public GradingJob withShare(BitSet cases) {
        return new GradingJob(suite, source, absence, rerun, skipRule, cases);
    }

    boolean takes(int index) {
        return share == null || share.get(index);
    }
}
