package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Unit;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the trends of a row of commits or runs. Where they were each measured in pairs with a fixed commit, the values come
 * from {@link PairedLevels}; otherwise they are those that each run measured.
 */
final class Trends {
    private static final String BASE_COMMIT = "base commit";

    /**
     * A place on a trend's axis.
     *
     * @param position versions that were not measured leave a gap in the positions
     * @param base null for a fixed commit that was not itself measured against another
     */
    record Version(
            String id, RunName name, int position, @Nullable String base, List<Comparison> comparisons) {}

    /** What the values of one trend have in common. */
    private record Key(String name, String metric, String unit) {
        static Key of(Comparison comparison) {
            return new Key(comparison.name(), comparison.metric(), comparison.unit());
        }
    }

    private final List<RunName> names;
    private final boolean paired;

    /** The indices of the runs that timed anything. Any other says nothing about a single benchmark. */
    private final NavigableSet<Integer> timed = new TreeSet<>();

    /** The indices of the runs in which a benchmark has a value of any metric, by its name. */
    private final Map<String, NavigableSet<Integer>> seen = new HashMap<>();

    private Trends(List<RunName> names, boolean paired) {
        this.names = names;
        this.paired = paired;
    }

    /** A trend for each benchmark that has at least two values. Those that worsened come first, then those with shifts, and removed ones last. */
    static List<Trend> of(List<Results> history, Results latest) {
        List<Trend> trends;
        if (latest.commits().isEmpty()) {
            List<Results> runs = new ArrayList<>(history);
            runs.add(latest);
            trends = shareABase(runs) ? ofGates(runs) : ofUnpaired(runs);
        } else {
            trends = ofCommits(latest.commits());
        }
        return trends.stream()
                .sorted(Comparator.<Trend, Boolean>comparing(trend -> trend.removedAt() != null)
                        .thenComparing(trend -> !trend.hasWorsened())
                        .thenComparing(trend -> trend.shifts().isEmpty()))
                .toList();
    }

    /** @param commits of one line of history, each at its own position */
    private static List<Trend> ofCommits(List<CommitResult> commits) {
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
        return ofPaired(List.copyOf(byPosition.values()));
    }

    private static Version version(CommitResult.Revision commit, @Nullable String base, List<Comparison> rows) {
        return new Version(commit.id(), RunName.ofCommit(commit.id(), commit.subject()), commit.position(), base, rows);
    }

    /** Whether the runs are gates against one and the same commit. */
    private static boolean shareABase(List<Results> runs) {
        String base = runs.get(0).environment().method().get(BASE_COMMIT);
        return base != null
                && runs.stream()
                        .allMatch(run -> run.kind() == RunKind.GATE
                                && base.equals(run.environment().method().get(BASE_COMMIT)));
    }

    /** @param runs oldest first, with {@link #shareABase one base} */
    private static List<Trend> ofGates(List<Results> runs) {
        List<Version> versions = new ArrayList<>();
        for (RunName name : RunName.of(runs)) {
            int index = versions.size();
            versions.add(new Version(
                    name.label(), name, index, BASE_COMMIT, runs.get(index).comparisons()));
        }
        return ofPaired(versions);
    }

    private static List<Trend> ofPaired(List<Version> versions) {
        Trends axis = new Trends(versions.stream().map(Version::name).toList(), true);
        IntStream.range(0, versions.size())
                .filter(i -> CommitResult.anyRan(versions.get(i).comparisons()))
                .forEach(axis.timed::add);
        List<Trend> trends = new ArrayList<>();
        List<Map<String, Comparison>> sameCode = versions.stream()
                .map(version -> version.comparisons().stream()
                        .filter(Comparison::isSameCode)
                        .collect(Collectors.toMap(Comparison::name, row -> row, (first, second) -> first)))
                .toList();
        axis.series(i -> rows(versions.get(i))).forEach((key, rows) -> {
            Map<String, Comparison> byId = new LinkedHashMap<>();
            for (int i = 0; i < versions.size(); i++) {
                Comparison untouched = sameCode.get(i).get(key.name());
                if (untouched != null) {
                    rows.putIfAbsent(i, untouched);
                    requireNonNull(axis.seen.get(key.name())).add(i);
                }
            }
            rows.forEach((index, row) -> byId.put(versions.get(index).id(), row));
            PairedLevels levels = new PairedLevels(versions, byId);
            Trend trend = axis.trend(key, rows.lastKey(), levels.points(), levels.fit(), levels.gaps());
            // A duet gives no wall time, so a few commits that were interleaved may be the only ones to have it.
            boolean stray = Metric.WALL.is(key.metric())
                    && trend.shifts().isEmpty()
                    && 2 * rows.size() < axis.timed.size()
                    && !trend.current();
            if (trend.points().size() > 1 && !stray) {
                trends.add(trend);
            }
        });
        return trends;
    }

    /** @param all oldest first */
    private static List<Trend> ofUnpaired(List<Results> all) {
        List<Results> runs = all.subList(Math.max(0, all.size() - Trend.MAX_RUNS), all.size());
        Trends axis = new Trends(RunName.of(runs), false);
        List<Trend> trends = new ArrayList<>();
        axis.series(i -> points(runs.get(i), axis.names.get(i))).forEach((key, points) -> {
            if (points.size() > 1) {
                double[] values =
                        points.values().stream().mapToDouble(Trend.Point::value).toArray();
                trends.add(axis.trend(
                        key,
                        points.lastKey(),
                        List.copyOf(points.values()),
                        TrendLevels.ofUnpaired(values, new Unit(key.unit())),
                        0));
            }
        });
        return trends;
    }

    /** Sorts the values of all runs into series, by the index of their run, and notes which run has which benchmark. */
    private <T> Map<Key, SortedMap<Integer, T>> series(IntFunction<Map<Key, T>> valuesOfRun) {
        Map<Key, SortedMap<Integer, T>> series = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            for (Map.Entry<Key, T> value : valuesOfRun.apply(i).entrySet()) {
                series.computeIfAbsent(value.getKey(), unused -> new TreeMap<>())
                        .put(i, value.getValue());
                seen.computeIfAbsent(value.getKey().name(), unused -> new TreeSet<>())
                        .add(i);
                timed.add(i);
            }
        }
        return series;
    }

    /** @param last the index of the run that its last value is from */
    private Trend trend(Key key, int last, List<Trend.Point> points, TrendLevels levels, int unpairedGaps) {
        return new Trend(
                Text.visible(key.name()),
                Text.visible(Metric.labelOf(key.metric())),
                Text.visible(key.unit()),
                points,
                levels.shifts(),
                levels.sinceStart(),
                levels.loss(),
                unpairedGaps,
                paired,
                last == timed.last(),
                removedAt(key.name()));
    }

    /** The label of the run from which on a benchmark is gone; null if it is not. */
    private @Nullable String removedAt(String name) {
        NavigableSet<Integer> runs = requireNonNull(seen.get(name));
        if (paired) {
            Integer next = timed.higher(runs.last());
            return next == null ? null : names.get(next).label();
        }
        // One run may be partial, and a benchmark that came back before may do so again.
        int longestGap = 1;
        int previous = runs.first();
        for (int run : runs) {
            longestGap = Math.max(longestGap, run - previous - 1);
            previous = run;
        }
        return timed.last() - runs.last() > longestGap
                ? names.get(runs.last() + 1).label()
                : null;
    }

    private static Map<Key, Comparison> rows(Version version) {
        Map<Key, Comparison> rows = new LinkedHashMap<>();
        ComparisonCounts.distinct(version.comparisons()).stream()
                .filter(row -> row.newValue() != null)
                .forEach(row -> rows.put(Key.of(row), row));
        return rows;
    }

    /** A run's measurements. If it has none, the new values of its comparisons, or else the times of its accepted solutions. */
    private static Map<Key, Trend.Point> points(Results run, RunName runName) {
        Map<Key, Trend.Point> points = new LinkedHashMap<>();
        List<Measurement> own = Measurement.forHistory(run);
        boolean several = own.stream().map(Measurement::program).distinct().count() > 1;
        for (Measurement one : own) {
            String name =
                    several && !one.name().equals(one.program()) ? one.name() + " [" + one.program() + "]" : one.name();
            points.put(new Key(name, one.metric(), one.unit()), runName.point(one.value(), one.low(), one.high()));
        }
        for (Comparison one : own.isEmpty() ? run.comparisons() : List.<Comparison>of()) {
            if (one.newValue() != null) {
                points.put(Key.of(one), runName.point(one.newValue(), null, null));
            }
        }
        for (SolutionView solution :
                points.isEmpty() ? ReportModel.of(run, List.of()).solutions() : List.<SolutionView>of()) {
            Double seconds = solution.totalCpuSeconds();
            if (solution.verdict() == Verdict.AC && seconds != null) {
                points.put(
                        new Key(
                                solution.suite() + ": " + solution.name(),
                                Metric.CPU.jsonName(),
                                Unit.SECONDS.symbol()),
                        runName.point(seconds, null, null));
            }
        }
        return points;
    }
}
