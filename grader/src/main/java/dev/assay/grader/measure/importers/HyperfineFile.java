package dev.assay.grader.measure.importers;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.UniqueNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads what hyperfine writes with {@code --export-json}. Each command is a benchmark, and each run a sample. */
final class HyperfineFile implements ResultImporter {
    @Override
    public String name() {
        return "hyperfine";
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
    public Results read(SavedFile file) throws IOException {
        List<Measurement> measurements = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (JsonValue entry : file.json().orElseThrow().get("results").items()) {
            String name = UniqueNames.claim(entry.get("command").text(), taken);
            Map<String, String> params = entry.get("parameters").texts();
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
            if (Measurements.mean(peaks) > 0) {
                measurements.add(measurement(name, params, Metric.MEMORY, Measurements.mean(peaks), peaks));
            }
            long failed = entry.get("exit_codes").items().stream()
                    .filter(code -> code.isAbsent() || code.number() != 0)
                    .count();
            if (failed > 0) {
                findings.add(Finding.error(
                        FindingCode.FAILED_RUNS,
                        null,
                        null,
                        Text.quote(name) + " failed in " + Text.count(failed, "timed run"),
                        "fix the command; if that exit code is expected, end the command with \"|| true\""));
            }
        }
        return SavedResults.of(SavedResults.HYPERFINE, Environment.UNKNOWN, findings, measurements);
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
