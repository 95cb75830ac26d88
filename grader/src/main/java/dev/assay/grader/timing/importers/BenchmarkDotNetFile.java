package dev.assay.grader.timing.importers;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads BenchmarkDotNet's full and brief JSON. A launch is a process; only the full file tells launches apart. */
final class BenchmarkDotNetFile implements HarnessImporter {
    /** In {@code Type.Method: Job(Runtime=.NET 8.0) [N=10]}: the job's name, and its settings. */
    private static final Pattern JOB = Pattern.compile(": ([^(\\[]++)(\\(.*?\\)(?= \\[|$))?");

    /** It subtracts its own overhead, so a method that takes less than about a cycle gets a random time from 0 up. */
    private static final double CYCLE_NANOSECONDS = 0.2;

    @Override
    public String name() {
        return "BenchmarkDotNet";
    }

    @Override
    public String tool() {
        return "benchmarkdotnet";
    }

    @Override
    public String writtenBy() {
        return "BenchmarkDotNet's --exporters json";
    }

    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.hasJsonField("HostEnvironmentInfo")
                && file.json().filter(json -> json.has("Benchmarks")).isPresent();
    }

    @Override
    public void readJson(JsonValue json, MeasurementCollector figures) {
        JsonValue host = json.get("HostEnvironmentInfo");
        figures.processor(host.get("ProcessorName").textOr(""));
        figures.cores(host.get("LogicalCoreCount"));
        figures.toolchain(".NET", host.get("RuntimeVersion").textOr(""));
        List<JsonValue> benchmarks = json.get("Benchmarks").items();
        List<Origin> origins = benchmarks.stream()
                .map(benchmark -> job(benchmark)
                        .withSetting("runtime", host.get("RuntimeVersion").textOr("")))
                .toList();
        // All are named first, since each launch starts another process.
        for (int i = 0; i < benchmarks.size(); i++) {
            figures.from(origins.get(i));
            figures.ran(fullName(benchmarks.get(i)));
        }
        for (int i = 0; i < benchmarks.size(); i++) {
            figures.from(origins.get(i));
            read(benchmarks.get(i), fullName(benchmarks.get(i)), figures);
        }
    }

    private static void read(JsonValue benchmark, String name, MeasurementCollector figures) {
        if (!benchmark.has("Statistics")) {
            figures.failed(name, "it has no statistics");
            return;
        }
        JsonValue statistics = benchmark.get("Statistics");
        double mean = statistics.get("Mean").number();
        List<Double> launches = launches(benchmark);
        for (double time : launches.size() > 1 ? launches : List.of(mean)) {
            figures.startProcess();
            figures.add(name, ReportedUnit.NANOSECONDS.withReportedFloor(CYCLE_NANOSECONDS), time);
        }
        if (launches.size() < 2
                && mean > CYCLE_NANOSECONDS
                && statistics.get("StandardError").isNumber()) {
            figures.standardError(name, statistics.get("StandardError").number() / mean);
        }
        JsonValue bytes = benchmark.get("Memory").get("BytesAllocatedPerOperation");
        if (bytes.isNumber()) {
            figures.add(name, ReportedUnit.ALLOCATED_BYTES.wholeNumbers(), bytes.number());
        }
    }

    /** The mean of each launch. The stage {@code Result} has the overhead subtracted, and the outliers removed. */
    private static List<Double> launches(JsonValue benchmark) {
        Map<Double, List<Double>> times = new TreeMap<>();
        for (JsonValue iteration : benchmark.get("Measurements").items()) {
            // Old versions have no stages, and "Result" is a mode.
            String stage = iteration
                    .get(iteration.has("IterationStage") ? "IterationStage" : "IterationMode")
                    .text();
            if (stage.equals("Result")) {
                times.computeIfAbsent(iteration.get("LaunchIndex").number(), launch -> new ArrayList<>())
                        .add(iteration.get("Nanoseconds").number()
                                / iteration.get("Operations").number());
            }
        }
        return times.values().stream().map(Measurements::mean).toList();
    }

    private static String fullName(JsonValue benchmark) {
        if (benchmark.has("FullName")) {
            return benchmark.get("FullName").text();
        }
        String namespace = benchmark.get("Namespace").textOr("");
        String parameters = benchmark.get("Parameters").textOr("");
        return (namespace.isEmpty() ? "" : namespace + ".")
                + benchmark.get("Type").text() + "." + benchmark.get("Method").text()
                + (parameters.isEmpty() ? "" : "(" + parameters + ")");
    }

    /** A job that the user did not name has a generated name, so it is known by its settings. */
    private static Origin job(JsonValue benchmark) {
        String display = benchmark.get("DisplayInfo").textOr("");
        String title = benchmark.get("MethodTitle").textOr("");
        Matcher job = JOB.matcher(display);
        if (!job.find(Math.min(display.length(), Math.max(0, display.indexOf(title + ": ") + title.length())))) {
            return Origin.UNKNOWN;
        }
        String id = job.group(1).strip();
        String settings = job.group(2);
        boolean generated = id.matches("Job-[A-Z]{6}") && settings != null;
        String listed = settings == null ? "" : settings.substring(1, settings.length() - 1);
        return Origin.UNKNOWN.withSubject("job", generated ? listed : id).withSetting("settings", listed);
    }
}
