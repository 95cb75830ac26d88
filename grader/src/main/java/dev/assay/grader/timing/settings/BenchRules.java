package dev.assay.grader.timing.settings;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.Glob;
import dev.assay.grader.support.Spelling;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Direction;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.bisect.Series;
import dev.assay.grader.timing.importers.JmhFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings file as one run uses it. It remembers the benchmarks that it was asked about, ignored ones too, and so knows
 * which patterns match nothing.
 */
public final class BenchRules implements Thresholds {
    private final BenchSettings settings;
    private final Optional<Double> general;
    private final boolean onlyListed;
    private final BiPredicate<String, String> selection;
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    /**
     * @param general the threshold of a benchmark that no entry matches
     * @param onlyListed whether to leave out the benchmarks that are not listed under {@code only}
     */
    BenchRules(BenchSettings settings, Optional<Double> general, boolean onlyListed) {
        this(settings, general, onlyListed, (name, metric) -> !onlyListed || settings.isGated(name));
    }

    private BenchRules(
            BenchSettings settings,
            Optional<Double> general,
            boolean onlyListed,
            BiPredicate<String, String> selection) {
        this.settings = settings;
        this.general = general;
        this.onlyListed = onlyListed;
        this.selection = selection;
    }

    /**
     * These rules, for a run of some series only. A benchmark keeps its other metrics, and so its schedule. Only
     * instructions, which take runs of their own, are left out.
     */
    public BenchRules selecting(Set<Series> series) {
        Set<String> wanted = series.stream()
                .flatMap(one -> Stream.of(one.name(), JmhFile.withoutLabel(one.name())))
                .collect(Collectors.toSet());
        boolean counts = series.stream().anyMatch(one -> Metric.INSTRUCTIONS.is(one.metric()));
        return new BenchRules(
                settings,
                general,
                onlyListed,
                selection.and((name, metric) -> wanted.contains(name) && (counts || !Metric.INSTRUCTIONS.is(metric))));
    }

    @Override
    public OptionalDouble of(String name, String metric) {
        names.add(name);
        Optional<BenchSettings.Entry> entry = settings.entryFor(name, metric);
        if (!selection.test(name, metric)
                || entry.filter(BenchSettings.Entry::ignored).isPresent()) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(entry.flatMap(BenchSettings.Entry::threshold)
                .or(() -> general)
                .orElse(Metric.defaultThresholdOf(metric)));
    }

    @Override
    public Direction direction(String name) {
        return settings.direction(name);
    }

    @Override
    public String currentName(String name, Set<String> others) {
        return settings.renames.stream()
                .flatMap(rename -> rename.apply(name).stream())
                .findFirst()
                .filter(renamed -> !others.contains(renamed))
                .orElse(name);
    }

    @Override
    public Results withoutSmallChanges(Results results) {
        return results.withComparisons(results.comparisons().stream()
                .map(row -> settings.minChangeFor(row)
                        .map(floor -> floor.apply(row))
                        .orElse(row))
                .toList());
    }

    /**
     * A finding for each pattern that matched nothing, as happens when a benchmark is renamed.
     *
     * @param wholeGate whether the run was all that the file's gate runs. Any other run may rightly lack a benchmark.
     */
    public List<Finding> unusedPatterns(Results results, boolean wholeGate) {
        List<Finding> findings = new ArrayList<>();
        // A harness that failed has not named its benchmarks.
        if (!results.complete()
                || results.comparisons().isEmpty()
                || results.comparisons().stream().anyMatch(row -> row.status() == Comparison.Status.MISSING)) {
            return findings;
        }
        for (Glob pattern : onlyListed ? settings.gateOnly : List.<Glob>of()) {
            unused(pattern, "under \"only\"", wholeGate).ifPresent(findings::add);
        }
        for (BenchSettings.Entry entry : settings.entries) {
            // Only the loss of a stricter threshold can let a slowdown pass.
            unused(entry.pattern(), "at " + entry.where(), wholeGate && entry.isStricterThan(general))
                    .ifPresent(findings::add);
        }
        return findings;
    }

    private Optional<Finding> unused(Glob pattern, String place, boolean fails) {
        if (names.stream().anyMatch(name -> BenchSettings.covers(pattern, name))) {
            return Optional.empty();
        }
        String problem = Text.quote(pattern.toString()) + " " + place + " matches no benchmark of this run";
        String fix = Spelling.closest(pattern.toString(), names)
                        .map(name -> "did you mean " + Text.quote(name) + "? Otherwise ")
                        .orElse("")
                + "correct or remove it; a pattern must match a whole name";
        return Optional.of(
                fails
                        ? Finding.error(FindingCode.PATTERN_UNUSED, null, null, problem, fix)
                        : Finding.warning(
                                FindingCode.PATTERN_UNUSED,
                                null,
                                null,
                                problem,
                                fix + ". Leave it if it is for another run"));
    }
}
