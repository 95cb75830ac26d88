package dev.assay.grader.timing.commits;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.CommitResult.Revision;
import dev.assay.grader.model.Comparison;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses what a commit is measured against. The fixed commit stays for as long as it can, because each change of it adds
 * the error of one measurement to all later values.
 */
public final class FixedCommit {
    private FixedCommit() {}

    /**
     * The commits to try, the best first; the first that builds is used. Those from the store keep the new value comparable
     * with the stored ones. The list ends with the commit itself, and is empty if the commit is the fixed one already.
     *
     * @param line the stored commits of the commit's own line
     * @param range the commits from the start of the range up to the commit itself
     */
    public static List<Revision> candidates(
            List<CommitResult> line, Map<String, CommitResult> stored, List<Revision> range) {
        Revision commit = range.get(range.size() - 1);
        List<Revision> candidates = new ArrayList<>();
        line.stream()
                .filter(CommitResult::hasValues)
                .min(Comparator.<CommitResult, Boolean>comparing(
                                one -> one.commit().position() > commit.position())
                        .thenComparingInt(one -> Math.abs(one.commit().position() - commit.position())))
                .ifPresent(neighbour -> {
                    if (neighbour.base() != null) {
                        candidates.add(neighbour.base());
                    }
                    candidates.add(
                            replacesItsBase(neighbour.comparisons()) ? 0 : candidates.size(), neighbour.commit());
                });
        if (!candidates.isEmpty() && leadsTo(candidates.get(0), commit, stored)) {
            return List.of();
        }
        candidates.addAll(range);
        return candidates;
    }

    /** Whether the commit with these rows has a benchmark that its base lacks, so that later commits need it as their base. */
    public static boolean replacesItsBase(List<Comparison> rows) {
        return rows.stream().anyMatch(row -> row.status() == Comparison.Status.NEW);
    }

    /** Whether {@code start} is the target, or was measured against it, directly or through other bases. */
    private static boolean leadsTo(Revision start, Revision target, Map<String, CommitResult> stored) {
        Set<String> chain = new HashSet<>();
        Revision link = start;
        while (link != null && chain.add(link.id())) {
            CommitResult result = stored.get(link.id());
            link = result == null ? null : result.base();
        }
        return chain.contains(target.id());
    }
}
