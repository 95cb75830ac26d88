package dev.assay.grader.model;

import dev.assay.grader.support.Units;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The quantities that benchmarks measure, and what is known about each.
 *
 * <p>A saved file may name a metric that is not listed here. So {@link Comparison} and {@link Measurement} hold the name
 * as text, and the static methods give a default for an unknown name.
 */
public enum Metric {
    // JSON name, label, unit, noise floor, largest drift, total of a suite, valid in a duet
    CPU("cpu", "CPU time", Unit.SECONDS, 1e-4, Double.MAX_VALUE, Total.SUM, true),
    WALL("wall", "wall time", Unit.SECONDS, 1e-4, Double.MAX_VALUE, Total.SUM, false),
    MEMORY("memory", "peak memory", Unit.BYTES, (double) Units.MIB, 0.02, Total.MAXIMUM, true),
    INSTRUCTIONS("instructions", "instructions", new Unit("instr"), 10_000, 0.0002, Total.SUM, true),
    SCORE("score", "score", Unit.UNKNOWN, 0, Double.MAX_VALUE, Total.SUM, true),
    ALLOCATION("allocation", "allocation", Unit.BYTES_PER_OPERATION, 1, 0.01, Total.SUM, true),
    COUNTER("counter", "counter", Unit.UNKNOWN, 0, Double.MAX_VALUE, Total.SUM, true);

    /** The noise floor of a time from {@code grade}, which runs each case only once, and beside other cases. */
    public static final double GRADED_NOISE_FLOOR_SECONDS = 0.02;

    /** Starts the metric of a profiler's figure, such as {@code profiler:gc.count}, which is shown and never compared. */
    public static final String OF_PROFILER = "profiler:";

    private static final double DEFAULT_THRESHOLD = 0.05;
    private static final double DEFAULT_THRESHOLD_OF_COUNTS = 0.002;

    private enum Total {
        SUM,
        MAXIMUM
    }

    private final String jsonName;
    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // A record of one string.
    private final Unit unit;

    private final double noiseFloor;
    private final double maxDrift;
    private final Total total;
    private final boolean validInDuet;

    Metric(
            String jsonName,
            String label,
            Unit unit,
            double noiseFloor,
            double maxDrift,
            Total total,
            boolean validInDuet) {
        this.jsonName = jsonName;
        this.label = label;
        this.unit = unit;
        this.noiseFloor = noiseFloor;
        this.maxDrift = maxDrift;
        this.total = total;
        this.validInDuet = validInDuet;
    }

    /** The name in results files and in {@code assay-bench.yaml}. */
    public String jsonName() {
        return jsonName;
    }

    /** Whether {@code jsonName} names this metric. */
    public boolean is(String jsonName) {
        return this.jsonName.equals(jsonName);
    }

    /** The name for people. */
    public String label() {
        return label;
    }

    public Unit unit() {
        return unit;
    }

    /**
     * A smaller difference in one run, in {@link #unit}, never counts as a change. Two copies of one program can differ by
     * nearly this much, because they lie at different places in memory.
     */
    public double noiseFloor() {
        return noiseFloor;
    }

    /** Whether a suite's total is the sum over its cases. Otherwise it is their maximum. */
    public boolean isSummed() {
        return total == Total.SUM;
    }

    /** The total of two cases. */
    public double combine(double a, double b) {
        return isSummed() ? a + b : Math.max(a, b);
    }

    /** Whether two programs can be compared by it while they share one core. */
    public boolean isValidInDuet() {
        return validInDuet;
    }

    public static Optional<Metric> named(String jsonName) {
        return Arrays.stream(values()).filter(metric -> metric.is(jsonName)).findFirst();
    }

    public static List<String> jsonNames() {
        return Arrays.stream(values()).map(Metric::jsonName).toList();
    }

    /** The {@link #label}; for an unknown metric, its name. */
    public static String labelOf(String jsonName) {
        return named(jsonName).map(Metric::label).orElse(jsonName.replace(OF_PROFILER, ""));
    }

    /** The smallest change that matters, as a fraction, if the user names none. A count has almost no noise. */
    public static double defaultThresholdOf(String jsonName) {
        return INSTRUCTIONS.is(jsonName) ? DEFAULT_THRESHOLD_OF_COUNTS : DEFAULT_THRESHOLD;
    }

    /** The {@link #noiseFloor} of the metrics that have this unit; 0 if none has it. */
    public static double noiseFloorIn(Unit unit) {
        for (Metric metric : values()) {
            if (metric.unit.symbol().equals(unit.symbol())) {
                return metric.noiseFloor;
            }
        }
        return 0;
    }

    /**
     * The most that a metric is assumed to move between two runs of the same code, as a fraction. Only a metric that does
     * not depend on the machine's speed has such a bound. For the others this is {@link Double#MAX_VALUE}.
     */
    public static double maxDriftOf(String jsonName) {
        return named(jsonName).map(metric -> metric.maxDrift).orElse(Double.MAX_VALUE);
    }
}
