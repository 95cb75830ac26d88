package dev.assay.grader.report.view;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.GroupResult;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Unit;
import dev.assay.grader.support.Units;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Formats numbers for people, the same in every report and every locale. The page's format.js repeats the formats that
 * its charts need, and a test compares the two.
 */
public final class Numbers {
    /** Stands for what was not measured. */
    public static final String NONE = "–";

    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final List<String> TIME_UNITS = List.of("ns", "µs", "ms", "s");
    private static final List<String> SIZE_UNITS = List.of("B", "KiB", "MiB", "GiB");
    private static final String RATE_PREFIXES = "kMGT";

    private Numbers() {}

    /** A benchmark's value with up to three digits, such as {@code 1.5 s}. Times and sizes get a prefix that suits them. */
    public static String value(@Nullable Double value, String unit) {
        return format(value, unit, false);
    }

    /** Like {@link #value}, but with trailing zeros ({@code 1.50 s}), so that the values in a column line up. */
    public static String column(@Nullable Double value, String unit) {
        return format(value, unit, true);
    }

    private static String format(@Nullable Double value, String unit, boolean trailingZeros) {
        if (value == null || !Double.isFinite(value)) {
            return NONE;
        }
        double amount = value;
        if (unit.equals("B")) {
            int step = 0;
            for (; amount >= 1023.5 && step < SIZE_UNITS.size() - 1; step++) {
                amount /= 1024;
            }
            return digits(amount, trailingZeros && step > 0) + " " + SIZE_UNITS.get(step);
        }
        if (new Unit(unit).moreIsBetter() && amount >= 9_999.5) {
            int step = -1;
            for (; amount >= 999.5 && step < RATE_PREFIXES.length() - 1; step++) {
                amount /= 1000;
            }
            return digits(amount, trailingZeros) + RATE_PREFIXES.charAt(step) + " " + unit;
        }
        String per = unit.endsWith("/op") ? "/op" : "";
        int step = TIME_UNITS.indexOf(
                unit.substring(0, unit.length() - per.length()).replace("us", "µs"));
        if (step < 0) {
            return digits(amount, trailingZeros) + " " + unit;
        }
        for (; amount >= 999.5 && step < TIME_UNITS.size() - 1; step++) {
            amount /= 1000;
        }
        for (; amount > 0 && amount < 0.9995 && step > 0; step--) {
            amount *= 1000;
        }
        return digits(amount, trailingZeros) + " " + TIME_UNITS.get(step) + per;
    }

    /** Three significant digits, or all digits of a whole number that has more. */
    private static String digits(double value, boolean trailingZeros) {
        if (value == 0 || Math.abs(value) >= 999.5) {
            return Math.abs(value) < 1e18 ? number(Math.round(value)) : Units.decimal(value, 0);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS).stripTrailingZeros();
        int missing = trailingZeros ? THREE_DIGITS.getPrecision() - rounded.precision() : 0;
        return rounded.setScale(rounded.scale() + missing).toPlainString();
    }

    /** The time of a single run, or a limit. A single run is not known to the microsecond. */
    public static String time(@Nullable Double seconds) {
        return seconds == null || !Double.isFinite(seconds) ? NONE : Units.time(seconds);
    }

    /** The memory of a single run, or a limit. */
    public static String size(@Nullable Long bytes) {
        return bytes == null ? NONE : Units.size(bytes);
    }

    /** The interval of a measured value. */
    public static String interval(Measurement measured) {
        if (measured.low() == null) {
            return NONE;
        }
        return isTooWide(measured.value(), measured.high())
                ? ChangeWords.TOO_WIDE
                : column(measured.low(), measured.unit()) + " to " + column(measured.high(), measured.unit());
    }

    /** Whether an interval reaches twice the value, as it can after two or three runs. It then says nothing. */
    public static boolean isTooWide(double value, @Nullable Double high) {
        return high != null && value > 0 && high >= 2 * value;
    }

    /** Half the width of a measurement's interval, such as {@code ±1.3%}; empty if it has no interval. */
    public static String margin(Measurement measured) {
        return margin(measured.value(), measured.high());
    }

    public static String margin(double value, @Nullable Double high) {
        if (high == null || value <= 0) {
            return "";
        }
        double share = high / value - 1;
        return isTooWide(value, high)
                ? "±?"
                : String.format(Locale.ROOT, share < 0.0995 ? "±%.1f%%" : "±%.0f%%", 100 * share);
    }

    /** A threshold, with all the digits that the user gave. */
    public static String threshold(double fraction) {
        return Units.decimal(100 * fraction, 4) + "%";
    }

    /** A share of a limit. */
    static String percent(double share) {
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
        return group.score() == null && group.maxScore() == null
                ? group.passed() + " of " + group.cases()
                : score(group.score(), requireNonNullElse(group.maxScore(), 0.0));
    }

    /** A commit's hash as git shortens it. */
    public static String commit(String commit) {
        return commit.replaceFirst("^([0-9a-f]{7})[0-9a-f]+", "$1");
    }

    /** An ISO 8601 time in UTC, to the minute. */
    public static String minute(String instant) {
        return instant.replaceFirst("T(\\d\\d:\\d\\d).*Z$", " $1 UTC");
    }

    /** The day of an ISO 8601 time in UTC. */
    static String day(String instant) {
        return instant.replaceFirst("T\\d\\d:\\d\\d.*Z$", "");
    }

    /** {@code 100,000 results}. */
    public static String count(long n, String noun) {
        return number(n) + " " + noun + (n == 1 ? "" : "s");
    }

    public static String number(long n) {
        return n < 10_000 ? Long.toString(n) : String.format(Locale.ROOT, "%,d", n);
    }

    /** Names the kind of the measurements' intervals. */
    public static String intervals(List<Measurement> all) {
        if (all.stream().noneMatch(Measurement::ownError)) {
            return "99% intervals";
        }
        return all.stream().allMatch(one -> one.low() == null || one.ownError())
                ? "JMH's own 99.9% errors, within one fork or run"
                : "99% intervals, or for a single fork JMH's own error within it";
    }
}
