package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.support.Units;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Words figures for people, the same in every locale. */
public final class Numbers {
    /** Stands for what was not measured. */
    public static final String NONE = "–";

    private static final MathContext THREE_DIGITS = new MathContext(3);

    private static final List<String> TIME_UNITS = List.of("ns", "µs", "ms", "s");

    private Numbers() {}

    /** A quantity in seconds ({@code s}), bytes ({@code B}) or any other unit. Times and sizes get the prefix that suits them. */
    public static String value(@Nullable Number value, String unit) {
        if (value == null || !Double.isFinite(value.doubleValue())) {
            return NONE;
        }
        double amount = value.doubleValue();
        String per = unit.endsWith("/op") ? "/op" : "";
        int step = TIME_UNITS.indexOf(
                unit.substring(0, unit.length() - per.length()).replace("us", "µs"));
        if (step < 0) {
            return unit.equals("B") ? Units.size(Math.round(amount)) : rounded(amount) + " " + unit;
        }
        for (; amount >= 999.5 && step < TIME_UNITS.size() - 1; step++) {
            amount /= 1000;
        }
        // The time of a whole process is not known to the microsecond.
        int finest = unit.equals("s") ? TIME_UNITS.indexOf("ms") : 0;
        for (; amount > 0 && amount < 0.9995 && step > finest; step--) {
            amount *= 1000;
        }
        return rounded(amount) + " " + TIME_UNITS.get(step) + per;
    }

    /** The time of a single run, or a limit. A single run is not known to the microsecond. */
    public static String time(@Nullable Double seconds) {
        return seconds == null || !Double.isFinite(seconds) ? NONE : Units.time(seconds);
    }

    /** The memory of a single run, or a limit. */
    public static String size(@Nullable Long bytes) {
        return bytes == null ? NONE : Units.size(bytes);
    }

    /** A ratio of costs as {@code +8.0%} or {@code -3.1%}; from twice as much, as {@code 2.5×}. */
    public static String change(@Nullable Double ratio) {
        if (ratio == null || !Double.isFinite(ratio)) {
            return NONE;
        }
        if (ratio >= 2) {
            return rounded(ratio) + "×";
        }
        BigDecimal percent = BigDecimal.valueOf((ratio - 1) * 100).setScale(1, RoundingMode.HALF_UP);
        return (percent.signum() > 0 ? "+" : "") + percent.toPlainString() + "%";
    }

    /** The interval of a comparison's change. */
    public static String interval(Comparison comparison) {
        if (comparison.low() == null && comparison.high() == null) {
            return NONE;
        }
        return end(comparison.low()) + " to " + end(comparison.high());
    }

    /** The interval of a measured value. */
    public static String interval(Measurement measured) {
        return measured.low() == null
                ? NONE
                : value(measured.low(), measured.unit()) + " to " + value(measured.high(), measured.unit());
    }

    private static String end(@Nullable Double ratio) {
        return ratio == null || !Double.isFinite(ratio) ? "unbounded" : change(ratio);
    }

    /** A share of a limit, or a threshold. */
    public static String percent(double share) {
        return Units.decimal(share * 100, share < 0.1 ? 1 : 0) + "%";
    }

    /** A share of a limit, for a narrow column. */
    public static String wholePercent(double share) {
        return Math.round(100 * share) + "%";
    }

    public static String points(double score) {
        return Units.decimal(score, 2);
    }

    /** {@code 40 / 100}, or just the score if the maximum is not known. */
    public static String score(@Nullable Double score, double max) {
        if (score == null || !Double.isFinite(score)) {
            return NONE;
        }
        return points(score) + (max > 0 && Double.isFinite(max) ? " / " + points(max) : "");
    }

    /** A group's score, or in a suite without points how many of its cases passed. */
    public static String group(GroupResult group) {
        return group.score() == null
                ? group.passed() + " of " + group.cases()
                : score(group.score(), requireNonNullElse(group.maxScore(), 0.0));
    }

    /** What a metric measures, in words. */
    public static String metric(String metric) {
        return switch (metric) {
            case "cpu" -> "CPU time";
            case "wall" -> "wall time";
            case "memory" -> "peak memory";
            default -> metric;
        };
    }

    /** A commit's hash as git shortens it. */
    public static String commit(String commit) {
        return commit.replaceFirst("^([0-9a-f]{7})[0-9a-f]+", "$1");
    }

    /** An ISO 8601 time in UTC, to the minute. */
    public static String minute(String instant) {
        return instant.replaceFirst("T(\\d\\d:\\d\\d).*Z$", " $1 UTC");
    }

    /** Whether more of this unit is better. */
    public static boolean isRate(String unit) {
        return unit.startsWith("ops/");
    }

    /** {@code 100,000 results}. */
    public static String count(long n, String noun) {
        return number(n) + " " + noun + (n == 1 ? "" : "s");
    }

    public static String number(long n) {
        return n < 10_000 ? Long.toString(n) : String.format(Locale.ROOT, "%,d", n);
    }

    private static String rounded(double value) {
        return Math.abs(value) >= 1000
                ? Units.decimal(value, 0)
                : BigDecimal.valueOf(value)
                        .round(THREE_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
