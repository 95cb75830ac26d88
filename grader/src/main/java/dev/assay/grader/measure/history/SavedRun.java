package dev.assay.grader.measure.history;

import dev.assay.grader.measure.importers.SavedResults;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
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
    /** What makes two figures the same benchmark. {@code program} is empty where a run has just one for it. */
    record Key(String name, String program, String metric) {}

    public static SavedRun read(Path file, String name) {
        return new SavedRun(name, SavedResults.read(file));
    }

    /** Whether each figure is from a single short run of a case, and so only good to a few milliseconds. */
    boolean isGraded() {
        return results.measurements().isEmpty();
    }

    public boolean hasTimings() {
        return !measurements().isEmpty();
    }

    /** What it timed. A gate's base is left out, since it is another commit. */
    List<Measurement> measurements() {
        if (isGraded()) {
            return results.results().stream()
                    .filter(row -> row.verdict() == Verdict.AC)
                    .flatMap(SavedRun::measurements)
                    .toList();
        }
        Set<String> bases = new HashSet<>();
        if (results.command().equals("gate")) {
            results.comparisons().forEach(comparison -> bases.add(comparison.baseline()));
        }
        return results.measurements().stream()
                .filter(row -> !bases.contains(row.program()))
                .toList();
    }

    private static Stream<Measurement> measurements(CaseResult row) {
        return Stream.of(
                        measurement(row, "cpu", "s", row.cpuSeconds()),
                        measurement(row, "wall", "s", row.wallSeconds()),
                        measurement(row, "memory", "B", row.peakMemoryBytes()))
                .flatMap(Optional::stream);
    }

    private static Optional<Measurement> measurement(
            CaseResult row, String metric, String unit, @Nullable Number figure) {
        return Optional.ofNullable(figure)
                .map(Number::doubleValue)
                .map(value -> new Measurement(
                        row.suite() + "/" + row.caseName(),
                        row.suite(),
                        row.caseName(),
                        Map.of(),
                        row.solution(),
                        metric,
                        unit,
                        value,
                        null,
                        null,
                        List.of(value)));
    }

    /** The benchmarks that it ran with several programs. */
    Set<String> contested() {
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
    Optional<String> loneCommand() {
        List<Measurement> rows = measurements();
        boolean commands = rows.stream()
                .allMatch(row -> row.program().equals(SavedResults.HYPERFINE)
                        || row.program().equals(row.name()));
        List<String> names = rows.stream().map(Measurement::name).distinct().toList();
        return commands && names.size() == 1 ? Optional.of(names.get(0)) : Optional.empty();
    }

    /** Why its figures cannot be trusted: a fast wrong answer proves nothing. */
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
