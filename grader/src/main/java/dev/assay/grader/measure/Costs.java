package dev.assay.grader.measure;

import java.util.Map;

/** Turns figures into costs, in which more is always worse and JMH's units of time no longer differ. */
public final class Costs {
    private static final String RATE = "ops/";
    private static final String PER_OPERATION = "/op";
    private static final Map<String, Double> SECONDS =
            Map.of("ns", 1e-9, "us", 1e-6, "ms", 1e-3, "s", 1.0, "min", 60.0, "hr", 3600.0, "day", 86_400.0);

    private Costs() {}

    public static boolean isScoreUnit(String unit) {
        return SECONDS.containsKey(timeIn(unit));
    }

    /** A JMH score as seconds for one operation. A figure in any other unit is its own cost. */
    public static double of(double value, String unit) {
        double seconds = SECONDS.getOrDefault(timeIn(unit), 1.0);
        return unit.startsWith(RATE) ? seconds / value : seconds * value;
    }

    /** The inverse of {@link #of}. */
    public static double toUnit(double cost, String unit) {
        double seconds = SECONDS.getOrDefault(timeIn(unit), 1.0);
        return unit.startsWith(RATE) ? seconds / cost : cost / seconds;
    }

    /** A figure in another unit of the same metric. */
    public static double convert(double value, String from, String to) {
        return from.equals(to) ? value : toUnit(of(value, from), to);
    }

    private static String timeIn(String unit) {
        if (unit.startsWith(RATE)) {
            return unit.substring(RATE.length());
        }
        return unit.endsWith(PER_OPERATION) ? unit.substring(0, unit.length() - PER_OPERATION.length()) : "";
    }
}
