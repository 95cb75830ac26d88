package dev.assay.grader.support;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes times and sizes, the same in every locale. */
public final class Units {
    public static final long KIB = 1L << 10;
    public static final long MIB = 1L << 20;
    public static final long GIB = 1L << 30;

    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,15}(?:\\.\\d{0,15})?|\\.\\d{1,15})\\h*([a-z]*)");
    private static final long MAX_SECONDS = 30L * 24 * 3600;
    private static final long MAX_BYTES = 1L << 44;

    private Units() {}

    /** Parses a positive time of up to 30 days. A bare number is seconds. */
    public static Duration parseTime(String text) {
        Matcher quantity = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
        double unitNanos = !quantity.matches()
                ? 0
                : switch (quantity.group(2)) {
                    case "ms", "msec", "millisecond", "milliseconds" -> 1e6;
                    case "", "s", "sec", "secs", "second", "seconds" -> 1e9;
                    case "m", "min", "mins", "minute", "minutes" -> 60e9;
                    case "h", "hour", "hours" -> 3600e9;
                    default -> 0;
                };
        long nanos = unitNanos == 0 ? 0 : Math.round(Double.parseDouble(quantity.group(1)) * unitNanos);
        if (nanos <= 0 || nanos > MAX_SECONDS * 1_000_000_000L) {
            throw new BadValueException(
                    Text.quote(text) + " is not a time above 0 and up to 30 days",
                    "write it like \"1s\", \"1.5s\" or \"500ms\"");
        }
        return Duration.ofNanos(nanos);
    }

    /** Parses a positive size of up to 16 TiB. A bare number is MiB, and MB means MiB, as on online judges. */
    public static long parseSize(String text) {
        Matcher quantity = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
        long unit = !quantity.matches()
                ? 0
                : switch (quantity.group(2)) {
                    case "b", "bytes" -> 1;
                    case "k", "kb", "kib", "kilobytes" -> KIB;
                    case "", "m", "mb", "mib", "megabytes" -> MIB;
                    case "g", "gb", "gib", "gigabytes" -> GIB;
                    default -> 0;
                };
        long bytes = unit == 0 ? 0 : Math.round(Double.parseDouble(quantity.group(1)) * (double) unit);
        if (bytes <= 0 || bytes > MAX_BYTES) {
            throw new BadValueException(
                    Text.quote(text) + " is not a size above 0 and up to 16 TiB",
                    "write it like \"256MiB\" or \"1GiB\"; a bare number is MiB");
        }
        return bytes;
    }

    public static double seconds(Duration duration) {
        return (double) duration.toNanos() / 1e9;
    }

    public static Duration scale(Duration duration, double factor) {
        return Duration.ofNanos(Math.round((double) duration.toNanos() * factor));
    }

    public static String time(Duration duration) {
        return time(seconds(duration));
    }

    /** A time with about three digits, such as {@code 0.8 ms}, {@code 120 ms} or {@code 1.5 s}. */
    public static String time(double seconds) {
        if (seconds < 0.9995) {
            return decimal(seconds * 1e3, seconds < 0.01 ? 1 : 0) + " ms";
        }
        if (seconds < 120) {
            return decimal(seconds, seconds < 10 ? 2 : 1) + " s";
        }
        return seconds < 7200 ? decimal(seconds / 60, 1) + " min" : decimal(seconds / 3600, 1) + " h";
    }

    /** A size such as {@code 1.2 MiB}. */
    public static String size(long bytes) {
        if (bytes < KIB) {
            return bytes + " B";
        }
        if (bytes < MIB) {
            return decimal((double) bytes / KIB, 0) + " KiB";
        }
        return bytes < GIB ? decimal((double) bytes / MIB, 1) + " MiB" : decimal((double) bytes / GIB, 2) + " GiB";
    }

    /** A finite number with at most {@code places} decimals, and no trailing zeros. */
    public static String decimal(double value, int places) {
        return new BigDecimal(value)
                .setScale(places, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
