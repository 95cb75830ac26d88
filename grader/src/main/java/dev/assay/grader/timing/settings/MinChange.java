package dev.assay.grader.timing.settings;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.model.Unit;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Text;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The setting {@code min-change}: a smaller change of a time, or of a size, does not matter.
 *
 * @param amount in seconds or bytes; for a benchmark that counts operations, of one operation
 */
record MinChange(double amount, boolean isSize) {
    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?)\\h*(\\p{L}+)");
    private static final Map<String, Double> TIMES = Map.of("ns", 1e-9, "us", 1e-6, "µs", 1e-6, "ms", 1e-3, "s", 1.0);
    private static final Map<String, Double> SIZES =
            Map.of("b", 1.0, "kb", 0x1p10, "kib", 0x1p10, "mb", 0x1p20, "mib", 0x1p20);

    /** The unit is required, since it says which metrics are meant. */
    static MinChange parse(String text) {
        Matcher quantity = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
        Double factor = quantity.matches()
                ? (SIZES.containsKey(quantity.group(2)) ? SIZES : TIMES).get(quantity.group(2))
                : null;
        if (factor == null) {
            throw new BadValueException(
                    Text.quote(text) + " is not a time or a size", "write it like 20ns, 5ms, 16B or 2MB");
        }
        return new MinChange(Double.parseDouble(quantity.group(1)) * factor, SIZES.containsKey(quantity.group(2)));
    }

    boolean fits(Unit unit) {
        return isSize
                ? unit.equals(Unit.BYTES) || unit.equals(Unit.BYTES_PER_OPERATION)
                : unit.equals(Unit.SECONDS) || unit.isScore();
    }

    /** It is unchanged if its whole interval lies within the amount, and undecided if only its estimate does. */
    Comparison apply(Comparison row) {
        Double old = row.oldValue();
        Double now = row.newValue();
        if (old == null || now == null) {
            return row;
        }
        Unit unit = new Unit(row.unit());
        double cost = unit.toCost(old);
        // A floor is a difference of values, which a rate cannot have.
        Comparison floored = unit.moreIsBetter()
                ? row.withThreshold(Math.max(row.threshold(), amount / cost))
                : row.withNoiseFloor(
                        Math.max(Objects.requireNonNullElse(row.noiseFloor(), 0.0), amount / unit.toCost(1)));
        if (row.status() == Status.UNCHANGED || !(Math.abs(unit.toCost(now) - cost) < amount)) {
            return floored;
        }
        Double high = row.high();
        Double low = row.low();
        boolean within = row.pairs() == null
                || ((high == null || low == null)
                        ? row.status() != Status.INCONCLUSIVE
                        : cost * Math.max(high - 1, 1 - low) <= amount);
        if (within) {
            return floored.with()
                    .status(Status.UNCHANGED)
                    .likelyRegression(false)
                    .build();
        }
        return floored.undecided(
                "the change seems smaller than its min-change, but its interval reaches further", false);
    }
}
