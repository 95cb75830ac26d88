package dev.assay.grader.report.view;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Trends of versions that were each measured in pairs with a fixed commit. */
final class PairedTrends {
    private static final String BASE_COMMIT = "base commit";

    /**
     * A place on a trend's axis.
     *
     * @param position versions that were not measured leave a gap in the positions
     * @param base null for a fixed commit that was not itself measured against another
     */
    record Version(
            String id, RunName name, int position, @Nullable String base, List<Comparison> comparisons) {}

    private PairedTrends() {}

    /** @param commits of one line of history, each at its own position */
    static List<Trend> ofCommits(List<CommitResult> commits) {
        TreeMap<Integer, Version> byPosition = new TreeMap<>();
        Map<Integer, String> parents = new HashMap<>();
        for (CommitResult one : commits) {
            CommitResult.Revision base = one.base();
            byPosition.put(
                    one.commit().position(), version(one.commit(), base == null ? null : base.id(), one.comparisons()));
            parents.put(
                    one.commit().position() - 1, Objects.toString(one.commit().parent(), ""));
        }
        int last = byPosition.lastKey();
        for (CommitResult one : commits) {
            CommitResult.Revision base = one.base();
            // After a rebase the fixed commit still serves for measuring, but may no longer be part of the line.
            if (base != null
                    && base.position() < last
                    && parents.getOrDefault(base.position(), base.id()).equals(base.id())) {
                byPosition.putIfAbsent(base.position(), version(base, null, List.of()));
            }
        }
        return trends(List.copyOf(byPosition.values()));
    }

    private static Version version(CommitResult.Revision commit, @Nullable String base, List<Comparison> rows) {
        return new Version(commit.id(), RunName.ofCommit(commit.id(), commit.subject()), commit.position(), base, rows);
    }

    /** Whether the runs are gates against one and the same commit. */
    static boolean shareABase(List<Results> runs) {
        String base = runs.get(0).environment().method().get(BASE_COMMIT);
        return base != null
                && runs.stream()
                        .allMatch(run -> run.kind() == RunKind.GATE
                                && base.equals(run.environment().method().get(BASE_COMMIT)));
    }

    /** @param runs oldest first, with {@link #shareABase one base} */
    static List<Trend> ofGates(List<Results> runs) {
        List<Version> versions = new ArrayList<>();
        for (RunName name : RunName.of(runs)) {
            int index = versions.size();
            versions.add(new Version(
                    name.label(), name, index, BASE_COMMIT, runs.get(index).comparisons()));
        }
        return trends(versions);
    }

    private static List<Trend> trends(List<Version> versions) {
        Map<TrendKey, Map<String, Comparison>> series = new LinkedHashMap<>();
        Map<String, Integer> lastSeen = new HashMap<>();
        for (Version version : versions) {
            for (Comparison row : ComparisonCounts.distinct(version.comparisons())) {
                if (row.newValue() != null) {
                    series.computeIfAbsent(TrendKey.of(row), unused -> new LinkedHashMap<>())
                            .put(version.id(), row);
                    lastSeen.put(row.name(), version.position());
                }
            }
        }
        List<Version> timed = versions.stream()
                .filter(version -> CommitResult.anyRan(version.comparisons()))
                .toList();
        List<Trend> trends = new ArrayList<>();
        series.forEach((key, rows) -> {
            PairedLevels levels = new PairedLevels(versions, rows);
            List<Trend.Point> points = levels.points();
            TrendLevels fitted = levels.fit();
            boolean current = rows.containsKey(timed.get(timed.size() - 1).id());
            String removedAt = timed.stream()
                    .filter(version -> version.position() > lastSeen.getOrDefault(key.name(), 0))
                    .map(version -> version.name().label())
                    .findFirst()
                    .orElse(null);
            // A duet gives no wall time, so a few commits that were interleaved may be the only ones to have it.
            boolean stray = Metric.WALL.is(key.metric())
                    && fitted.shifts().isEmpty()
                    && 2 * rows.size() < timed.size()
                    && !current;
            if (points.size() > 1 && !stray) {
                trends.add(key.trend(points, fitted, levels.gaps(), true, current, removedAt));
            }
        });
        return trends;
    }
}
