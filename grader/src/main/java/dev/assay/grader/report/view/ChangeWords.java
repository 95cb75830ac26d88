package dev.assay.grader.report.view;

import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The one way to say a change: a factor of at least 1 and a direction, as in {@code 2.1× slower} or {@code 20× faster}.
 * It reads the same for a time and for a throughput, which a percentage does not.
 */
public enum ChangeWords {
    TIME("slower", "faster"),
    AMOUNT("more", "less"),
    OTHER("worse", "better");

    /** Stands for an interval that says nothing. */
    public static final String TOO_WIDE = "too wide to tell";

    /** The factor between the ends of a ratio's interval, from which it is {@link #TOO_WIDE}. */
    private static final double WIDEST = 100;

    private final String worse;
    private final String better;

    ChangeWords(String worse, String better) {
        this.worse = worse;
        this.better = better;
    }

    public static ChangeWords ofUnit(String unit) {
        if (unit.equals("s") || new Unit(unit).isScore()) {
            return TIME;
        }
        return List.of("B", "B/op", "instr").contains(unit) ? AMOUNT : OTHER;
    }

    /** Where the unit is not known. A score is taken to be a time. */
    public static ChangeWords ofMetric(String metric) {
        return Metric.SCORE.is(metric)
                ? TIME
                : Metric.named(metric).map(one -> ofUnit(one.unit().symbol())).orElse(OTHER);
    }

    /** @param ratio new cost over old cost */
    public String of(@Nullable Double ratio) {
        if (ratio == null || !Double.isFinite(ratio)) {
            return Numbers.NONE;
        }
        if (ratio <= 0) {
            return "to 0";
        }
        return isNone(ratio) ? "no change" : factor(ratio) + " " + (ratio > 1 ? worse : better);
    }

    /** From one ratio to a larger one. A direction that both have is said once. */
    public String between(double low, double high) {
        if (of(low).equals(of(high))) {
            return of(low);
        }
        if (low <= 0 || isNone(low) || isNone(high) || (low < 1 && high > 1)) {
            return of(low) + " to " + of(high);
        }
        return low > 1 ? factor(low) + " to " + of(high) : factor(high) + " to " + of(low);
    }

    /** A confidence interval, of which an end may be unknown. */
    public String interval(@Nullable Double low, @Nullable Double high) {
        if (low == null && high == null) {
            return Numbers.NONE;
        }
        if (low == null || high == null || !Double.isFinite(high)) {
            return low != null && low > 1
                    ? "at least " + of(low)
                    : high != null && high < 1 ? "at least " + of(high) : TOO_WIDE;
        }
        return low < 1 && high > 1 && high > WIDEST * low ? TOO_WIDE : between(low, high);
    }

    static boolean isNone(double ratio) {
        return Math.max(ratio, 1 / ratio) < 1.0005;
    }

    /** {@code 1.052×}, {@code 1.25×}, {@code 2.1×} or {@code 20×}, for a ratio or its reciprocal. */
    public static String factor(double ratio) {
        double factor = Math.max(ratio, 1 / ratio);
        if (factor >= 9.95) {
            return Numbers.number(Math.round(factor)) + "×";
        }
        return String.format(Locale.ROOT, factor < 1.0995 ? "%.3f×" : factor < 1.995 ? "%.2f×" : "%.1f×", factor);
    }
}
