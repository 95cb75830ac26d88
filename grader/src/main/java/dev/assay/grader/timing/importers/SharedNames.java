package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.support.Text;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the names that stand for several benchmarks, whose figures must not be pooled.
 *
 * <p>Where the programs are not named, a name that comes again is either another run of the harness, or another program's
 * benchmark. Another run repeats every name, and gives a similar time.
 */
final class SharedNames {
    /**
     * Times of one name that differ by a larger factor are not taken for runs of one benchmark, unless the harness says so.
     * Their spread would hide that one of two programs has doubled its time.
     */
    private static final double MAX_SPREAD = 1.4;

    /** The processes that ran each benchmark, for the harnesses that {@link #ran say so}. */
    private final Map<Benchmark, Set<Integer>> processes = new LinkedHashMap<>();

    private final Set<Benchmark> shared = new HashSet<>();

    /** The benchmarks from programs that the harness could have named, and did not. */
    private final Set<Benchmark> ofUnknownPrograms = new LinkedHashSet<>();

    record Benchmark(String name, Origin origin) {}

    /** A process runs each benchmark once, so a second call for one process means that two share the name. */
    void ran(Benchmark benchmark, int process, boolean programUnknown) {
        if (!processes.computeIfAbsent(benchmark, key -> new HashSet<>()).add(process)) {
            add(benchmark);
        }
        if (programUnknown) {
            ofUnknownPrograms.add(benchmark);
        }
    }

    void add(Benchmark benchmark) {
        shared.add(benchmark);
    }

    /** Adds those that ran more often than the harness did. {@code oneRound} says that it ran once. */
    void checkCounts(boolean oneRound) {
        int runs = oneRound
                ? 1
                : ofUnknownPrograms.stream().mapToInt(this::processCount).min().orElse(1);
        ofUnknownPrograms.stream()
                .filter(benchmark -> processCount(benchmark) > runs)
                .forEach(this::add);
    }

    private int processCount(Benchmark benchmark) {
        return processes.getOrDefault(benchmark, Set.of()).size();
    }

    /** Adds it if the times of its processes are too far apart. */
    void checkTimes(Benchmark benchmark, DoubleSummaryStatistics times, double noiseFloor) {
        if (ofUnknownPrograms.contains(benchmark) && times.getMax() > MAX_SPREAD * times.getMin() + noiseFloor) {
            add(benchmark);
        }
    }

    /** A further figure goes with its benchmark. */
    boolean contains(Benchmark figure) {
        return shared.stream()
                .anyMatch(one -> one.origin().equals(figure.origin())
                        && (figure.name().equals(one.name())
                                || (figure.name().startsWith(MeasurementCollector.subName(one.name(), ""))
                                        && !processes.containsKey(figure))));
    }

    List<Finding> findings() {
        String fix = ofUnknownPrograms.isEmpty()
                ? "give each a name of its own"
                : "add 2>&1 to the command, since the harness names its programs on standard error; or give each a name of its own";
        return shared.stream()
                .map(Benchmark::name)
                .sorted()
                .map(name -> Finding.error(
                        FindingCode.NO_SCORE,
                        null,
                        null,
                        "several benchmarks are named " + Text.quote(name)
                                + ", and nothing in the results tells them apart, so they count as not measured",
                        fix))
                .toList();
    }
}
