package dev.assay.solver;

import static dev.assay.solver.Mersenne61.PRIME;
import static java.math.BigInteger.valueOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class Mersenne61Test {
    private static final long[] VALUES = LongStream.concat(
                    LongStream.of(0, 1, 2, PRIME - 1, PRIME, PRIME + 1, PRIME + 4),
                    new SplittableRandom(1).longs(12, 0, PRIME))
            .toArray();

    @Test
    void multiplyAddAgreesWithBigIntegerAndStaysInRange() {
        for (long a : VALUES) {
            for (long b : VALUES) {
                for (long c : VALUES) {
                    long result = Mersenne61.multiplyAdd(a, b, c);
                    var exact = valueOf(a).multiply(valueOf(b)).add(valueOf(c));

                    assertThat(result).isBetween(0L, PRIME + 4);
                    assertThat(result % PRIME)
                            .isEqualTo(exact.mod(valueOf(PRIME)).longValue());
                }
            }
        }
    }

    @Test
    void aValueTimesItsNegatedInverseIsMinusOne() {
        for (long a : VALUES) {
            if (!Mersenne61.isZero(a)) {
                assertThat(Mersenne61.multiply(a, Mersenne61.negatedInverse(a))).isEqualTo(PRIME - 1);
            }
        }
    }
}
