package dev.assay.grader.measure.importers;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads what hyperfine writes with {@code --export-json}. Each command is a benchmark, and each run a sample. */
final class HyperfineFile {
    private HyperfineFile() {}

    static Results read(JsonValue file) {
        List<Measurement> measurements = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        String tool = SavedResults.HYPERFINE;
        for (JsonValue entry : file.get("results").items()) {
            if (!entry.has("command")) {
                throw file.foreign();
            }
            String name = SavedResults.unique(entry.get("command").text(), taken);
            Map<String, String> params = entry.get("parameters").texts();
            if (entry.has("user") && entry.has("system")) {
                double cpu = entry.get("user").amount() + entry.get("system").amount();
                measurements.add(Measurements.of(name, params, tool, "cpu", "s", cpu, List.of()));
            }
            measurements.add(Measurements.of(
                    name,
                    params,
                    tool,
                    "wall",
                    "s",
                    entry.get("mean").amount(),
                    entry.get("times").amounts()));
            List<Double> peaks = entry.get("memory_usage_byte").amounts();
            if (Measurements.mean(peaks) > 0) {
                measurements.add(Measurements.of(name, params, tool, "memory", "B", Measurements.mean(peaks), peaks));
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
                        "mend the command; if its exit code is meant, end it with \"|| true\""));
            }
        }
        return SavedResults.of(tool, Environment.UNKNOWN, findings, measurements);
    }
}
