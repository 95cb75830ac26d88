package dev.assay.grader.timing.importers;

import java.io.IOException;

/** Reads pytest-benchmark's JSON. All rounds share a process, so only their statistics are needed, and not the saved data. */
final class PytestBenchmarkFile implements HarnessImporter {
    private static final ReportedUnit SECONDS = ReportedUnit.NANOSECONDS.scaled(1e9);

    @Override
    public String name() {
        return "pytest-benchmark";
    }

    @Override
    public String tool() {
        return "pytest-benchmark";
    }

    @Override
    public String writtenBy() {
        return "pytest --benchmark-json";
    }

    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.hasJsonField("machine_info")
                && file.json().filter(json -> json.has("benchmarks")).isPresent();
    }

    @Override
    public void readJson(JsonValue json, MeasurementCollector figures) {
        JsonValue machine = json.get("machine_info");
        JsonValue cpu = machine.get("cpu");
        figures.processor(cpu.get(cpu.has("brand_raw") ? "brand_raw" : "brand").textOr(""));
        figures.cores(cpu.get("count"));
        String python = (machine.get("python_implementation").textOr("") + " "
                        + machine.get("python_version").textOr(""))
                .strip();
        figures.toolchain("Python", python);
        figures.startedAt(json.get("datetime").textOr(""));
        JsonValue commit = json.get("commit_info");
        String id = commit.get("id").textOr("");
        if (id.matches("[0-9a-f]{40,64}")) {
            figures.commit(id + (commit.get("dirty").isTrue() ? "-dirty" : ""));
        }
        for (JsonValue benchmark : json.get("benchmarks").items()) {
            String name = benchmark
                    .get(benchmark.has("fullname") ? "fullname" : "name")
                    .text();
            JsonValue stats = benchmark.get("stats");
            figures.from(Origin.UNKNOWN
                    .withSetting("python", python)
                    .withSetting("timer", benchmark.get("options").get("timer").textOr(""))
                    .withSetting(
                            "disable_gc",
                            benchmark.get("options").get("disable_gc").textOr("")));
            figures.ran(name);
            figures.add(name, SECONDS, stats.get("median").number());
            // The standard error of a median of normal samples is about 0.93 IQR / sqrt(n). Outliers do not move it.
            if (stats.has("iqr") && stats.has("rounds")) {
                figures.standardError(
                        name,
                        0.93
                                * stats.get("iqr").number()
                                / Math.sqrt(stats.get("rounds").number())
                                / stats.get("median").number());
            }
        }
    }
}
