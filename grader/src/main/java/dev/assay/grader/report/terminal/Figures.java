package dev.assay.grader.report.terminal;

import dev.assay.grader.support.Units;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes the figures of benchmarks with three digits, so that columns line up. */
final class Figures {
    private Figures() {}

    static String value(@Nullable Double value, String unit) {
        if (value == null) {
            return "";
        }
        return switch (unit) {
            case "s" ->
                value < 0.9995e-3
                        ? digits(value * 1e6) + " µs"
                        : value < 0.9995 ? digits(value * 1e3) + " ms" : digits(value) + " s";
            case "B" ->
                value < Units.MIB
                        ? digits(value / Units.KIB) + " KiB"
                        : value < Units.GIB ? digits(value / Units.MIB) + " MiB" : digits(value / Units.GIB) + " GiB";
            default -> digits(value) + " " + unit;
        };
    }

    private static String digits(double value) {
        double size = Math.abs(value);
        if (size == 0 || size >= 99.95) {
            return String.format(Locale.ROOT, size < 1e4 ? "%.0f" : "%,.0f", value);
        }
        return String.format(Locale.ROOT, "%.3g", value);
    }

    /** {@code +3.1%}, or from a doubling on {@code ×2.31}. */
    static String change(@Nullable Double ratio) {
        if (ratio == null) {
            return "";
        }
        String percent = String.format(Locale.ROOT, "%+.1f%%", 100 * (ratio - 1));
        return ratio >= 2 ? "×" + digits(ratio) : percent.substring(1).equals("0.0%") ? "0.0%" : percent;
    }

    static String percent(double fraction) {
        return Units.decimal(100 * fraction, 4) + "%";
    }

    static String metric(String metric) {
        return metric.equals("cpu") ? "CPU" : metric;
    }

    /** A benchmark's name, under a heading that names its suite. */
    static String label(String name, @Nullable String suite, @Nullable String caseName) {
        return caseName != null ? caseName : suite != null ? "total" : name;
    }
}
