package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Parameters;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Reads what hyperfine writes with {@code --export-json}. Each command is a benchmark, and each run a sample. */
final class HyperfineFile implements HarnessImporter {
    private static final int LATEST_SCHEMA = 2;
    private static final String SECOND = "second";

    @Override
    public String name() {
        return "hyperfine";
    }

    @Override
    public String tool() {
        return SavedResults.HYPERFINE;
    }

    @Override
    public String writtenBy() {
        return "hyperfine --export-json";
    }

    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.hasJsonField("results")
                && file.json()
                        .filter(json -> json.get("results").isListOf(entry -> entry.has("command")))
                        .isPresent();
    }

    @Override
    public void readJson(JsonValue json, MeasurementCollector figures) {
        if (json.has("schema_version") && json.get("schema_version").number() > LATEST_SCHEMA) {
            throw new InputException(
                    figures.source(),
                    "the file has version " + json.get("schema_version").text()
                            + " of hyperfine's format, and Assay reads up to version " + LATEST_SCHEMA,
                    "use a newer Assay, or time the commands with assay bench");
        }
        List<JsonValue> entries = json.get("results").items();
        Map<String, Long> uses =
                entries.stream().collect(Collectors.groupingBy(HyperfineFile::command, Collectors.counting()));
        double earlierPeak = 0;
        for (JsonValue entry : entries) {
            Map<String, String> params = new TreeMap<>();
            entry.get("parameters")
                    .fields()
                    .forEach((key, value) -> params.put(key, (value.has("value") ? value.get("value") : value).text()));
            // Rows with one name differ in their parameters. Their order may differ from file to file.
            String command = command(entry);
            String name = uses.getOrDefault(command, 0L) > 1 ? Parameters.append(command, params) : command;
            Origin origin = Origin.UNKNOWN;
            for (Map.Entry<String, String> param : params.entrySet()) {
                origin = origin.withSubject(param.getKey(), param.getValue());
            }
            figures.from(origin.withSetting("command", entry.get("command").text()));
            figures.ran(name);
            List<JsonValue> exitCodes;
            if (entry.has("measurements")) {
                List<JsonValue> runs = entry.get("measurements").items();
                ofRuns(name, params, runs).forEach(figures::add);
                exitCodes = runs.stream().map(run -> run.get("exit_code")).toList();
            } else {
                ofVersion1(name, params, entry, earlierPeak).forEach(figures::add);
                earlierPeak = entry.get("memory_usage_byte").amounts().stream().reduce(earlierPeak, Math::max);
                exitCodes = entry.get("exit_codes").items();
            }
            long failed = exitCodes.stream()
                    .filter(code -> code.isAbsent() || code.number() != 0)
                    .count();
            if (failed > 0) {
                figures.finding(Finding.error(
                        FindingCode.FAILED_RUNS,
                        null,
                        null,
                        Text.quote(name) + " failed in " + Text.count(failed, "timed run"),
                        "make the command succeed; if that exit code is expected, end the command with \"|| true\""));
            }
        }
    }

    /** Version 1 puts the name from {@code -n} in place of the command, and version 2 beside it. */
    private static String command(JsonValue entry) {
        return entry.get(entry.has("name") ? "name" : "command").text();
    }

    /**
     * Version 1 has only the mean of the CPU times. Its memory is the peak of all commands so far, so the figure belongs
     * to this command only if it is above {@code earlierPeak}.
     */
    private static List<Measurement> ofVersion1(
            String name, Map<String, String> params, JsonValue entry, double earlierPeak) {
        List<Measurement> measurements = new ArrayList<>();
        if (entry.has("user") && entry.has("system")) {
            double cpu = entry.get("user").amount() + entry.get("system").amount();
            measurements.add(measurement(name, params, Metric.CPU, cpu, List.of()));
        }
        measurements.add(measurement(
                name,
                params,
                Metric.WALL,
                entry.get("mean").amount(),
                entry.get("times").amounts()));
        List<Double> peaks = entry.get("memory_usage_byte").amounts();
        if (!peaks.isEmpty() && Collections.min(peaks) > earlierPeak) {
            measurements.add(measurement(name, params, Metric.MEMORY, Measurements.mean(peaks), peaks));
        }
        return measurements;
    }

    /** Version 2 has every metric of every run. */
    private static List<Measurement> ofRuns(String name, Map<String, String> params, List<JsonValue> runs) {
        Map<Metric, List<Double>> samples = new EnumMap<>(Metric.class);
        BiConsumer<Metric, Double> add = (metric, value) ->
                samples.computeIfAbsent(metric, unused -> new ArrayList<>()).add(value);
        for (JsonValue run : runs) {
            add.accept(Metric.WALL, quantity(run.get("time_wall_clock"), SECOND));
            if (run.has("time_cpu")) {
                add.accept(Metric.CPU, quantity(run.get("time_cpu"), SECOND));
            } else if (run.has("time_user") && run.has("time_system")) {
                add.accept(
                        Metric.CPU, quantity(run.get("time_user"), SECOND) + quantity(run.get("time_system"), SECOND));
            }
            if (run.has("memory_peak_resident")) {
                add.accept(Metric.MEMORY, quantity(run.get("memory_peak_resident"), "byte"));
            }
        }
        List<Measurement> measurements = new ArrayList<>();
        samples.forEach((metric, values) ->
                measurements.add(measurement(name, params, metric, Measurements.mean(values), values)));
        return measurements;
    }

    private static double quantity(JsonValue quantity, String unit) {
        if (quantity.has("unit") && !quantity.get("unit").text().equals(unit)) {
            throw quantity.get("unit").wrong(Text.quote(unit));
        }
        return quantity.get("value").amount();
    }

    private static Measurement measurement(
            String name, Map<String, String> params, Metric metric, double value, List<Double> samples) {
        return Measurements.of(
                name,
                params,
                SavedResults.HYPERFINE,
                metric.jsonName(),
                metric.unit().symbol(),
                value,
                samples);
    }
}
