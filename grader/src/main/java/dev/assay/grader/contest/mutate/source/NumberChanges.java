package dev.assay.grader.contest.mutate.source;

import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Wrong values for a number in source code. Each keeps the number's suffix. */
final class NumberChanges {
    /** Up to here a number is a count or an index, which is typically off by one. Above, it is a bound or a size. */
    private static final int LARGEST_SMALL = 100;

    private static final Pattern WHOLE = Pattern.compile("(-?)(0|[1-9][0-9]{0,30})([uUlL]{0,3})");
    private static final Pattern POWER = Pattern.compile("(-?[0-9.]+[eE][-+]?)([0-9]{1,3})([fFlLdD]?)");
    private static final Pattern FRACTION = Pattern.compile("(-?)([0-9]{1,9})(\\.[0-9]*[fFlLdD]?)");
    private static final Pattern HEXADECIMAL = Pattern.compile("(0[xX])([0-9a-fA-F]{2,})([uUlL]{0,3})");

    private NumberChanges() {}

    /** Empty if the text is no number in a usual form. */
    static List<String> of(String literal) {
        String text = literal.isEmpty() || literal.startsWith("_") ? "" : literal.replaceAll("['_]", "");
        Matcher whole = WHOLE.matcher(text);
        if (whole.matches()) {
            BigInteger value = new BigInteger(whole.group(2));
            List<BigInteger> values = value.signum() == 0
                    ? (whole.group(1).isEmpty()
                            ? List.of(BigInteger.ONE, BigInteger.ONE.negate())
                            : List.of(BigInteger.ONE))
                    : List.of(
                            value.subtract(BigInteger.ONE),
                            value.compareTo(BigInteger.valueOf(LARGEST_SMALL)) <= 0
                                    ? value.add(BigInteger.ONE)
                                    : value.shiftRight(1));
            return values.stream()
                    .map(other -> whole.group(1) + other + whole.group(3))
                    .toList();
        }
        Matcher power = POWER.matcher(text);
        if (power.matches()) {
            return List.of(power.group(1) + Integer.parseInt(power.group(2)) / 2 + power.group(3));
        }
        Matcher fraction = FRACTION.matcher(text);
        if (fraction.matches()) {
            return List.of(fraction.group(1) + (Integer.parseInt(fraction.group(2)) + 1) + fraction.group(3));
        }
        Matcher hex = HEXADECIMAL.matcher(text);
        return hex.matches()
                ? List.of(hex.group(1) + hex.group(2).substring(0, hex.group(2).length() / 2) + hex.group(3))
                : List.of();
    }
}
