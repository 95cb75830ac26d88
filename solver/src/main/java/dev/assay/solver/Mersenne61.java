package dev.assay.solver;

/**
 * Arithmetic modulo the prime 2^61 - 1. As 2^61 is 1 there, reducing takes only a shift and an addition. Arguments and
 * results are residues that may exceed the prime by up to 4; {@link #isZero} allows for that.
 */
final class Mersenne61 {
    static final long PRIME = (1L << 61) - 1;

    private Mersenne61() {}

    static boolean isZero(long a) {
        return a == 0 || a == PRIME;
    }

    /** Returns {@code a * b + c}. */
    static long multiplyAdd(long a, long b, long c) {
        long low = a * b;
        long sum = (Math.multiplyHigh(a, b) << 3) + (low >>> 61) + (low & PRIME) + c;
        return (sum & PRIME) + (sum >>> 61);
    }

    static long multiply(long a, long b) {
        return multiplyAdd(a, b, 0);
    }

    /** Returns {@code -1 / a}, by Fermat's little theorem; {@code a} must not be zero. */
    static long negatedInverse(long a) {
        // The exponent 2^61 - 3 is 59 ones, a zero and a one. Here onesK is a to the power of K binary ones.
        long ones2 = shiftIn(a, 1, a);
        long ones3 = shiftIn(ones2, 1, a);
        long ones6 = shiftIn(ones3, 3, ones3);
        long ones7 = shiftIn(ones6, 1, a);
        long ones14 = shiftIn(ones7, 7, ones7);
        long ones28 = shiftIn(ones14, 14, ones14);
        long ones56 = shiftIn(ones28, 28, ones28);
        long ones59 = shiftIn(ones56, 3, ones3);
        return multiply(shiftIn(ones59, 2, a), PRIME - 1);
    }

    /** Shifts the exponent of {@code power} left by {@code bits}, and adds that of {@code low}. */
    private static long shiftIn(long power, int bits, long low) {
        long shifted = power;
        for (int i = 0; i < bits; i++) {
            shifted = multiply(shifted, shifted);
        }
        return multiply(shifted, low);
    }
}
