package dev.assay.grader.judge.compare;

import java.math.BigDecimal;
import java.math.MathContext;

/** How far a number may lie from its answer: {@code max(absolute, relative * |answer|)}, the boundary included. */
public final class Tolerance {
    /** A double gives back any decimal of this many digits. */
    private static final int DOUBLE_DIGITS = 15;

    /** Several times the relative error that parsing and arithmetic in doubles can add up to. */
    private static final double ROUNDING = 4e-15;

    /** Below this size, {@link Decimal#approximate()} has lost digits to underflow. */
    private static final double UNDERFLOW = 1e-280;

    private final BigDecimal absolute;
    private final BigDecimal relative;
    private final double roughAbsolute;
    private final double roughRelative;
    private final boolean exactIntegers;

    Tolerance(BigDecimal absolute, BigDecimal relative, boolean exactIntegers) {
        this.absolute = absolute.stripTrailingZeros();
        this.relative = relative.stripTrailingZeros();
        this.roughAbsolute = absolute.doubleValue();
        this.roughRelative = relative.doubleValue();
        this.exactIntegers = exactIntegers;
    }

    /** The meaning of {@code --float-tolerance}. It recovers the decimal that the user wrote: 0.3, not 0.29999…. */
    static Tolerance of(double error) {
        BigDecimal written = new BigDecimal(error).round(new MathContext(DOUBLE_DIGITS));
        return new Tolerance(written, written, true);
    }

    /** Decides in doubles where their rounding cannot matter, and exactly otherwise. */
    boolean accepts(Decimal output, Decimal answer) {
        boolean mustBeEqual = exactIntegers && output.isInteger() && answer.isInteger();
        double actual = output.approximate();
        double expected = answer.approximate();
        double allowed = mustBeEqual ? 0 : Math.max(roughAbsolute, roughRelative * Math.abs(expected));
        double margin = allowed - Math.abs(actual - expected);
        double doubt = ROUNDING * (Math.abs(actual) + Math.abs(expected) + allowed) + UNDERFLOW * (1 + roughRelative);
        if (Math.abs(margin) > doubt) {
            return margin > 0;
        }
        BigDecimal exact = answer.exact();
        BigDecimal limit = mustBeEqual ? BigDecimal.ZERO : absolute.max(relative.multiply(exact.abs()));
        return output.exact().subtract(exact).abs().compareTo(limit) <= 0;
    }

    public BigDecimal absolute() {
        return absolute;
    }

    public BigDecimal relative() {
        return relative;
    }

    public boolean hasExactIntegers() {
        return exactIntegers;
    }

    boolean isTighterThan(Tolerance other) {
        return absolute.compareTo(other.absolute) < 0;
    }

    /** This tolerance, less a margin on each bound that it has. */
    Tolerance minus(BigDecimal margin) {
        return new Tolerance(
                absolute.subtract(margin).stripTrailingZeros(),
                relative.signum() == 0 ? relative : relative.subtract(margin).stripTrailingZeros(),
                exactIntegers);
    }

    String describe() {
        String bounds = absolute.compareTo(relative) == 0
                ? "tolerance " + text(absolute)
                : "absolute tolerance " + text(absolute) + ", relative tolerance " + text(relative);
        return exactIntegers ? bounds : bounds + ", also for integers";
    }

    /** {@code 0.5} or {@code 1e-6}. */
    private static String text(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        return Math.abs(exponent) < 3
                ? value.toPlainString()
                : value.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }
}
