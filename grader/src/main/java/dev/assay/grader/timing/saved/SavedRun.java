package dev.assay.grader.timing.saved;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.MeasurementBuilder;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.timing.importers.SavedResults;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One saved run, as a side of a comparison or as a part of a history. */
public record SavedRun(String name, Results results) {
    /** What makes two measurements the same benchmark. {@code program} is empty where a run has just one for it. */
    record Key(String name, String program, String metric) {}

    public static SavedRun read(Path file, String name) {
        return new SavedRun(name, SavedResults.read(file));
    }

    /** Whether each value is from a single run of a case, and so is accurate only to a few milliseconds. */
    boolean isGraded() {
        return results.measurements().isEmpty();
    }

    public boolean hasTimings() {
        return !measurements().isEmpty();
    }

    /** What it measured. For a graded run, these are the times and memory of the accepted cases. */
    List<Measurement> measurements() {
        if (isGraded()) {
            return results.results().stream()
                    .filter(row -> row.verdict() == Verdict.AC)
                    .flatMap(SavedRun::measurements)
                    .toList();
        }
        return Measurement.forHistory(results);
    }

    private static Stream<Measurement> measurements(CaseResult row) {
        return Stream.of(
                        measurement(row, Metric.CPU, row.cpuSeconds()),
                        measurement(row, Metric.WALL, row.wallSeconds()),
                        measurement(row, Metric.MEMORY, row.peakMemoryBytes()))
                .flatMap(Optional::stream);
    }

    private static Optional<Measurement> measurement(CaseResult row, Metric metric, @Nullable Number measured) {
        return Optional.ofNullable(measured)
                .map(Number::doubleValue)
                .map(value -> MeasurementBuilder.builder()
                        .name(row.suite() + "/" + row.caseName())
                        .suite(row.suite())
                        .caseName(row.caseName())
                        .program(row.solution())
                        .metric(metric.jsonName())
                        .unit(metric.unit().symbol())
                        .value(value)
                        .samples(List.of(value))
                        .build());
    }

    /** The benchmarks that it ran with several programs. */
    Set<String> namesWithSeveralPrograms() {
        Map<String, String> programs = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (Measurement row : measurements()) {
            if (!programs.computeIfAbsent(row.name(), name -> row.program()).equals(row.program())) {
                names.add(row.name());
            }
        }
        return names;
    }

    /** Its one command, if it timed a single command with no suite. */
    Optional<String> singleCommand() {
        List<Measurement> rows = measurements();
        boolean commands = rows.stream()
                .allMatch(row -> row.program().equals(SavedResults.HYPERFINE)
                        || row.program().equals(row.name()));
        List<String> names = rows.stream().map(Measurement::name).distinct().toList();
        return commands && names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty();
    }

    /** Why its measurements cannot be trusted. The speed of a wrong answer means nothing. */
    public List<String> failures() {
        List<String> failures = new ArrayList<>();
        if (!results.complete()) {
            failures.add("the run was not finished");
        }
        for (SolutionResult solution : results.solutions()) {
            if (solution.verdict() != Verdict.AC) {
                failures.add(solution.solution() + " got " + solution.verdict() + " on " + solution.suite());
            }
        }
        for (Finding finding : results.findings()) {
            if (finding.is(FindingCode.FAILED_RUNS)) {
                failures.add(finding.message());
            }
        }
        return failures;
    }
}
