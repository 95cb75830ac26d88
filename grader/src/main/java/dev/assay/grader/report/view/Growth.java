package dev.assay.grader.report.view;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.stats.PowerFit;
import dev.assay.grader.stats.PowerFit.Point;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A chart of CPU time, in seconds, against the input's size in bytes. Its texts are ready to show.
 *
 * @param title a suite
 * @param omitted how many more series there were
 */
public record Growth(String title, List<Series> series, int omitted) {
    /** More lines than this cannot be told apart. */
    private static final int MAX_SERIES = 8;

    private static final int MAX_POINTS = 200;

    /** A smaller change than these factors may be noise: along a fitted curve, and between the ends of bare points. */
    private static final double MIN_FITTED_FACTOR = 1.2;

    private static final double MIN_FACTOR = 2;

    /** Single runs of a process differ by a few milliseconds whatever the input is. */
    private static final double MIN_SECONDS = 0.02;

    /**
     * One program's times.
     *
     * @param fit null if the points do not support one
     */
    public record Series(
            String name, List<Point> points, @Nullable PowerFit fit) {}

    /** The charts whose sizes cover a wide enough range, and in which some time changes with the size. */
    public static List<Growth> of(ReportModel model) {
        return model.suites().stream()
                .map(suite -> bySize(suite, model.results().measurements()))
                .filter(chart -> chart.series().stream().anyMatch(chart::changesWithSize))
                .toList();
    }

    private boolean changesWithSize(Series one) {
        List<Point> points = one.points();
        PowerFit fit = one.fit();
        if (fit != null && (fit.low() > 0 || fit.high() < 0)) {
            double first = fit.at(points.get(0).size());
            return differ(first, fit.at(points.get(points.size() - 1).size()), MIN_FITTED_FACTOR);
        }
        int quarter = Math.max(1, points.size() / 4);
        double small = medianTime(points.subList(0, quarter));
        double large = medianTime(points.subList(points.size() - quarter, points.size()));
        return differ(small, large, MIN_FACTOR) && large - small >= MIN_SECONDS;
    }

    private static boolean differ(double a, double b, double factor) {
        return Math.max(a, b) >= factor * Math.min(a, b);
    }

    private static double medianTime(List<Point> points) {
        return StatUtils.percentile(points.stream().mapToDouble(Point::time).toArray(), 50);
    }

    /** Only accepted runs count: one that was stopped or went wrong did not do the whole work. */
    private static Growth bySize(SuiteView suite, List<Measurement> measurements) {
        Map<String, SuiteInfo.CaseInfo> cases = suite.caseInfos();
        Map<String, List<Point>> programs = new LinkedHashMap<>();
        for (Measurement one : measurements) {
            if (suite.name().equals(one.suite()) && Metric.CPU.is(one.metric())) {
                add(programs, one.program(), cases.get(one.caseName()), one.value());
            }
        }
        List<SolutionView> bestFirst = suite.solutions().stream()
                .filter(solution -> !programs.containsKey(solution.name()))
                .sorted(Comparator.comparing(
                        solution -> solution.verdict() != Verdict.AC && solution.verdict() != Verdict.TLE))
                .toList();
        for (SolutionView solution : bestFirst) {
            for (CaseResult result : solution.results()) {
                if (result.verdict() == Verdict.AC && result.cpuSeconds() != null) {
                    add(programs, solution.name(), cases.get(result.caseName()), result.cpuSeconds());
                }
            }
        }
        programs.values().removeIf(points -> !PowerFit.spreads(points, 4));
        List<Series> series = programs.entrySet().stream()
                .limit(MAX_SERIES)
                .map(line -> {
                    List<Point> points = thin(line.getValue());
                    return new Series(
                            Text.visible(line.getKey()),
                            points,
                            PowerFit.withStartUp(points).orElse(null));
                })
                .toList();
        return new Growth(Text.visible(suite.name()), series, programs.size() - series.size());
    }

    private static void add(
            Map<String, List<Point>> programs, String program, SuiteInfo.@Nullable CaseInfo info, double seconds) {
        Long bytes = info == null ? null : info.inputBytes();
        if (bytes != null && bytes > 0 && seconds > 0) {
            programs.computeIfAbsent(program, unused -> new ArrayList<>()).add(new Point((double) bytes, seconds));
        }
    }

    /** The points in order of size. If there are too many, an evenly spaced selection that keeps both ends. */
    private static List<Point> thin(List<Point> points) {
        List<Point> sorted =
                points.stream().sorted(Comparator.comparingDouble(Point::size)).toList();
        int kept = Math.min(sorted.size(), MAX_POINTS);
        return IntStream.range(0, kept)
                .mapToObj(i -> sorted.get((int) ((long) i * (sorted.size() - 1) / (kept - 1))))
                .toList();
    }
}
