package dev.assay.grader.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One commit of a history, measured in pairs with a fixed commit.
 *
 * @param base the fixed commit; null if there was none that builds
 * @param workload the build command and the flags that say what is timed; only equal workloads share a trend
 * @param measuredAt in ISO 8601, in UTC
 * @param failure why the commit, or some of its benchmarks, could not be measured
 * @param comparisons of the commit with its base
 */
public record CommitResult(
        Revision commit,
        @Nullable Revision base,
        String workload,
        String measuredAt,
        @Nullable String failure,
        List<Comparison> comparisons) {

    /**
     * A commit, with enough of its place in git's order to draw a trend without git.
     *
     * @param parent the id of its first parent
     * @param position one more than its first parent's
     */
    public record Revision(
            String id, String subject, @Nullable String parent, int position) {
        /** The id as git shortens it. */
        public String shortId() {
            return id.substring(0, Math.min(7, id.length()));
        }
    }

    /** Whether any benchmark ran at this commit. */
    public boolean hasValues() {
        return anyRan(comparisons);
    }

    /** Whether a step of the threshold's size could hide in one of its intervals. */
    public boolean isImprecise() {
        return comparisons.stream().anyMatch(CommitResult::isImprecise);
    }

    /** Whether a compared benchmark may have changed, and its interval is wider than its threshold. */
    public static boolean isImprecise(Comparison row) {
        return row.status() != Comparison.Status.UNCHANGED
                && row.ratio() != null
                && (row.high() == null || row.high() > row.ratio() * (1 + row.threshold()));
    }

    /** Whether the new side of any comparison ran, or had no need to. The row of a new benchmark need not hold its value. */
    public static boolean anyRan(List<Comparison> rows) {
        return rows.stream()
                .anyMatch(one -> one.newValue() != null || one.isSameCode() || one.status() == Comparison.Status.NEW);
    }
}
