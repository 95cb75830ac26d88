package dev.assay.grader.contest.ctd;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** The operators on values. Each refuses, before any long computation, a result that would be too large. */
public final class Arithmetic {
    /** The most digits of an integer. */
    static final int MAX_DIGITS = 100_000;

    /** The most characters of a float as it is written. */
    static final int MAX_FLOAT_LENGTH = 10_000;

    private static final long MAX_BITS = (long) (MAX_DIGITS * Math.log(10) / Math.log(2));
    private static final long MAX_EXPONENT = 1_000_000;
    private static final MathContext PRECISION = new MathContext(100);

    private Arithmetic() {}

    /** Negative, zero or positive. Numbers compare with numbers, and strings with strings. */
    public static int compare(Value left, Value right) {
        if (left instanceof Value.Int a && right instanceof Value.Int b) {
            return Long.compare(a.value(), b.value());
        }
        if (left instanceof Value.Str a) {
            return a.string().compareTo(right.string());
        }
        return left.isInteger() && right.isInteger()
                ? left.integer().compareTo(right.integer())
                : left.decimal().compareTo(right.decimal());
    }

    /** {@code operator} is one of {@code + - * / % ^}. */
    static Value apply(char operator, Value left, Value right) {
        if (operator == '^') {
            return power(left, right.integer());
        }
        if ((operator == '/' || operator == '%') && right.decimal().signum() == 0) {
            throw new GrammarException("this divides by zero");
        }
        if (left instanceof Value.Int a && right instanceof Value.Int b && cannotOverflow(operator, a, b)) {
            return new Value.Int(onLongs(operator, a.value(), b.value()));
        }
        return operator == '%' || (left.isInteger() && right.isInteger())
                ? bounded(onIntegers(operator, left.integer(), right.integer()))
                : bounded(onFloats(operator, left.decimal(), right.decimal()));
    }

    static Value negate(Value value) {
        return value.isInteger()
                ? apply('-', new Value.Int(0), value)
                : new Value.Real(value.decimal().negate());
    }

    private static boolean cannotOverflow(char operator, Value.Int a, Value.Int b) {
        int spareBits = Long.numberOfLeadingZeros(Math.abs(a.value()) | Math.abs(b.value()));
        return spareBits > (operator == '*' ? 32 : 1);
    }

    private static long onLongs(char operator, long a, long b) {
        return switch (operator) {
            case '+' -> a + b;
            case '-' -> a - b;
            case '*' -> a * b;
            case '/' -> a / b;
            default -> a % b;
        };
    }

    private static BigInteger onIntegers(char operator, BigInteger a, BigInteger b) {
        return switch (operator) {
            case '+' -> a.add(b);
            case '-' -> a.subtract(b);
            case '*' -> a.multiply(b);
            case '/' -> a.divide(b);
            default -> a.remainder(b);
        };
    }

    private static BigDecimal onFloats(char operator, BigDecimal a, BigDecimal b) {
        return switch (operator) {
            case '+' -> a.add(b, PRECISION);
            case '-' -> a.subtract(b, PRECISION);
            case '*' -> a.multiply(b, PRECISION);
            default -> a.divide(b, PRECISION);
        };
    }

    private static Value power(Value base, BigInteger exponent) {
        if (exponent.signum() < 0 || exponent.bitLength() > Long.SIZE) {
            throw new GrammarException("an exponent must be from 0 to 2^64 - 1, but it is "
                    + Value.of(exponent).show());
        }
        // Squaring and multiplying checks the size at each step, and takes at most 64 steps.
        Value result = base.isInteger() ? new Value.Int(1) : new Value.Real(BigDecimal.ONE);
        for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
            result = apply('*', result, result);
            if (exponent.testBit(bit)) {
                result = apply('*', result, base);
            }
        }
        return result;
    }

    private static Value bounded(BigInteger number) {
        if (number.bitLength() > MAX_BITS) {
            throw tooManyDigits();
        }
        return Value.of(number);
    }

    private static Value bounded(BigDecimal number) {
        if (number.signum() == 0) {
            return new Value.Real(BigDecimal.ZERO);
        }
        if (Math.abs((long) number.precision() - number.scale() - 1) > MAX_EXPONENT) {
            throw exponentTooLarge();
        }
        return new Value.Real(number);
    }

    /** {@code text} is an optional minus sign and digits. */
    static Value parseInteger(String text) {
        if (text.length() > MAX_DIGITS + 1) {
            throw tooManyDigits();
        }
        return bounded(new BigInteger(text));
    }

    /** {@code text} has the form of a float. */
    static Value parseFloat(String text) {
        if (text.length() > MAX_FLOAT_LENGTH) {
            throw new GrammarException("a float may have at most " + MAX_FLOAT_LENGTH + " characters");
        }
        try {
            return bounded(new BigDecimal(text));
        } catch (NumberFormatException e) {
            throw exponentTooLarge();
        }
    }

    private static GrammarException tooManyDigits() {
        return new GrammarException("an integer may have at most " + MAX_DIGITS + " digits");
    }

    private static GrammarException exponentTooLarge() {
        return new GrammarException("a float's exponent must be from -" + MAX_EXPONENT + " to " + MAX_EXPONENT);
    }
}
