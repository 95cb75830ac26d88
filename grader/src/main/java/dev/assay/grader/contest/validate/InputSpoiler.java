package dev.assay.grader.contest.validate;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes spoilt copies of a valid input. No change is invalid in every problem: a line of free text may hold anything,
 * and a list may run to the end of the file. So a change is made only if it breaks a rule that all real inputs keep.
 */
final class InputSpoiler {
    private static final String JUNK = "junk?!#~";
    private static final String BINARY = "\1\0\177\u00ff";

    /** Added to a number, it leaves the lowest 32 or 64 bits unchanged. So it also finds an overflow. */
    private static final BigInteger HUGE = BigInteger.TWO.pow(128);

    private static final Pattern INTEGER = Pattern.compile("0|[1-9][0-9]{0,17}");
    private static final Pattern LEADING_ZERO = Pattern.compile("(?<!\\S)0[0-9]");
    private static final Pattern LONG_NUMBER = Pattern.compile("(?<![0-9.])[0-9]{19}");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final int FEWEST_TO_SHOW_A_RULE = 3;

    private final List<String> texts;
    private final List<List<String>> tokens;

    /** {@code inputs} are whole valid inputs, and {@code starts} the first bytes of others. A {@code char} is a byte. */
    InputSpoiler(List<String> inputs, List<String> starts) {
        this.texts = Stream.concat(inputs.stream(), starts.stream().map(String::stripTrailing))
                .toList();
        this.tokens = inputs.stream().map(InputSpoiler::tokens).toList();
    }

    /** The spoilt copies of one of the inputs, which is not blank, by a phrase that completes "an input with ...". */
    Map<String, String> spoil(String input) {
        Map<String, String> copies = new LinkedHashMap<>();
        String body = input.stripTrailing();
        String ending = input.substring(body.length());
        List<String> words = tokens(input);
        String first = words.get(0);
        String last = words.get(words.size() - 1);
        String beforeLast = body.substring(0, body.length() - last.length());
        if (noneHas(text -> text.chars().anyMatch(c -> c < '\t' || c >= 0x7F))) {
            copies.put("nothing but binary bytes", BINARY + "\n");
        }
        if (noneHas(text -> JUNK.chars().anyMatch(c -> !Character.isLetter(c) && text.indexOf(c) >= 0))) {
            copies.put("an extra line of text at its end", body + "\n" + JUNK + "\n");
        }
        if (words.size() > 1 && lengthIsDetermined()) {
            copies.put("its last value missing", beforeLast.stripTrailing() + ending);
        }
        boolean startsWithNumber = input.startsWith(first) && isAlwaysInteger(true);
        if (startsWithNumber && noneHas(text -> text.contains("  ") || text.contains(" \n") || text.endsWith(" "))) {
            copies.put("an extra space after its first number", first + " " + input.substring(first.length()));
        }
        if (startsWithNumber && noneHas(LEADING_ZERO.asPredicate())) {
            copies.put("a leading zero in its first number", "0" + input);
        }
        if (noneHas(LONG_NUMBER.asPredicate())) {
            if (startsWithNumber) {
                copies.put("a first number of 39 digits", huge(first) + input.substring(first.length()));
            }
            if (words.size() > 1 && isAlwaysInteger(false)) {
                copies.put("a last number of 39 digits", beforeLast + huge(last) + ending);
            }
        }
        return copies;
    }

    private static List<String> tokens(String text) {
        return SPACES.splitAsStream(text.strip())
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static BigInteger huge(String number) {
        return new BigInteger(number).add(HUGE);
    }

    private boolean noneHas(Predicate<String> trait) {
        return texts.stream().noneMatch(trait);
    }

    private boolean isAlwaysInteger(boolean first) {
        return tokens.stream()
                .allMatch(words -> !words.isEmpty()
                        && INTEGER.matcher(words.get(first ? 0 : words.size() - 1))
                                .matches());
    }

    /** Whether all inputs have the same number of tokens, or one that follows from one of their first numbers. */
    private boolean lengthIsDetermined() {
        return tokens.size() >= FEWEST_TO_SHOW_A_RULE
                && (tokens.stream().map(List::size).distinct().count() == 1
                        || IntStream.range(0, 3).anyMatch(this::lengthIsLinearIn));
    }

    private boolean lengthIsLinearIn(int position) {
        Map<Long, Integer> lengths = new LinkedHashMap<>();
        for (List<String> words : tokens) {
            if (words.size() <= position || !words.get(position).matches("[0-9]{1,9}")) {
                return false;
            }
            if (lengths.computeIfAbsent(Long.valueOf(words.get(position)), count -> words.size()) != words.size()) {
                return false;
            }
        }
        List<Map.Entry<Long, Integer>> points = new ArrayList<>(lengths.entrySet());
        if (points.size() < FEWEST_TO_SHOW_A_RULE) {
            return false;
        }
        Map.Entry<Long, Integer> a = points.get(0);
        Map.Entry<Long, Integer> b = points.get(1);
        return points.stream()
                .allMatch(c -> (c.getKey() - a.getKey()) * (b.getValue() - a.getValue())
                        == (b.getKey() - a.getKey()) * (c.getValue() - a.getValue()));
    }
}
