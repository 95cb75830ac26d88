package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Metric;
import dev.assay.grader.timing.Direction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one Google Benchmark process into figures. An aggregate counts only where the repetitions are left out. */
final class GoogleBenchmarkRows {
    private static final List<String> AGGREGATES = List.of("mean", "median", "stddev", "cv");

    private final MeasurementCollector figures;
    private final List<Row> rows = new ArrayList<>();

    /**
     * @param family the same for the rows of one registered benchmark; empty if the format does not give it
     * @param aggregate such as {@code mean}; empty for a repetition, and null if the format does not say which it is
     */
    record Row(
            String name,
            String family,
            @Nullable String aggregate,
            ReportedUnit unit,
            double realTime,
            double cpuTime,
            Map<String, Double> counters) {}

    GoogleBenchmarkRows(MeasurementCollector figures) {
        this.figures = figures;
    }

    /** @param executable as it was started; empty if the output does not name it */
    void startProcess(String executable, Map<String, String> context) {
        if (executable.isEmpty()) {
            figures.fromUnknownProgram();
            return;
        }
        Origin origin =
                Origin.ofProgram(executable.replaceFirst("(?s).*[/\\\\]", "")).withSetting("path", executable);
        for (Map.Entry<String, String> entry : context.entrySet()) {
            origin = origin.withSetting(entry.getKey(), entry.getValue());
        }
        figures.from(origin);
    }

    void add(Row row) {
        rows.add(row);
    }

    void endProcess() {
        Set<String> names = new HashSet<>();
        rows.forEach(row -> names.add(row.name()));
        Set<String> repeated = new HashSet<>();
        Map<String, Row> summaries = new LinkedHashMap<>();
        Map<String, String> families = new HashMap<>();
        String previous = "";
        for (Row row : rows) {
            String aggregate = row.aggregate() != null ? row.aggregate() : aggregateByName(row.name(), names);
            String name = aggregate.isEmpty()
                    ? row.name()
                    : row.name().replaceFirst("_" + Pattern.quote(aggregate) + "$", "");
            if (!families.computeIfAbsent(name, key -> row.family()).equals(row.family())) {
                figures.ambiguous(name);
            }
            if (aggregate.isEmpty()) {
                // Repetitions follow each other, unless they are interleaved, and then they have aggregates.
                boolean apart =
                        row.family().isEmpty() && !row.name().equals(previous) && !names.contains(row.name() + "_mean");
                if (repeated.add(row.name())) {
                    figures.ran(row.name());
                } else if (apart) {
                    figures.ambiguous(row.name());
                }
                previous = row.name();
                addFigures(row.name(), row);
            } else if (aggregate.equals("mean") || aggregate.equals("median")) {
                // The median follows the mean, and replaces it. Old versions have no median.
                summaries.put(name, row);
            }
        }
        summaries.forEach((name, row) -> {
            if (!repeated.contains(name)) {
                figures.ran(name);
                addFigures(name, row);
            }
        });
        rows.clear();
        figures.startProcess();
    }

    /** A benchmark of its own may be named {@code BM_mean}, but then there is no {@code BM_stddev} beside it. */
    private static String aggregateByName(String name, Set<String> names) {
        int split = name.lastIndexOf('_');
        String stem = name.substring(0, Math.max(0, split));
        String last = name.substring(split + 1);
        boolean summarised = names.contains(stem + "_mean") && names.contains(stem + "_stddev");
        return summarised && (AGGREGATES.contains(last) || names.contains(stem)) ? last : "";
    }

    private void addFigures(String name, Row row) {
        // With a manual time, such as a GPU's, the CPU time is that of waiting for it.
        if (!name.contains("/manual_time")) {
            figures.add(name, row.unit().as(Metric.CPU), row.cpuTime());
        }
        figures.add(name, row.unit().as(Metric.WALL), row.realTime());
        row.counters()
                .forEach(
                        (label, value) -> figures.add(MeasurementCollector.subName(name, label), unitOf(label), value));
    }

    /** The library's own counters have a known direction. */
    private static ReportedUnit unitOf(String counter) {
        return switch (counter) {
            case "bytes_per_second" -> ReportedUnit.of("MB/s", Direction.HIGHER).scaled(1e-6);
            case "items_per_second" -> ReportedUnit.of("items/s", Direction.HIGHER);
            case "allocs_per_iter" -> ReportedUnit.ALLOCATIONS;
            case "max_bytes_used" -> ReportedUnit.of("bytes", Direction.LOWER);
            default -> ReportedUnit.of("", Direction.UNKNOWN);
        };
    }
}
