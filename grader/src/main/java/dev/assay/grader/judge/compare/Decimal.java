package dev.assay.grader.judge.compare;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/**
 * A reusable view of a token as a number: a sign, then {@code 12}, {@code 12.}, {@code .5} or {@code 12.5}, then an
 * exponent. {@code nan}, {@code inf}, hexadecimal and whatever overflows a double are not numbers.
 */
final class Decimal {
    /** The longest number, in bytes. With {@link #MAX_EXPONENT} it bounds the cost of exact arithmetic. */
    static final int MAX_LENGTH = 1000;

    private static final int MAX_EXPONENT = 9999;

    /** Digits are dropped once the significand has 18 of them. */
    private static final long FULL = 100_000_000_000_000_000L;

    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    private byte[] bytes = {};
    private int start;
    private int end;
    private boolean integer;
    private double approximate;

    /**
     * Reads the token that begins at {@code from} and ends at white space or at {@code limit}.
     *
     * @return whether it is a number; if so, the other methods describe it while the bytes stay in place
     */
    boolean parse(byte[] text, int from, int limit) {
        int stop = Math.min(limit, from + MAX_LENGTH + 1);
        int first = afterSign(text, from, stop);
        int point = -1;
        long significand = 0;
        int dropped = 0;
        int at = first;
        for (; at < stop; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9) {
                if (significand < FULL) {
                    significand = significand * 10 + digit;
                } else {
                    dropped++;
                }
            } else if (text[at] == '.' && point < 0) {
                point = at;
            } else {
                break;
            }
        }
        if (at - first == (point < 0 ? 0 : 1)) {
            return false;
        }
        bytes = text;
        start = from;
        end = at;
        int exponent = at < stop && (text[at] | ' ') == 'e' ? readExponent(stop) : 0;
        if (Math.abs(exponent) > MAX_EXPONENT || !endsToken(limit)) {
            return false;
        }
        integer = point < 0 && end == at;
        double size = scale(significand, exponent + dropped - (point < 0 ? 0 : at - point - 1));
        approximate = text[from] == '-' ? -size : size;
        return size <= Double.MAX_VALUE;
    }

    private boolean endsToken(int limit) {
        return end - start <= MAX_LENGTH && (end == limit || Spacing.isSpace(bytes[end]));
    }

    /** Moves {@code end} from the {@code e} past the exponent, unless no digit follows. */
    private int readExponent(int stop) {
        int first = afterSign(bytes, end + 1, stop);
        int exponent = 0;
        for (int at = first; at < stop && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            exponent = Math.min(exponent * 10 + bytes[at] - '0', MAX_EXPONENT + 1);
            end = at + 1;
        }
        return bytes[first - 1] == '-' ? -exponent : exponent;
    }

    private static int afterSign(byte[] text, int at, int stop) {
        return at < stop && (text[at] == '-' || text[at] == '+') ? at + 1 : at;
    }

    private static double scale(long significand, int exponent) {
        double value = (double) significand;
        if (Math.abs(exponent) < POWERS.length) {
            return exponent < 0 ? value / POWERS[-exponent] : value * POWERS[exponent];
        }
        return significand == 0 ? 0 : value * Math.pow(10, exponent);
    }

    /** The index after the token. */
    int end() {
        return end;
    }

    /** Whether it has neither a point nor an exponent. */
    boolean isInteger() {
        return integer;
    }

    /** The value, to within a few units in the last place. */
    double approximate() {
        return approximate;
    }

    BigDecimal exact() {
        return new BigDecimal(new String(bytes, start, end - start, StandardCharsets.US_ASCII));
    }
}
