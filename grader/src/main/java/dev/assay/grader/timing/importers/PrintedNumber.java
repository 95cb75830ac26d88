package dev.assay.grader.timing.importers;

import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** Parses a floating-point number as C, Go and Rust print it. */
final class PrintedNumber {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final Pattern NOT_A_NUMBER = Pattern.compile("(?i)[-+]?nan");
    private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(?:inity)?");

    private PrintedNumber() {}

    static OptionalDouble parse(String text) {
        if (DECIMAL.matcher(text).matches()) {
            return OptionalDouble.of(Double.parseDouble(text));
        }
        if (INFINITY.matcher(text).matches()) {
            return OptionalDouble.of(text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
        }
        return NOT_A_NUMBER.matcher(text).matches() ? OptionalDouble.of(Double.NaN) : OptionalDouble.empty();
    }
}
