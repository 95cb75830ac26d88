package dev.assay.grader.report.view;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.ComparisonCounts;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.support.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The results, arranged as every report needs them.
 *
 * <p>Each part is computed when it is first asked for. So a run of one case loads no statistics, and formats that share
 * a model share the work. It is not thread-safe.
 */
public final class ReportModel {
    /** From worst to best. */
    private static final List<Comparison.Status> STATUS_ORDER = List.of(
            Comparison.Status.REGRESSION,
            Comparison.Status.MISSING,
            Comparison.Status.INCONCLUSIVE,
            Comparison.Status.ACCEPTED,
            Comparison.Status.IMPROVEMENT,
            Comparison.Status.NEW,
            Comparison.Status.UNCHANGED);

    private final Results results;
    private final List<Results> history;
    private final @Nullable String title;
    private @Nullable List<SuiteView> suites;
    private @Nullable List<Comparison> comparisons;
    private @Nullable List<Trend> trends;

    private @Nullable ShortNames shortNames;
    private @Nullable BenchmarkGroups groups;
    private @Nullable List<String> sides;

    private ReportModel(Results results, List<Results> history, @Nullable String title) {
        this.title = title;
        this.results = results;
        this.history = history;
    }

    /** @param history results of earlier commits, oldest first */
    public static ReportModel of(Results results, List<Results> history) {
        return new ReportModel(results, history, null);
    }

    /** @param title what the user calls the report */
    public static ReportModel of(Results results, List<Results> history, @Nullable String title) {
        return new ReportModel(results, history, title);
    }

    public @Nullable String title() {
        return title;
    }

    public ShortNames shortNames() {
        if (shortNames == null) {
            shortNames = ShortNames.of(results);
        }
        return shortNames;
    }

    public BenchmarkGroups groups() {
        if (groups == null) {
            groups = BenchmarkGroups.of(this);
        }
        return groups;
    }

    public Results results() {
        return results;
    }

    List<Results> history() {
        return history;
    }

    public List<SuiteView> suites() {
        if (suites == null) {
            suites = SuiteView.of(results);
        }
        return suites;
    }

    /** The solutions of every suite, in order. */
    public List<SolutionView> solutions() {
        List<SolutionView> solutions = new ArrayList<>();
        for (SuiteView suite : suites()) {
            solutions.addAll(suite.solutions());
        }
        return solutions;
    }

    public List<Trend> trends() {
        if (trends == null) {
            trends = hasTrends() ? Trends.of(history, results) : List.of();
        }
        return trends;
    }

    private boolean hasTrends() {
        return !history.isEmpty() || !results.commits().isEmpty();
    }

    /** Regressions first. Within one status, the largest change comes first. */
    public List<Comparison> comparisons() {
        if (comparisons == null) {
            comparisons = results.comparisons().stream()
                    .sorted(Comparator.<Comparison>comparingInt(one -> STATUS_ORDER.indexOf(one.status()))
                            .thenComparing(one -> !one.likelyRegression())
                            .thenComparingDouble(ReportModel::rank))
                    .toList();
        }
        return comparisons;
    }

    /** Unchanged comparisons keep their order, in which a reader finds one more easily. */
    private static double rank(Comparison comparison) {
        Double ratio = comparison.ratio();
        return ratio == null || comparison.status() == Comparison.Status.UNCHANGED ? 0 : -Math.abs(Math.log(ratio));
    }

    /** Those with one status. The total of a suite with a single case is left out, since it repeats that case. */
    public List<Comparison> comparisons(Comparison.Status status) {
        if (results.comparisons().isEmpty()) {
            return List.of();
        }
        return ComparisonCounts.distinct(comparisons()).stream()
                .filter(one -> one.status() == status)
                .toList();
    }

    /** The inconclusive comparisons that are probably regressions, or the other inconclusive ones. */
    public List<Comparison> undecided(boolean likelyRegression) {
        return comparisons(Comparison.Status.INCONCLUSIVE).stream()
                .filter(one -> one.likelyRegression() == likelyRegression)
                .toList();
    }

    /** Totals before cases, and the programs of one benchmark and metric next to each other. */
    public List<Measurement> measurements() {
        Map<List<String>, List<Measurement>> byBenchmark = new LinkedHashMap<>();
        results.measurements().stream()
                .sorted(Comparator.comparing(one -> one.caseName() != null))
                .forEach(one -> byBenchmark
                        .computeIfAbsent(List.of(one.name(), one.metric()), unused -> new ArrayList<>())
                        .add(one));
        return byBenchmark.values().stream().flatMap(List::stream).toList();
    }

    /** The trends with a slowdown that is not wholly undone, the largest first. */
    List<Trend> worsenedTrends() {
        if (!hasTrends()) {
            return List.of();
        }
        return trends().stream()
                .filter(Trend::hasWorsened)
                .sorted(Comparator.comparingDouble(trend -> -trend.lost().ratio()))
                .toList();
    }

    public List<Finding> findings(Finding.Severity severity) {
        List<Finding> findings = new ArrayList<>();
        for (Finding finding : results.findings()) {
            if (finding.severity() == severity) {
                findings.add(finding);
            }
        }
        return findings;
    }

    /** A solution's name, with its suite where there are several. */
    public String nameOf(SolutionView solution) {
        return nameOf(solution.suite(), solution.name());
    }

    public String nameOf(String suite, String solution) {
        return suites().size() > 1 ? suite + ": " + solution : solution;
    }

    /** Where a finding is: its suite and its file, if it has them. */
    public static String placeOf(Finding finding) {
        return Stream.of(finding.suite(), finding.path())
                .filter(part -> part != null && !part.isEmpty())
                .collect(Collectors.joining("/"));
    }

    /** The file of a finding as the user would type it, or null. */
    public @Nullable String fileOf(Finding finding) {
        String path = finding.path();
        if (path == null || path.startsWith("/") || finding.suite() == null) {
            return path;
        }
        for (SuiteInfo suite : results.suites()) {
            if (suite.name().equals(finding.suite())) {
                return (suite.path() + "/" + path).replaceAll("/+", "/").replaceFirst("^(\\./)+", "");
            }
        }
        return null;
    }

    /** {@code old → new}, if every comparison is between the same two. */
    public @Nullable String sides() {
        if (sides == null) {
            sides = results.comparisons().stream()
                    .map(one -> new ComparisonView(one).sides())
                    .distinct()
                    .toList();
        }
        return sides.size() == 1 ? sides.get(0) : null;
    }

    /** The machine and the method, as labelled lines. */
    public Map<String, String> machineAndMethod() {
        Environment environment = results.environment();
        Map<String, String> details = new LinkedHashMap<>();
        put(details, "started", environment.startedAt());
        put(details, "took", environment.elapsedSeconds() == null ? null : Units.time(environment.elapsedSeconds()));
        put(details, "commit", environment.commit());
        put(details, "processor", environment.processor());
        put(details, "cores", environment.cores());
        put(details, "memory", environment.memoryBytes() == null ? null : Units.size(environment.memoryBytes()));
        put(details, "system", environment.os());
        put(details, "Java", environment.java());
        put(details, "Assay", environment.assay());
        put(details, "runner", environment.runner());
        new TreeMap<>(environment.sandbox()).forEach((layer, state) -> put(details, "sandbox: " + layer, state));
        new TreeMap<>(environment.toolchains()).forEach((name, version) -> put(details, "language: " + name, version));
        new TreeMap<>(environment.method()).forEach((label, value) -> put(details, label, value));
        return details;
    }

    private static void put(Map<String, String> details, String label, @Nullable Object value) {
        if (value != null) {
            details.merge(label, value.toString(), (first, second) -> first + "; " + second);
        }
    }
}
