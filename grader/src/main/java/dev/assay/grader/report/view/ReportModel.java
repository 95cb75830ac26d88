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
 * The results as reports need them.
 *
 * @param history results of earlier commits, oldest first
 * @param comparisons regressions first, and within a status the largest change first
 */
public record ReportModel(
        Results results,
        List<Results> history,
        List<SuiteView> suites,
        List<Comparison> comparisons,
        List<Trend> trends) {
    /** From worst to best. */
    private static final List<Comparison.Status> STATUS_ORDER = List.of(
            Comparison.Status.REGRESSION,
            Comparison.Status.MISSING,
            Comparison.Status.INCONCLUSIVE,
            Comparison.Status.IMPROVEMENT,
            Comparison.Status.NEW,
            Comparison.Status.UNCHANGED);

    public static ReportModel of(Results results, List<Results> history) {
        List<Comparison> comparisons = results.comparisons().stream()
                .sorted(Comparator.<Comparison>comparingInt(one -> STATUS_ORDER.indexOf(one.status()))
                        .thenComparingDouble(ReportModel::rank))
                .toList();
        return new ReportModel(
                results,
                history,
                SuiteView.of(results),
                comparisons,
                history.isEmpty() ? List.of() : Trend.of(history, results));
    }

    public List<SolutionView> solutions() {
        return suites.stream().flatMap(suite -> suite.solutions().stream()).toList();
    }

    /** Rows that show no change keep their order, which is easier to search. */
    private static double rank(Comparison comparison) {
        Double ratio = comparison.ratio();
        return ratio == null || comparison.status() == Comparison.Status.UNCHANGED ? 0 : -Math.abs(Math.log(ratio));
    }

    public List<Comparison> comparisons(Comparison.Status status) {
        return ComparisonCounts.distinct(comparisons).stream()
                .filter(one -> one.status() == status)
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

    /** The trends whose latest step was for the worse, and so still stands. */
    public List<Trend> worsenedTrends() {
        return trends.stream()
                .filter(trend -> !trend.steps().isEmpty() && trend.latestStep().ratio() > 1)
                .toList();
    }

    /** Errors first. */
    public List<Finding> findings() {
        return results.findings().stream()
                .sorted(Comparator.comparing(Finding::severity))
                .toList();
    }

    public List<Finding> findings(Finding.Severity severity) {
        return results.findings().stream()
                .filter(one -> one.severity() == severity)
                .toList();
    }

    /** A solution's name, with its suite where there are several. */
    public String nameOf(SolutionView solution) {
        return suites.size() > 1 ? solution.suite() + ": " + solution.name() : solution.name();
    }

    /** Where a finding is: its suite and its file, as far as it has them. */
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
        List<String> sides = results.comparisons().stream()
                .map(ReportModel::sidesOf)
                .distinct()
                .toList();
        return sides.size() == 1 ? sides.get(0) : null;
    }

    public static String sidesOf(Comparison comparison) {
        return comparison.baseline() + " → " + comparison.candidate();
    }

    /** The machine and the method, as labelled lines. */
    public Map<String, String> machineAndMethod() {
        Environment environment = results.environment();
        Map<String, String> facts = new LinkedHashMap<>();
        put(facts, "started", environment.startedAt());
        put(facts, "took", environment.elapsedSeconds() == null ? null : Units.time(environment.elapsedSeconds()));
        put(facts, "commit", environment.commit());
        put(facts, "processor", environment.processor());
        put(facts, "cores", environment.cores());
        put(facts, "memory", environment.memoryBytes() == null ? null : Units.size(environment.memoryBytes()));
        put(facts, "system", environment.os());
        put(facts, "Java", environment.java());
        put(facts, "Assay", environment.assay());
        put(facts, "runner", environment.runner());
        new TreeMap<>(environment.sandbox()).forEach((layer, state) -> put(facts, "sandbox: " + layer, state));
        new TreeMap<>(environment.toolchains()).forEach((name, version) -> put(facts, "language: " + name, version));
        new TreeMap<>(environment.method()).forEach((label, value) -> put(facts, label, value));
        return facts;
    }

    private static void put(Map<String, String> facts, String label, @Nullable Object value) {
        if (value != null) {
            facts.merge(label, value.toString(), (first, second) -> first + "; " + second);
        }
    }
}
