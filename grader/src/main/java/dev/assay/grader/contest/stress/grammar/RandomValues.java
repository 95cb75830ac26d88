package dev.assay.grader.contest.stress.grammar;

import dev.assay.grader.contest.ctd.GrammarCommand;
import dev.assay.grader.contest.ctd.Regex;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Random choices for one input, which favour small values, bounds and repeats. It remembers them, so that after a dead
 * end the next pass can keep the first choices and draw only the last ones again.
 */
final class RandomValues implements Values {
    /** Below this size, most inputs have only small numbers. */
    private static final int SMALL = 4;

    private final GrammarHints hints;
    private final SplittableRandom random;
    private final int size;
    private final RegexWriter texts;
    private final @Nullable Style commonStyle;
    private final IdentityHashMap<GrammarCommand, Style> styles = new IdentityHashMap<>();
    private final IdentityHashMap<GrammarCommand, List<String>> matches = new IdentityHashMap<>();
    private final List<Object> choices = new ArrayList<>();
    private int used;
    private int furthest;
    private int deadEnds;

    /** How the numbers of one command are spread. */
    private enum Style {
        SMALL,
        BOUNDS,
        HIGH,
        REPEATED,
        UNIFORM,
        ANY_MAGNITUDE,
        MIXED
    }

    RandomValues(GrammarHints hints, SplittableRandom random, int size) {
        this.hints = hints;
        this.random = random;
        this.size = size;
        this.texts = new RegexWriter(random, size);
        this.commonStyle =
                random.nextInt(4) < (size < SMALL ? 2 : 1) ? Style.SMALL : random.nextBoolean() ? anyStyle() : null;
    }

    /** Prepares the next pass. The more dead ends there were without progress, the more choices it may take back. */
    void backtrack() {
        deadEnds = used > furthest ? 0 : deadEnds + 1;
        furthest = Math.max(furthest, used);
        int kept = Math.max(0, used - 1 - random.nextInt(1 + deadEnds / 2));
        choices.subList(kept, choices.size()).clear();
        used = 0;
    }

    private <T> T choose(Class<T> type, Supplier<T> draw) {
        if (used == choices.size()) {
            choices.add(draw.get());
        }
        return type.cast(choices.get(used++));
    }

    @Override
    public BigInteger integer(GrammarCommand.ReadInt read, BigInteger min, BigInteger max, int refusals) {
        return choose(BigInteger.class, () -> {
            if (hints.isSize(read)) {
                BigInteger most = max.min(min.max(BigInteger.ONE).add(BigInteger.valueOf(size - 1L + refusals)));
                return random.nextInt(3) == 0
                        ? most
                        : uniform(min.max(BigInteger.ZERO).min(most), most);
            }
            return refusals > 2 ? nearZero(min, max, size + refusals) : draw(styleOf(read), min, max);
        });
    }

    @Override
    public String real(
            GrammarCommand.ReadFloat read, BigDecimal min, BigDecimal max, int minDecimals, int maxDecimals) {
        return choose(String.class, () -> {
            int decimals = random.nextBoolean() ? minDecimals : random.nextInt(minDecimals, maxDecimals + 1);
            // Half of the numbers are whole, even where they must be written with decimals.
            int scale = random.nextBoolean() ? 0 : decimals;
            if (min.setScale(scale, RoundingMode.CEILING).compareTo(max) > 0) {
                scale = maxDecimals;
                decimals = maxDecimals;
            }
            BigInteger low = min.setScale(scale, RoundingMode.CEILING).unscaledValue();
            BigInteger high =
                    max.setScale(scale, RoundingMode.FLOOR).unscaledValue().max(low);
            BigDecimal number = new BigDecimal(draw(styleOf(read), low, high), scale).setScale(decimals);
            return read.notation() == GrammarCommand.Notation.SCIENTIFIC
                    ? String.format(Locale.ROOT, "%." + decimals + "e", number).replaceFirst("e\\+?(-?)0?", "e$1")
                    : number.toPlainString();
        });
    }

    @Override
    public String text(GrammarCommand.ReadRegex read, Regex pattern, int minLength, int maxLength) {
        return choose(String.class, () -> {
            List<String> known = matches.computeIfAbsent(read, unused -> new ArrayList<>());
            String old = known.isEmpty() || random.nextInt(6) > 0 ? null : known.get(random.nextInt(known.size()));
            if (old != null && old.length() >= minLength && old.length() <= maxLength) {
                return old;
            }
            RegexWriter writer = deadEnds > 2 ? new RegexWriter(random, size + deadEnds) : texts;
            known.add(writer.write(pattern, minLength, maxLength));
            return known.get(known.size() - 1);
        });
    }

    @Override
    public boolean continues(GrammarCommand.While loop, long iteration) {
        return choose(Boolean.class, () -> iteration < size && (iteration == 0 || random.nextInt(size + 1) > 0));
    }

    @Override
    public boolean lookahead() {
        return choose(Boolean.class, random::nextBoolean);
    }

    private Style anyStyle() {
        return Style.values()[random.nextInt(Style.values().length)];
    }

    /** After a dead end, the style that led there is given up. */
    private Style styleOf(GrammarCommand read) {
        if (deadEnds > 0) {
            return Style.MIXED;
        }
        return commonStyle != null ? commonStyle : styles.computeIfAbsent(read, unused -> anyStyle());
    }

    private BigInteger draw(Style style, BigInteger min, BigInteger max) {
        return switch (style) {
            case SMALL -> nearZero(min, max, size + 2);
            case BOUNDS ->
                (random.nextBoolean() ? min.add(offset()) : max.subtract(offset()))
                        .max(min)
                        .min(max);
            case HIGH -> max.subtract(offset()).max(min);
            case REPEATED ->
                random.nextInt(4) > 0
                                && earlier() instanceof BigInteger old
                                && old.compareTo(min) >= 0
                                && old.compareTo(max) <= 0
                        ? old
                        : draw(anyStyle(), min, max);
            case UNIFORM -> uniform(min, max);
            case ANY_MAGNITUDE ->
                nearZero(
                        min,
                        max,
                        BigInteger.ONE.shiftLeft(
                                random.nextInt(1 + max.subtract(min).bitLength())));
            case MIXED -> draw(anyStyle(), min, max);
        };
    }

    private BigInteger offset() {
        return BigInteger.valueOf(random.nextInt(3) > 0 ? 0 : random.nextInt(1, 3));
    }

    private @Nullable Object earlier() {
        return choices.isEmpty() ? null : choices.get(random.nextInt(choices.size()));
    }

    private BigInteger nearZero(BigInteger min, BigInteger max, int distance) {
        return nearZero(min, max, BigInteger.valueOf(distance));
    }

    private BigInteger nearZero(BigInteger min, BigInteger max, BigInteger distance) {
        BigInteger centre = BigInteger.ZERO.max(min).min(max);
        BigInteger low = centre.subtract(distance).max(min);
        BigInteger high = centre.add(distance).min(max);
        return uniform(low, high);
    }

    private BigInteger uniform(BigInteger min, BigInteger max) {
        BigInteger count = max.subtract(min).add(BigInteger.ONE);
        byte[] bytes = new byte[count.bitLength() / 8 + 4];
        random.nextBytes(bytes);
        return min.add(new BigInteger(1, bytes).mod(count));
    }
}
