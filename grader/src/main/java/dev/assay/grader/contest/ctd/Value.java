package dev.assay.grader.contest.ctd;

import dev.assay.grader.support.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;

/** An integer, a float or a string. {@link Arithmetic} compares and combines them. */
public sealed interface Value {
    /** The value as messages show it. */
    String show();

    default boolean isInteger() {
        return this instanceof Int || this instanceof BigInt;
    }

    /** @throws GrammarException if it is no integer */
    default BigInteger integer() {
        throw new GrammarException("an integer is needed, but the value is " + show());
    }

    /** @throws GrammarException if it is no number */
    default BigDecimal decimal() {
        throw new GrammarException("a number is needed, but the value is " + show());
    }

    /** @throws GrammarException if it is no string */
    default String string() {
        throw new GrammarException("a string is needed, but the value is " + show());
    }

    static Value of(BigInteger number) {
        return number.bitLength() < Long.SIZE ? new Int(number.longValue()) : new BigInt(number);
    }

    /** An integer that fits in 64 bits. */
    record Int(long value) implements Value {
        @Override
        public String show() {
            return Long.toString(value);
        }

        @Override
        public BigInteger integer() {
            return BigInteger.valueOf(value);
        }

        @Override
        public BigDecimal decimal() {
            return BigDecimal.valueOf(value);
        }
    }

    /** An integer that does not fit in 64 bits. Make it with {@link Value#of}. */
    record BigInt(BigInteger integer) implements Value {
        @Override
        public String show() {
            return Text.shorten(integer.toString(), 40);
        }

        @Override
        public BigDecimal decimal() {
            return new BigDecimal(integer);
        }
    }

    /** A float, which is kept in decimal so that a bound such as 0.1 is exact. */
    record Real(BigDecimal decimal) implements Value {
        @Override
        public String show() {
            return Text.shorten(decimal.toString(), 40);
        }
    }

    /** A string of bytes. */
    record Str(String string) implements Value {
        @Override
        public String show() {
            return Text.quote(new String(string.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8));
        }
    }
}
