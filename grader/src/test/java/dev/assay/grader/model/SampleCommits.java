package dev.assay.grader.model;

import dev.assay.grader.model.CommitResult.Revision;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Commits of a history, named like {@code c3}: a letter for the branch, and the position. */
public final class SampleCommits {
    private SampleCommits() {}

    public static Revision revision(String id) {
        int position = Integer.parseInt(id.substring(1));
        return new Revision(id, "Subject of " + id, id.substring(0, 1) + (position - 1), position);
    }

    /** Later positions were measured later. */
    public static CommitResult commit(String id, String base, Comparison... rows) {
        return commit(revision(id), base, revision(id).position(), rows);
    }

    public static CommitResult commit(Revision commit, String base, int second, Comparison... rows) {
        String time = String.format(Locale.ROOT, "2026-01-01T00:00:%02d.000Z", second);
        return new CommitResult(commit, revision(base), "-c ./run", time, null, List.of(rows));
    }

    /** CPU times in seconds, with an interval of 1%. */
    public static Comparison row(String name, @Nullable Double old, @Nullable Double now) {
        return row(name, "s", old, now, 0.01);
    }

    public static Comparison row(String name, String unit, @Nullable Double old, @Nullable Double now, double margin) {
        Double ratio = old == null || now == null || old == 0 ? null : new Unit(unit).costRatio(old, now);
        return ComparisonBuilder.builder()
                .name(name)
                .baseline("old")
                .candidate("new")
                .metric("cpu")
                .unit(unit)
                .oldValue(old)
                .newValue(now)
                .ratio(ratio)
                .low(ratio == null ? null : ratio / (1 + margin))
                .high(ratio == null ? null : ratio * (1 + margin))
                .pairs(8)
                .schedule("duet")
                .threshold(0.05)
                .status(
                        old == null
                                ? Comparison.Status.NEW
                                : now == null ? Comparison.Status.MISSING : Comparison.Status.REGRESSION)
                .build();
    }

    public static Results history(CommitResult... commits) {
        return SampleResults.run("history").set("commits", List.of(commits)).build();
    }
}
