package dev.assay.grader.timing.importers;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads Google Benchmark's JSON, and its console table through {@link GoogleBenchmarkTable}. */
final class GoogleBenchmarkFile implements HarnessImporter {
    /** The numbers of a row that are not counters. */
    private static final Set<String> OWN_FIELDS = Set.of(
            "family_index",
            "per_family_instance_index",
            "repetitions",
            "repetition_index",
            "threads",
            "iterations",
            "real_time",
            "cpu_time");

    /** The texts of the context that are the library's own. Any other is from {@code --benchmark_context}. */
    private static final Set<String> OWN_CONTEXT =
            Set.of("date", "host_name", "executable", "num_cpus", "mhz_per_cpu", "cpu_scaling_enabled");

    @Override
    public String name() {
        return "Google Benchmark";
    }

    @Override
    public String tool() {
        return "google-benchmark";
    }

    @Override
    public String writtenBy() {
        return "Google Benchmark";
    }

    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.hasJsonField("context")
                && file.json().filter(json -> json.has("benchmarks")).isPresent();
    }

    @Override
    public void readJson(JsonValue json, MeasurementCollector figures) {
        figures.cores(json.get("context").get("num_cpus"));
        figures.startedAt(json.get("context").get("date").textOr(""));
        GoogleBenchmarkRows rows = new GoogleBenchmarkRows(figures);
        Map<String, String> context = new LinkedHashMap<>();
        json.get("context").fields().forEach((key, value) -> {
            if (value.isScalar() && !OWN_CONTEXT.contains(key) && !Origin.isIncidental(key)) {
                context.put(key, value.text());
            }
        });
        rows.startProcess(json.get("context").get("executable").textOr(""), context);
        for (JsonValue row : json.get("benchmarks").items()) {
            String name = row.get("name").text();
            if (row.get("error_occurred").isTrue()) {
                figures.failed(name, row.get("error_message").textOr(""));
            } else if (row.get("skipped").isTrue()) {
                figures.skipped(name, row.get("skip_message").textOr(""));
            } else if (!row.has("big_o") && !row.has("rms")) {
                JsonValue unit = row.get("time_unit");
                rows.add(new GoogleBenchmarkRows.Row(
                        name,
                        row.get("family_index").textOr(""),
                        aggregate(row),
                        ReportedUnit.time(unit.textOr("ns")).orElseThrow(() -> unit.wrong("ns, us, ms or s")),
                        row.get("real_time").number(),
                        row.get("cpu_time").number(),
                        counters(row)));
            }
        }
        rows.endProcess();
    }

    /** As in {@link GoogleBenchmarkRows.Row}. Old versions mark an aggregate only in its name. */
    private static @Nullable String aggregate(JsonValue row) {
        if (row.get("run_type").isText("iteration")) {
            return "";
        }
        String name = row.get("aggregate_name").textOr("");
        return name.isEmpty() ? null : name;
    }

    private static Map<String, Double> counters(JsonValue row) {
        Map<String, Double> counters = new LinkedHashMap<>();
        row.fields().forEach((key, value) -> {
            if (value.isNumber() && !OWN_FIELDS.contains(key)) {
                counters.put(key, value.number());
            }
        });
        return counters;
    }

    @Override
    public boolean recognisesText(SavedFile file) throws IOException {
        return file.lines().stream().anyMatch(GoogleBenchmarkTable::isHeader);
    }

    @Override
    public void readText(SavedFile file, MeasurementCollector figures) throws IOException {
        GoogleBenchmarkTable.read(file, figures);
    }
}
