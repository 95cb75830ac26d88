package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what JMH writes with {@code -rf json}. A fork is one sample. */
public final class JmhFile implements HarnessImporter {
    /** {@link Results#command} of a file that JMH wrote. */
    private static final String TOOL = "jmh";

    private static final String BYTES_PER_OPERATION = "gc.alloc.rate.norm";

    /** A bound on what JMH allocates in an iteration, which its profiler counts with the benchmark's. */
    private static final double HARNESS_BYTES = 16_384;

    private static final Pattern TIME = Pattern.compile("(\\d{1,18}) (\\w+)");

    /** The method, and then a sub-score's label, in a name from {@link #benchmarkName}. */
    private static final Pattern SUB_SCORE = Pattern.compile(
            "(?s)^([\\p{javaJavaIdentifierPart}.]++):[\\p{javaJavaIdentifierPart}.:]++(?=(\\(.*\\))? (thrpt|avgt|sample|ss)\\b)");

    /** The fields of an entry that say how it was measured. */
    private static final List<String> SETTINGS = List.of(
            "jdkVersion",
            "vmName",
            "jvm",
            "warmupBatchSize",
            "measurementTime",
            "measurementIterations",
            "warmupTime",
            "warmupIterations");

    JmhFile() {}

    @Override
    public String name() {
        return "JMH";
    }

    @Override
    public String tool() {
        return TOOL;
    }

    @Override
    public String writtenBy() {
        return "JMH's -rf json";
    }

    /** JMH writes an empty list when every benchmark has failed. */
    @Override
    public boolean recognises(SavedFile file) throws IOException {
        return file.startsAsJsonList()
                && file.json().filter(json -> json.isListOf(JmhFile::isEntry)).isPresent();
    }

    private static boolean isEntry(JsonValue entry) {
        return entry.has("primaryMetric") || (entry.has("benchmark") && entry.has("mode"));
    }

    /** The label of the 99th percentile of a group's method, or of the benchmark if {@code label} is empty. */
    public static String tailLabel(String label) {
        return (label.isEmpty() ? "" : label + ":") + SampleHistogram.TAIL_LABEL;
    }

    /**
     * A name such as {@code a.Sort.quick(n=10, order=random) avgt}, which is the same in every run.
     *
     * @param label of a sub-score, which follows the method and a colon; empty for the benchmark itself
     */
    public static String benchmarkName(String benchmark, String label, Map<String, String> params, String mode) {
        StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (Map.Entry<String, String> param : new TreeMap<>(params).entrySet()) {
            String value = param.getValue();
            boolean ambiguous = value.contains(", ") || value.contains("\"");
            list.add(param.getKey() + "=" + (ambiguous ? '"' + value.replace("\"", "\"\"") + '"' : value));
        }
        return benchmark + (label.isEmpty() ? "" : ":" + label) + list + " " + mode;
    }

    /** The name of the benchmark to which a sub-score belongs. Any other name stays as it is. */
    public static String withoutLabel(String name) {
        return SUB_SCORE.matcher(name).replaceFirst("$1");
    }

    @Override
    public void readJson(JsonValue json, MeasurementCollector figures) {
        JmhMethod method = new JmhMethod();
        json.items().forEach(entry -> describe(entry, method));
        method.lines().forEach(figures::method);
        for (JsonValue entry : json.items()) {
            Map<String, String> params = entry.get("params").texts();
            String name = benchmarkName(
                    entry.get("benchmark").text(), "", params, entry.get("mode").text());
            figures.from(origin(entry));
            if (entry.has("jdkVersion")) {
                figures.jvm((entry.has("vmName") ? entry.get("vmName").text() + " " : "JDK ")
                        + entry.get("jdkVersion").text());
            }
            JsonValue primary = entry.get("primaryMetric");
            String unit = primary.get("scoreUnit").text();
            if (!new Unit(unit).isScore()) {
                throw primary.get("scoreUnit").wrong("a unit such as ns/op or ops/s");
            }
            double score = primary.get("score").number();
            if (!(score > 0 && Double.isFinite(score))) {
                figures.notMeasured(name, "has the score " + score, "give it longer iterations, and run it again");
                continue;
            }
            Measurement time = Measurements.of(
                    name, params, TOOL, Metric.SCORE.jsonName(), unit, score, JmhSubScores.forks(primary));
            figures.add(withOwnError(time, primary));
            if (time.low() == null && primary.get("scoreError").isNumber()) {
                figures.method("intervals", "JMH's own 99.9% error within one fork or run");
            }
            allocation(entry, name, params)
                    .map(bytes -> bytes.withNoiseFloor(harnessBytes(entry, new Unit(unit).toCost(score))))
                    .ifPresent(figures::add);
            JmhSubScores.ofProfilers(entry).forEach((label, metric) -> {
                if (!label.equals(BYTES_PER_OPERATION)) {
                    figures.add(Measurements.of(
                            name,
                            params,
                            TOOL,
                            Metric.OF_PROFILER + label,
                            metric.get("scoreUnit").text(),
                            metric.get("score").number(),
                            List.of()));
                }
            });
            for (JmhSubScores.SubScore sub : JmhSubScores.of(entry)) {
                String subName = benchmarkName(
                        entry.get("benchmark").text(),
                        sub.label(),
                        params,
                        entry.get("mode").text());
                figures.add(Measurements.of(
                        subName,
                        params,
                        TOOL,
                        sub.metric().jsonName(),
                        sub.unit().symbol(),
                        sub.value(),
                        sub.forks()));
            }
        }
    }

    /** One sample has no interval of ours, so it gets JMH's. A printed score also gets the floor of its rounding. */
    private static Measurement withOwnError(Measurement score, JsonValue metric) {
        double rounding = JmhSubScores.rounding(metric);
        Measurement floored = rounding > 0 ? score.withNoiseFloor(1.5 * rounding) : score;
        double error =
                metric.get("scoreError").isNumber() ? metric.get("scoreError").number() : Double.NaN;
        return score.low() == null && error > 0 && error < score.value()
                ? floored.withLow(score.value() - error).withHigh(score.value() + error)
                : floored;
    }

    private static void describe(JsonValue entry, JmhMethod method) {
        method.add(
                entry.get("forks").textOr(""),
                entry.get("warmupIterations").textOr(""),
                entry.get("warmupTime").textOr(""),
                entry.get("measurementIterations").textOr(""),
                entry.get("measurementTime").textOr(""));
        if (entry.has("jvmArgs")) {
            method.addFlags(
                    entry.get("jvmArgs").items().stream().map(JsonValue::text).toList());
        }
    }

    /** One run of JMH has each name once. Runs with other options can be joined into one file, or one folder. */
    private static Origin origin(JsonValue entry) {
        Origin origin = Origin.UNKNOWN
                .withSubject("threads", entry.get("threads").textOr(""))
                .withSubject("batchSize", entry.get("measurementBatchSize").textOr(""))
                .withSetting(
                        "jvmArgs",
                        String.join(
                                " ",
                                entry.get("jvmArgs").items().stream()
                                        .map(JsonValue::text)
                                        .toList()));
        for (String field : SETTINGS) {
            origin = origin.withSetting(field, entry.get(field).textOr(""));
        }
        return origin;
    }

    /** JMH's own bytes for each operation; null if the file does not give the length of an iteration. */
    private static @Nullable Double harnessBytes(JsonValue entry, double secondsPerOperation) {
        if (entry.get("mode").text().equals("ss")) {
            return HARNESS_BYTES;
        }
        Matcher time = TIME.matcher(
                entry.has("measurementTime") ? entry.get("measurementTime").text() : "");
        if (!time.matches()) {
            return null;
        }
        double seconds = new Unit(time.group(2) + "/op").toCost(Double.parseDouble(time.group(1)));
        return HARNESS_BYTES / Math.max(1, seconds / secondsPerOperation);
    }

    /** JMH leaves out the iterations that allocated nothing, and the whole metric if none did. */
    private static Optional<Measurement> allocation(JsonValue entry, String name, Map<String, String> params) {
        Map<String, JsonValue> metrics = JmhSubScores.byPlainLabel(entry);
        JsonValue norm = metrics.get(BYTES_PER_OPERATION);
        if (norm == null && !metrics.containsKey("gc.alloc.rate")) {
            return Optional.empty();
        }
        List<Double> means = new ArrayList<>();
        double score = 0;
        if (norm != null) {
            double iterations = entry.has("measurementIterations")
                    ? entry.get("measurementIterations").amount()
                    : 1;
            for (JsonValue fork : norm.get("rawData").items()) {
                means.add(JmhSubScores.sum(fork)
                        / Math.max(iterations, fork.items().size()));
            }
            means.removeIf(mean -> !(mean >= 0 && Double.isFinite(mean)));
            score = means.isEmpty() ? norm.get("score").number() : Measurements.mean(means);
        }
        return score >= 0 && Double.isFinite(score)
                ? Optional.of(Measurements.of(
                        name,
                        params,
                        TOOL,
                        Metric.ALLOCATION.jsonName(),
                        Metric.ALLOCATION.unit().symbol(),
                        score,
                        means))
                : Optional.empty();
    }
}
