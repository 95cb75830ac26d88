package dev.assay.grader.timing.importers;

import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.timing.Direction;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a harness's unit means. This decides which direction is better: the one that the harness states, or else the one that
 * the unit has beyond doubt. Any other figure is a counter, whose direction only the settings can give.
 *
 * @param factor turns a reported value into one in {@code unit}
 * @param noiseFloor in {@code unit}; null if the metric's own floor holds
 */
@Buildable
record ReportedUnit(
        Metric metric, Unit unit, double factor, @Nullable Double noiseFloor) implements ReportedUnitBuilder.With {
    static final ReportedUnit NANOSECONDS = new ReportedUnit(Metric.SCORE, Unit.NANOSECONDS_PER_OPERATION, 1, null);
    static final ReportedUnit ALLOCATED_BYTES = new ReportedUnit(Metric.ALLOCATION, Unit.BYTES_PER_OPERATION, 1, null);

    /** Half an allocation, so that one more in each operation counts. */
    static final ReportedUnit ALLOCATIONS = new ReportedUnit(Metric.ALLOCATION, new Unit("allocs/op"), 1, 0.5);

    private static final Map<String, Double> NANOSECONDS_IN = Map.ofEntries(
            Map.entry("ps", 1e-3),
            Map.entry("ns", 1.0),
            Map.entry("nsec", 1.0),
            Map.entry("nanosecond", 1.0),
            Map.entry("us", 1e3),
            Map.entry("\u00b5s", 1e3), // The micro sign.
            Map.entry("\u03bcs", 1e3), // The Greek letter, which looks the same.
            Map.entry("usec", 1e3),
            Map.entry("microsecond", 1e3),
            Map.entry("ms", 1e6),
            Map.entry("msec", 1e6),
            Map.entry("millisecond", 1e6),
            Map.entry("s", 1e9),
            Map.entry("sec", 1e9),
            Map.entry("second", 1e9),
            Map.entry("min", 6e10),
            Map.entry("minute", 6e10));

    private static final Pattern PER_OPERATION = Pattern.compile("/(op|iter)$");
    private static final Pattern PLURAL = Pattern.compile("(?<=sec|second|min|minute)s$");
    private static final Pattern PER_SECOND = Pattern.compile("/(sec|second)$");
    private static final Pattern BYTE_RATE = Pattern.compile("([kKMGT]i?)?B/s");

    /** Empty if it is not a unit of time. All times become nanoseconds, since harnesses choose the prefix by the value. */
    static Optional<ReportedUnit> time(String symbol) {
        String time = PER_OPERATION.matcher(symbol).replaceFirst("");
        return Optional.ofNullable(NANOSECONDS_IN.get(PLURAL.matcher(time).replaceFirst("")))
                .map(factor -> new ReportedUnit(Metric.SCORE, Unit.NANOSECONDS_PER_OPERATION, factor, null));
    }

    /** Whether the unit alone says which direction is better. */
    static boolean isKnown(String symbol) {
        return of(symbol, Direction.UNKNOWN).metric() != Metric.COUNTER;
    }

    /** @param stated the better direction, if the harness gives one */
    static ReportedUnit of(String reported, Direction stated) {
        String symbol = PER_SECOND.matcher(reported).replaceFirst("/s");
        Unit unit = new Unit(symbol);
        boolean throughput = (unit.isScore() && unit.moreIsBetter())
                || BYTE_RATE.matcher(symbol).matches();
        if (stated == Direction.HIGHER || (stated == Direction.UNKNOWN && throughput)) {
            return new ReportedUnit(Metric.SCORE, unit.withMoreBetter(), 1, null);
        }
        return switch (symbol) {
            case "B/op" -> ALLOCATED_BYTES;
            case "allocs/op" -> ALLOCATIONS;
            default ->
                time(symbol)
                        .orElseGet(() -> new ReportedUnit(
                                stated == Direction.LOWER ? Metric.SCORE : Metric.COUNTER, plain(unit), 1, null));
        };
    }

    /** Spells out the symbols to which Assay gives a meaning: a direction, or the noise floor of peak memory. */
    private static Unit plain(Unit unit) {
        if (unit.equals(Unit.BYTES)) {
            return new Unit("bytes");
        }
        return unit.moreIsBetter()
                ? new Unit(unit.symbol().replaceFirst("^ops/", "operations/").replace("↑", ""))
                : unit;
    }

    ReportedUnit as(Metric other) {
        return withMetric(other);
    }

    ReportedUnit scaled(double by) {
        return withFactor(factor * by);
    }

    /** For values that are printed as whole numbers, where a difference of one can come from rounding alone. */
    ReportedUnit wholeNumbers() {
        return withReportedFloor(1.5);
    }

    /** For values that are rounded to as many decimals as this one, where the last digit can differ by rounding alone. */
    ReportedUnit roundedLike(String printed) {
        int point = printed.indexOf('.');
        return printed.contains("e")
                ? this
                : withReportedFloor(1.5 / Math.pow(10, point < 0 ? 0 : printed.length() - point - 1));
    }

    /** @param floor as a reported value; a rate gets none, since it is compared by its reciprocal */
    ReportedUnit withReportedFloor(double floor) {
        return unit.moreIsBetter() ? this : withNoiseFloor(floor * factor);
    }
}
