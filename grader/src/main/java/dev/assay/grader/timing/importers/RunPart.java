package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One file of a run. Its benchmarks get their final names only when the parts are joined, since other parts may share them. */
public final class RunPart {
    private final String file;
    private final Results results;

    /** One for each measurement. */
    private final List<Origin> origins;

    private record Benchmark(String name, Origin origin) {}

    RunPart(String file, Results results, List<Origin> origins) {
        this.file = file;
        this.results = results;
        this.origins = origins;
    }

    /** Results that Assay wrote. Their names tell their benchmarks apart already. */
    static RunPart of(String file, Results results) {
        return new RunPart(
                file, results, Collections.nCopies(results.measurements().size(), Origin.UNKNOWN));
    }

    public String file() {
        return file;
    }

    public @Nullable String startedAt() {
        return results.environment().startedAt();
    }

    /** This part as a whole run. */
    public Results results() {
        return join(List.of(this));
    }

    RunPart withFinding(Finding finding) {
        return new RunPart(file, results.plusFindings(List.of(finding)), origins);
    }

    /** Whether another tool measured it. */
    public boolean isImported() {
        return results.kind() == RunKind.OTHER && results.suites().isEmpty();
    }

    /**
     * Why this and the other cannot be parts of one run; empty if they can.
     *
     * @param settingsTellApart false where the files may be a history, in which a benchmark's settings can change
     */
    public Optional<String> conflictWith(RunPart other, boolean settingsTellApart) {
        if (!(isImported() && other.isImported()) && !(isBench() && other.isBench())) {
            return Optional.of("only the results of other harnesses, or of assay bench, can be joined");
        }
        String commit = results.environment().commit();
        String otherCommit = other.results.environment().commit();
        if (commit != null && otherCommit != null && !commit.equals(otherCommit)) {
            return Optional.of("they are of different commits");
        }
        Set<Benchmark> others = other.benchmarks(settingsTellApart);
        return benchmarks(settingsTellApart).stream()
                .filter(others::contains)
                .findFirst()
                .map(shared -> "both hold the benchmark " + Text.quote(shared.name()));
    }

    /** Whether it is of a kind that can be one of several parts. */
    public boolean isJoinable() {
        return isImported() || isBench();
    }

    private boolean isBench() {
        return results.kind() == RunKind.BENCH && results.shard() == null;
    }

    private Set<Benchmark> benchmarks(boolean withSettings) {
        Set<Benchmark> benchmarks = new LinkedHashSet<>();
        for (int i = 0; i < origins.size(); i++) {
            Origin origin = origins.get(i);
            benchmarks.add(new Benchmark(
                    results.measurements().get(i).name(),
                    withSettings ? origin : new Origin(origin.subject(), Map.of())));
        }
        return benchmarks;
    }

    /** Joins parts without a {@link #conflictWith conflict}. Benchmarks that share a name get what tells them apart. */
    public static Results join(List<RunPart> parts) {
        Map<String, Set<Origin>> originsByName = new HashMap<>();
        for (RunPart part : parts) {
            part.benchmarks(true)
                    .forEach(one -> originsByName
                            .computeIfAbsent(one.name(), name -> new LinkedHashSet<>())
                            .add(one.origin()));
        }
        Map<String, Map<Origin, String>> suffixes = new HashMap<>();
        originsByName.forEach((name, origins) -> suffixes.put(name, Origin.suffixes(origins)));
        List<Measurement> measurements = new ArrayList<>();
        for (RunPart part : parts) {
            for (int i = 0; i < part.origins.size(); i++) {
                Measurement one = part.results.measurements().get(i);
                String suffix = Objects.requireNonNull(suffixes.get(one.name())).get(part.origins.get(i));
                measurements.add(one.identifiedBy(one.name() + suffix, one.origin()));
            }
        }
        Results first = parts.get(0).results;
        if (parts.size() == 1) {
            return first.withMeasurements(measurements);
        }
        return ResultsBuilder.builder()
                .command(first.command())
                .complete(parts.stream().allMatch(part -> part.results.complete()))
                .environment(first.environment().withMethod("merged from", Text.count(parts.size(), "file")))
                .suites(all(parts, Results::suites))
                .results(all(parts, Results::results))
                .solutions(all(parts, Results::solutions))
                .findings(all(parts, Results::findings))
                .comparisons(all(parts, Results::comparisons))
                .measurements(measurements)
                .build();
    }

    private static <T> List<T> all(List<RunPart> parts, Function<Results, List<T>> field) {
        return parts.stream()
                .flatMap(part -> field.apply(part.results).stream())
                .distinct()
                .toList();
    }
}
