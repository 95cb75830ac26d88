package dev.assay.grader.model;

import java.util.Map;

/**
 * The unit of a measured value. Any text is allowed, because saved files come from other tools and other releases.
 *
 * <p>A <em>cost</em> is a value in a form where more is always worse, and where JMH's units of time do not differ: a JMH
 * score becomes seconds per operation. Where more is better, the cost is the reciprocal. Any other value is its own cost.
 *
 * @param symbol as in the results file, such as {@code s}, {@code B}, {@code ns/op}, {@code ops/s} or {@code MB/s↑}
 */
public record Unit(String symbol) {
    public static final Unit SECONDS = new Unit("s");
    public static final Unit BYTES = new Unit("B");
    public static final Unit BYTES_PER_OPERATION = new Unit("B/op");
    public static final Unit NANOSECONDS_PER_OPERATION = new Unit("ns/op");

    /** Of a JMH counter of operations. The unit does not say whether more is better. */
    public static final Unit COUNT_PER_SECOND = new Unit("#/s");

    /** Of a JMH counter of events: the count in one iteration. */
    public static final Unit COUNT = new Unit("#");

    /** For a score that was not measured. Each JMH benchmark chooses its own unit. */
    public static final Unit UNKNOWN = new Unit("");

    private static final String RATE_PREFIX = "ops/";
    private static final String MORE_IS_BETTER = "↑";
    private static final String PER_OPERATION = "/op";
    private static final Map<String, Double> SECONDS_IN =
            Map.of("ns", 1e-9, "us", 1e-6, "ms", 1e-3, "s", 1.0, "min", 60.0, "hr", 3600.0, "day", 86_400.0);

    /** True for a rate of operations, such as {@code ops/s}, and for a unit from {@link #withMoreBetter}. */
    public boolean moreIsBetter() {
        return isRate() || symbol.endsWith(MORE_IS_BETTER);
    }

    /** This unit with a mark that says that more is better, such as {@code MB/s↑}. */
    public Unit withMoreBetter() {
        return moreIsBetter() ? this : new Unit(symbol + MORE_IS_BETTER);
    }

    private boolean isRate() {
        return symbol.startsWith(RATE_PREFIX);
    }

    /** Whether {@link #convert} can turn a value in this unit into one in the other. */
    public boolean convertsTo(Unit other) {
        return equals(other) || (isScore() && other.isScore());
    }

    /** Whether it is a time per operation, or operations per time. */
    public boolean isScore() {
        return SECONDS_IN.containsKey(timePart());
    }

    /** The unit of the reciprocal of a rate: {@code ms/op} for {@code ops/ms}. Any other unit stays as it is. */
    public Unit perOperation() {
        if (isRate()) {
            return new Unit(timePart() + PER_OPERATION);
        }
        return moreIsBetter() ? new Unit("1/(" + symbol.replace(MORE_IS_BETTER, "") + ")") : this;
    }

    public double toCost(double value) {
        return moreIsBetter() ? seconds() / value : seconds() * value;
    }

    /** New cost over old cost, so above 1 is always worse. */
    public double costRatio(double oldValue, double newValue) {
        return moreIsBetter() ? oldValue / newValue : newValue / oldValue;
    }

    /** The value whose cost is {@code ratio} times the cost of {@code value}. */
    public double scaleCost(double value, double ratio) {
        return moreIsBetter() ? value / ratio : value * ratio;
    }

    /** Converts a value in this unit to another unit of the same metric. */
    public double convert(double value, Unit target) {
        if (symbol.equals(target.symbol)) {
            return value;
        }
        double cost = toCost(value);
        return target.moreIsBetter() ? target.seconds() / cost : cost / target.seconds();
    }

    private double seconds() {
        return SECONDS_IN.getOrDefault(timePart(), 1.0);
    }

    private String timePart() {
        if (isRate()) {
            return symbol.substring(RATE_PREFIX.length());
        }
        return symbol.endsWith(PER_OPERATION) ? symbol.substring(0, symbol.length() - PER_OPERATION.length()) : "";
    }
}
