package dev.assay.grader.timing.importers;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Direction;
import dev.assay.grader.timing.importers.SharedNames.Benchmark;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Collects what a harness reports, and makes the results.
 *
 * <p>A process is one sample. Its repetitions share a memory layout, compiled code and the machine's state of the moment, so
 * they agree better than separate runs do. They are reduced to their median.
 */
final class MeasurementCollector {
    /** A larger standard error of one process's time is more than a comparison assumes for a single sample. */
    private static final double UNSTEADY = 0.1;

    private final String source;
    private final String tool;
    private final boolean oneRound;
    private final Map<Key, Series> series = new LinkedHashMap<>();
    private final Map<Key, Measurement> summaries = new LinkedHashMap<>();
    private final SharedNames sharedNames = new SharedNames();
    private final Set<String> ignoredLines = new LinkedHashSet<>();
    private final Set<String> closedNames = new HashSet<>();
    private final Set<Finding> findings = new LinkedHashSet<>();
    private final Set<String> jvms = new TreeSet<>();
    private final Set<Benchmark> unsteady = new LinkedHashSet<>();

    /** The units for which no better direction was stated, by the one that was taken; by the empty text if none was. */
    private final Map<String, Set<String>> unitsByDirection = new LinkedHashMap<>();

    private final Map<String, String> method = new LinkedHashMap<>();
    private final Map<String, String> toolchains = new LinkedHashMap<>();
    private @Nullable String processor;
    private @Nullable Integer cores;
    private @Nullable String commit;
    private @Nullable String startedAt;
    private int process;
    private Origin origin = Origin.UNKNOWN;
    private boolean programUnknown;

    private record Key(String name, Origin origin, String metric) {
        Benchmark benchmark() {
            return new Benchmark(name, origin);
        }
    }

    private record Series(ReportedUnit unit, Map<Integer, List<Double>> byProcess) {}

    /**
     * @param source what messages call the file
     * @param oneRound see {@link SavedFile#isOneRound}
     */
    MeasurementCollector(String source, String tool, boolean oneRound) {
        this.oneRound = oneRound;
        this.source = source;
        this.tool = tool;
    }

    String source() {
        return source;
    }

    /** The figures that follow come from another process than those before. */
    void startProcess() {
        process++;
    }

    /** The figures that follow have this origin. */
    void from(Origin next) {
        origin = next;
        programUnknown = false;
    }

    /** The figures that follow are from a harness whose output does not name the program. */
    void fromUnknownProgram() {
        origin = Origin.UNKNOWN;
        programUnknown = true;
    }

    /** Says that the process ran a benchmark. A process runs each once, so a second call means that two share the name. */
    void ran(String name) {
        if (!closedNames.contains(name)) {
            sharedNames.ran(new Benchmark(name, origin), process, programUnknown);
        }
    }

    /** Says that several benchmarks have this name and the present origin. None of them is measured. */
    void ambiguous(String name) {
        sharedNames.add(new Benchmark(name, origin));
    }

    /**
     * For a format that does not say whether the values of one name are repetitions. If their median does not stand for
     * most of them, they are of different benchmarks.
     */
    void checkRepetitions() {
        series.forEach((key, one) -> {
            double floor = requireNonNullElse(one.unit().noiseFloor(), 0.0);
            if (one.unit().unit().isScore()
                    && !one.byProcess().values().stream().allMatch(values -> Repetitions.mostAgree(values, floor))) {
                sharedNames.add(key.benchmark());
            }
        });
    }

    /** Takes no further figures for the names so far. */
    void closeNames() {
        series.keySet().forEach(key -> closedNames.add(key.name()));
    }

    /** Names a line that may hold a result, and was not read. */
    void ignored(String line) {
        ignoredLines.add(Text.quote(Text.shorten(line, 60)));
    }

    /** Adds a measurement whose samples are separate processes already. Those of one benchmark are pooled. */
    void add(Measurement measurement) {
        summaries.merge(new Key(measurement.name(), origin, measurement.metric()), measurement, Measurements::pooled);
    }

    /** The name of a further figure of a benchmark, in the form that JMH's counters have. */
    static String subName(String benchmark, String label) {
        return benchmark + ":" + label;
    }

    /** Adds one repetition. A value that cannot be compared gets a warning. */
    void add(String name, ReportedUnit unit, double reported) {
        if (closedNames.contains(name)) {
            return;
        }
        double value = reported * unit.factor();
        // A harness that rounds its times, or subtracts its overhead, gives 0 for the fastest.
        boolean usable = value >= 0
                && Double.isFinite(value)
                && Double.isFinite(unit.unit().toCost(value))
                && (value > 0 || !unit.unit().isScore() || unit.noiseFloor() != null);
        if (!usable) {
            notMeasured(name, "has the value " + reported, "make the benchmark report a number above 0");
            return;
        }
        Series one = series.computeIfAbsent(
                new Key(name, origin, unit.metric().jsonName()), key -> new Series(unit, new LinkedHashMap<>()));
        if (!one.unit().unit().equals(unit.unit())) {
            throw new InputException(
                    source,
                    Text.quote(name) + " is given in "
                            + Text.quote(one.unit().unit().symbol()) + " and in "
                            + Text.quote(unit.unit().symbol()),
                    "give each figure a name of its own");
        }
        one.byProcess().computeIfAbsent(process, key -> new ArrayList<>()).add(value);
    }

    /** Adds a value in a unit that the user chose. If no better direction is stated, a note says what was taken. */
    void addOwnUnit(String name, String symbol, Direction stated, double reported) {
        ReportedUnit unit = ReportedUnit.of(symbol, stated);
        if (stated == Direction.UNKNOWN) {
            String direction = unit.unit().moreIsBetter() ? "higher" : "lower";
            unitsByDirection
                    .computeIfAbsent(unit.metric() == Metric.COUNTER ? "" : direction, key -> new LinkedHashSet<>())
                    .add(Text.quote(symbol));
        }
        add(name, unit, reported);
    }

    /** For a harness that gives a summary of its repetitions: the standard error, as a share of the time. */
    void standardError(String name, double share) {
        if (share > UNSTEADY) {
            unsteady.add(new Benchmark(name, origin));
        }
    }

    void failed(String name, String reason) {
        findings.add(Finding.error(
                FindingCode.FAILED_RUNS,
                null,
                null,
                Text.quote(name) + " failed" + because(reason),
                "make it pass, or leave it out of the run"));
    }

    void skipped(String name, String reason) {
        notMeasured(name, "was skipped" + because(reason), "if that is intended, ignore it in assay-bench.yaml");
    }

    private static String because(String reason) {
        return reason.isBlank() ? "" : " (" + Text.visible(Text.shorten(reason, 200)) + ")";
    }

    void notMeasured(String name, String problem, String fix) {
        findings.add(noScore(name, problem, fix));
    }

    static Finding noScore(String name, String problem, String fix) {
        return Finding.warning(
                FindingCode.NO_SCORE,
                null,
                null,
                Text.quote(name) + " " + problem + ", so it counts as not measured",
                fix);
    }

    void method(String label, String value) {
        method.put(label, value);
    }

    void finding(Finding finding) {
        findings.add(finding);
    }

    void processor(String name) {
        processor = name.isBlank() ? processor : name;
    }

    void cores(int count) {
        cores = count;
    }

    void cores(JsonValue count) {
        if (count.isNumber() && count.number() > 0) {
            cores((int) count.number());
        }
    }

    /** A time in ISO 8601. Without an offset it is in UTC. Any other text, such as an old version's local time, is left out. */
    void startedAt(String time) {
        try {
            Instant instant =
                    DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(time, Instant::from);
            startedAt = instant.truncatedTo(ChronoUnit.SECONDS).toString();
        } catch (DateTimeParseException e) {
            startedAt = null;
        }
    }

    void toolchain(String language, String version) {
        if (!version.isBlank()) {
            toolchains.put(language, version);
        }
    }

    void commit(String id) {
        commit = id;
    }

    /** The version of the JVM that ran the benchmarks. */
    void jvm(String version) {
        jvms.add(version);
    }

    RunPart part() {
        findSharedNames();
        Map<Key, Measurement> all = new LinkedHashMap<>(summaries);
        series.forEach((key, one) -> all.put(key, measurement(key, one)));
        all.keySet().removeIf(key -> sharedNames.contains(key.benchmark()));
        all.replaceAll((key, one) -> one.identifiedBy(one.name(), key.origin().subject()));
        findings.addAll(sharedNames.findings());
        if (!ignoredLines.isEmpty()) {
            findings.add(new Finding(
                    Finding.Severity.NOTE,
                    FindingCode.LINES_IGNORED,
                    null,
                    null,
                    "these lines hold a number, and were not read as figures: " + Text.some(ignoredLines, 3),
                    "nothing, if they are messages; otherwise " + SimpleFile.PLAIN_LINE_FIX));
        }
        if (!unsteady.isEmpty()) {
            findings.add(Finding.warning(
                    FindingCode.NOT_STEADY,
                    null,
                    null,
                    "the repetitions of "
                            + Text.some(
                                    unsteady.stream()
                                            .map(one -> Text.quote(one.name()))
                                            .distinct()
                                            .toList(),
                                    3)
                            + " differ so much that the time is uncertain by over " + Math.round(100 * UNSTEADY) + "%",
                    "run the harness for longer, or in several processes, or on a quieter machine"));
        }
        unitsByDirection.forEach((direction, units) -> findings.add(directionNote(direction, Text.some(units, 6))));
        Environment environment = new Environment(
                null,
                startedAt,
                null,
                null,
                processor,
                cores,
                null,
                jvms.isEmpty() ? null : String.join(" and ", jvms),
                null,
                Map.of(),
                toolchains,
                commit,
                method);
        Results results = ResultsBuilder.builder()
                .command(tool)
                .complete(true)
                .environment(environment)
                .findings(List.copyOf(findings))
                .measurements(List.copyOf(all.values()))
                .build();
        return new RunPart(
                source, results, all.keySet().stream().map(Key::origin).toList());
    }

    private void findSharedNames() {
        sharedNames.checkCounts(oneRound);
        series.forEach((key, one) -> {
            // A busy machine moves the wall time far more than the CPU time.
            Key cpu = new Key(key.name(), key.origin(), Metric.CPU.jsonName());
            if (key.equals(cpu) || !series.containsKey(cpu)) {
                sharedNames.checkTimes(
                        key.benchmark(),
                        one.byProcess().values().stream()
                                .mapToDouble(Repetitions::median)
                                .summaryStatistics(),
                        requireNonNullElse(one.unit().noiseFloor(), 0.0));
            }
        });
    }

    private static Finding directionNote(String direction, String units) {
        return new Finding(
                Finding.Severity.NOTE,
                FindingCode.BETTER_DIRECTION,
                null,
                null,
                direction.isEmpty()
                        ? "the better direction of " + units
                                + " is unknown, so a large move of such a figure, up or down, fails the run"
                        : direction + " is taken to be better for " + units,
                direction.isEmpty() ? "give the figure a \"better\" of higher or lower" : null);
    }

    private Measurement measurement(Key key, Series one) {
        List<Double> samples =
                one.byProcess().values().stream().map(Repetitions::median).toList();
        Unit unit = one.unit().unit();
        List<Double> repetitions = one.byProcess().values().iterator().next();
        if (samples.size() == 1 && repetitions.size() > 1 && unit.isScore()) {
            Estimate mean = Estimate.of(
                    repetitions.stream().mapToDouble(Double::doubleValue).toArray());
            if (Math.sqrt(mean.variance()) > UNSTEADY * Measurements.mean(repetitions)) {
                unsteady.add(key.benchmark());
            }
        }
        return Measurements.of(
                        key.name(), Map.of(), tool, key.metric(), unit.symbol(), Measurements.mean(samples), samples)
                .withNoiseFloor(one.unit().noiseFloor())
                .withUnsteady(unit.isScore() && samples.size() == 1 && unsteady.contains(key.benchmark()));
    }
}
