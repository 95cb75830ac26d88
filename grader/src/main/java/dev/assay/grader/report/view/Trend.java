package dev.assay.grader.report.view;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Unit;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.stats.ChangePoints;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one benchmark over several runs. Its texts are ready to show.
 *
 * @param points oldest first; a run that lacks the benchmark has no point
 */
public record Trend(String name, String metric, String unit, List<Point> points, List<Step> steps) {
    /** Older runs are left out of trends. */
    private static final int MAX_RUNS = 200;

    /**
     * One run's value.
     *
     * @param label the start of its commit, or else its date or its number
     */
    public record Point(
            String label,
            double value,
            @Nullable Double low,
            @Nullable Double high) {}

    /**
     * A lasting change of level.
     *
     * @param at the index of the first point at the new level
     * @param ratio new cost over old cost
     * @param before the old level, in the trend's unit
     */
    public record Step(int at, double ratio, double before, double after) {}

    private record Key(String name, String metric, String unit) {}

    /** A trend for each benchmark that appears in at least two runs. Those with steps come first. */
    static List<Trend> of(List<Results> history, Results latest) {
        List<Results> runs = new ArrayList<>(history);
        runs.add(latest);
        Map<Key, List<Point>> series = new LinkedHashMap<>();
        for (int i = Math.max(0, runs.size() - MAX_RUNS); i < runs.size(); i++) {
            points(runs.get(i), label(runs.get(i).environment(), i))
                    .forEach((key, point) -> series.computeIfAbsent(key, unused -> new ArrayList<>())
                            .add(point));
        }
        List<Trend> trends = new ArrayList<>();
        series.forEach((key, points) -> {
            if (points.size() > 1) {
                double[] values = points.stream().mapToDouble(Point::value).toArray();
                trends.add(new Trend(
                        Text.visible(key.name()),
                        Text.visible(Metric.labelOf(key.metric())),
                        Text.visible(key.unit()),
                        points,
                        steps(values, new Unit(key.unit()))));
            }
        });
        trends.sort(Comparator.comparing(trend -> trend.steps().isEmpty()));
        return trends;
    }

    static List<Step> steps(double[] values, Unit unit) {
        return ChangePoints.find(values, Metric.noiseFloorIn(unit)).stream()
                .map(one -> new Step(one.at(), unit.costRatio(one.before(), one.after()), one.before(), one.after()))
                .toList();
    }

    /** Only for a trend that has steps. */
    public Step latestStep() {
        return steps.get(steps.size() - 1);
    }

    private static String label(Environment environment, int index) {
        String commit = environment.commit();
        if (commit != null) {
            return Text.visible(Numbers.commit(commit));
        }
        String started = environment.startedAt();
        return started == null ? "run " + (index + 1) : Text.visible(Numbers.minute(started));
    }

    /** A run's measurements. If it has none, the new values of its comparisons, or else the times of its accepted solutions. */
    private static Map<Key, Point> points(Results run, String label) {
        Map<Key, Point> points = new LinkedHashMap<>();
        List<Measurement> own = Measurement.forHistory(run);
        boolean several = own.stream().map(Measurement::program).distinct().count() > 1;
        for (Measurement one : own) {
            String name =
                    several && !one.name().equals(one.program()) ? one.name() + " [" + one.program() + "]" : one.name();
            points.put(new Key(name, one.metric(), one.unit()), new Point(label, one.value(), one.low(), one.high()));
        }
        for (Comparison one : own.isEmpty() ? run.comparisons() : List.<Comparison>of()) {
            if (one.newValue() != null) {
                points.put(new Key(one.name(), one.metric(), one.unit()), new Point(label, one.newValue(), null, null));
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
                        new Point(label, seconds, null, null));
            }
        }
        return points;
    }
}
