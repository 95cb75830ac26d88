package dev.assay.grader.measure.importers;

import dev.assay.grader.measure.Direction;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.Estimate;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Collects what a harness reports, and makes the results.
 *
 * <p>A process is one sample. Its repetitions share a memory layout, compiled code and the machine's state of the moment, so
 * they agree better than separate runs do. They are reduced to their median.
 */
final class Figures {
    /** A larger standard error of one process's time is more than a comparison assumes for a single sample. */
    private static final double UNSTEADY = 0.1;

    private final String source;
    private final String tool;
    private final Map<Key, Series> series = new LinkedHashMap<>();
    private final Set<Finding> findings = new LinkedHashSet<>();
    private final Set<String> unsteady = new LinkedHashSet<>();

    /** The units for which no better direction was stated, by the one that was taken; by the empty text if none was. */
    private final Map<String, Set<String>> unitsByDirection = new LinkedHashMap<>();

    private final Map<String, String> toolchains = new LinkedHashMap<>();
    private @Nullable String processor;
    private @Nullable Integer cores;
    private @Nullable String commit;
    private @Nullable String startedAt;
    private int process;

    private record Key(String name, Metric metric) {}

    private record Series(ReportedUnit unit, Map<Integer, List<Double>> byProcess) {}

    /** @param source what messages call the file */
    Figures(String source, String tool) {
        this.source = source;
        this.tool = tool;
    }

    /** The figures that follow come from another process than those before. */
    void startProcess() {
        process++;
    }

    /** The name of a further figure of a benchmark, in the form that JMH's counters have. */
    static String subName(String benchmark, String label) {
        return benchmark + ":" + label;
    }

    /** Adds one repetition. A value that cannot be compared gets a warning. */
    void add(String name, ReportedUnit unit, double reported) {
        double value = reported * unit.factor();
        boolean usable = value >= 0
                && Double.isFinite(value)
                && Double.isFinite(unit.unit().toCost(value))
                && (value > 0 || !unit.unit().isScore());
        if (!usable) {
            notMeasured(name, "has the value " + reported, "make the benchmark report a number above 0");
            return;
        }
        Series one =
                series.computeIfAbsent(new Key(name, unit.metric()), key -> new Series(unit, new LinkedHashMap<>()));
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
            unsteady.add(name);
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

    private void notMeasured(String name, String problem, String fix) {
        findings.add(Finding.warning(
                FindingCode.NO_SCORE,
                null,
                null,
                Text.quote(name) + " " + problem + ", so it counts as not measured",
                fix));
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

    Results results() {
        List<Measurement> measurements = new ArrayList<>();
        series.forEach((key, one) -> measurements.add(measurement(key, one)));
        if (!unsteady.isEmpty()) {
            findings.add(Finding.warning(
                    FindingCode.NOT_STEADY,
                    null,
                    null,
                    "the repetitions of "
                            + Text.some(unsteady.stream().map(Text::quote).toList(), 3)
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
                null,
                null,
                Map.of(),
                toolchains,
                commit,
                Map.of());
        return SavedResults.of(tool, environment, List.copyOf(findings), measurements);
    }

    private static Finding directionNote(String direction, String units) {
        return new Finding(
                Finding.Severity.NOTE,
                FindingCode.BETTER_DIRECTION,
                null,
                null,
                direction.isEmpty()
                        ? "the better direction of " + units
                                + " is unknown, so such a figure can fail the run only if assay-bench.yaml gives one"
                        : direction + " is taken to be better for " + units,
                direction.isEmpty() ? "give the figure a \"better\" of higher or lower" : null);
    }

    private Measurement measurement(Key key, Series one) {
        List<Double> samples =
                one.byProcess().values().stream().map(Figures::median).toList();
        Unit unit = one.unit().unit();
        List<Double> repetitions = one.byProcess().values().iterator().next();
        if (samples.size() == 1 && repetitions.size() > 1 && unit.isScore()) {
            Estimate mean = Estimate.of(
                    repetitions.stream().mapToDouble(Double::doubleValue).toArray());
            standardError(key.name(), Math.sqrt(mean.variance()) / Measurements.mean(repetitions));
        }
        return Measurements.of(
                        key.name(),
                        Map.of(),
                        tool,
                        key.metric().jsonName(),
                        unit.symbol(),
                        Measurements.mean(samples),
                        samples)
                .withNoiseFloor(one.unit().noiseFloor());
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return sorted.get((sorted.size() - 1) / 2) / 2 + sorted.get(sorted.size() / 2) / 2;
    }
}
