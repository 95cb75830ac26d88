package dev.assay.grader.report.view;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Unit;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.stats.ChangePoints;
import dev.assay.grader.stats.LevelFit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Trends of the values that separate runs measured, each at the speed that the machine had then. */
final class UnpairedTrends {
    private UnpairedTrends() {}

    /** @param runs oldest first */
    static List<Trend> of(List<Results> runs) {
        int first = Math.max(0, runs.size() - Trend.MAX_RUNS);
        List<RunName> names = RunName.of(runs.subList(first, runs.size()));
        Map<TrendKey, List<Trend.Point>> series = new LinkedHashMap<>();
        Map<String, Integer> lastSeen = new HashMap<>();
        Map<String, Integer> longestGap = new HashMap<>();
        Map<TrendKey, Integer> lastPoint = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            for (Map.Entry<TrendKey, Trend.Point> point :
                    points(runs.get(first + i), names.get(i)).entrySet()) {
                series.computeIfAbsent(point.getKey(), unused -> new ArrayList<>())
                        .add(point.getValue());
                lastPoint.put(point.getKey(), i);
                Integer previous = lastSeen.put(point.getKey().name(), i);
                longestGap.merge(
                        point.getKey().name(), Math.max(1, previous == null ? 0 : i - previous - 1), Math::max);
            }
        }
        // A run that timed nothing says nothing about a single benchmark.
        int lastTimed = lastSeen.values().stream().max(Integer::compare).orElse(0);
        List<Trend> trends = new ArrayList<>();
        series.forEach((key, points) -> {
            if (points.size() > 1) {
                double[] values =
                        points.stream().mapToDouble(Trend.Point::value).toArray();
                int next = lastSeen.getOrDefault(key.name(), 0) + 1;
                // One run may be partial, and a benchmark that came back before may do so again.
                boolean removed = lastTimed - next >= longestGap.getOrDefault(key.name(), 1);
                trends.add(key.trend(
                        points,
                        levels(values, new Unit(key.unit())),
                        0,
                        false,
                        lastPoint.getOrDefault(key, 0) == lastTimed,
                        removed ? names.get(next).label() : null));
            }
        });
        return trends;
    }

    static TrendLevels levels(double[] values, Unit unit) {
        double floor = Metric.noiseFloorIn(unit);
        // Far below the floor a value is rounding error, and its logarithm means nothing.
        double least = Math.max(floor / 10, Trend.NEARLY_ZERO);
        LevelFit fit = ChangePoints.fit(Arrays.stream(values)
                .map(value -> Math.log(value > least ? value : least))
                .toArray());
        double[] fitted = new double[values.length];
        Arrays.setAll(
                fitted,
                i -> fit.level(i) > Math.log(least) + 1e-6 ? Math.exp(fit.level(i)) : Math.min(least, values[i]));
        TrendLevels levels = new TrendLevels(fitted, unit.moreIsBetter(), ChangePoints.THRESHOLD, floor);
        for (LevelFit.Shift shift : fit.shifts()) {
            levels.add(shift.at(), shift.until(), doubt(shift, values.length));
        }
        return levels;
    }

    /** A level that only one run has may be that run's noise. */
    private static @Nullable String doubt(LevelFit.Shift shift, int runs) {
        if (shift.at() == runs - 1) {
            return "no later run confirms it";
        }
        if (shift.until() == 1) {
            return "only the first run has the old level";
        }
        return runs <= 3 ? "three runs are too few to confirm it" : null;
    }

    /** A run's measurements. If it has none, the new values of its comparisons, or else the times of its accepted solutions. */
    private static Map<TrendKey, Trend.Point> points(Results run, RunName runName) {
        Map<TrendKey, Trend.Point> points = new LinkedHashMap<>();
        List<Measurement> own = Measurement.forHistory(run);
        boolean several = own.stream().map(Measurement::program).distinct().count() > 1;
        for (Measurement one : own) {
            String name =
                    several && !one.name().equals(one.program()) ? one.name() + " [" + one.program() + "]" : one.name();
            points.put(new TrendKey(name, one.metric(), one.unit()), runName.point(one.value(), one.low(), one.high()));
        }
        for (Comparison one : own.isEmpty() ? run.comparisons() : List.<Comparison>of()) {
            if (one.newValue() != null) {
                points.put(TrendKey.of(one), runName.point(one.newValue(), null, null));
            }
        }
        for (SolutionView solution :
                points.isEmpty() ? ReportModel.of(run, List.of()).solutions() : List.<SolutionView>of()) {
            Double seconds = solution.totalCpuSeconds();
            if (solution.verdict() == Verdict.AC && seconds != null) {
                points.put(
                        new TrendKey(
                                solution.suite() + ": " + solution.name(),
                                Metric.CPU.jsonName(),
                                Unit.SECONDS.symbol()),
                        runName.point(seconds, null, null));
            }
        }
        return points;
    }
}
