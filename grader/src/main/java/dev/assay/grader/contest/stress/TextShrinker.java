package dev.assay.grader.contest.stress;

import dev.assay.grader.contest.stress.grammar.GrammarInputs;
import dev.assay.grader.contest.stress.grammar.ParsedInput;
import dev.assay.grader.contest.stress.text.InputText;
import dev.assay.grader.contest.stress.text.ItemList;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Searches for a smaller text that passes a test, by removing items and lowering numbers. It runs no program itself. */
final class TextShrinker {
    /** Shorter texts come first, and among texts of one length those with lower digits. */
    private static final Comparator<String> SIMPLER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private final List<GrammarInputs> grammars;
    private final Predicate<String> test;
    private final BooleanSupplier stopped;
    private final Set<Long> tried = new HashSet<>();
    private String best;

    private interface Removal {
        Optional<String> without(int from, int to);
    }

    private TextShrinker(String text, List<GrammarInputs> grammars, Predicate<String> test, BooleanSupplier stopped) {
        this.best = text;
        this.grammars = grammars;
        this.test = test;
        this.stopped = stopped;
    }

    /** Returns the last text that passed the test, or {@code text}. Each one that is tested is simpler than that. */
    static String shrink(String text, List<GrammarInputs> grammars, Predicate<String> test, BooleanSupplier stopped) {
        TextShrinker shrinker = new TextShrinker(text, grammars, test, stopped);
        for (String before = null; !shrinker.best.equals(before) && shrinker.goesOn(); ) {
            before = shrinker.best;
            grammars.forEach(shrinker::removeCounted);
            shrinker.removeItems();
            shrinker.flattenNumbers();
            shrinker.lowerEqualNumbers();
            shrinker.grammars.forEach(shrinker::lowerFields);
            shrinker.lowerTokens();
        }
        return shrinker.best;
    }

    private boolean goesOn() {
        return !stopped.getAsBoolean();
    }

    private boolean accept(String text) {
        boolean accepted =
                SIMPLER.compare(text, best) < 0 && goesOn() && tried.add(Input.hash(text)) && test.test(text);
        best = accepted ? text : best;
        return accepted;
    }

    private boolean accept(Optional<String> text) {
        return text.isPresent() && accept(text.get());
    }

    /**
     * Tries to remove ranges of {@code width} items, from the end, and then ranges of half that width. Returns the
     * width that worked, or 0.
     */
    private int removeRange(int length, int widest, Removal removal) {
        for (int width = Math.min(length, widest); width > 0; width = width == 1 ? 0 : (width + 1) / 2) {
            for (int to = length; to > 0 && goesOn(); to -= width) {
                if (accept(removal.without(Math.max(0, to - width), to))) {
                    return width;
                }
            }
        }
        return 0;
    }

    private void removeCounted(GrammarInputs grammar) {
        ParsedInput input = grammar.parse(best).orElse(null);
        int width = Integer.MAX_VALUE;
        for (int i = 0; input != null && i < input.size() && goesOn(); ) {
            ParsedInput current = input;
            int index = i;
            width = removeRange(input.count(i), width, (from, to) -> current.without(index, from, to));
            if (width > 0) {
                input = grammar.parse(best).orElse(null);
            } else {
                width = Integer.MAX_VALUE;
                i++;
            }
        }
    }

    /** Wide ranges go first in all lists, so that a wrong guess at a list costs little while the input is long. */
    private void removeItems() {
        List<ItemList> lists = ItemList.in(InputText.of(best));
        int longest = lists.stream().mapToInt(ItemList::length).max().orElse(0);
        for (int width = Integer.highestOneBit(longest); width > 0; width /= 2) {
            for (int i = 0; i < lists.size() && goesOn(); i++) {
                for (int to = lists.get(i).length(); to >= width && goesOn(); to -= width) {
                    if (accept(lists.get(i).splice(to - width, to, 0).text())) {
                        lists = ItemList.in(InputText.of(best));
                        to = i < lists.size() ? Math.min(to, lists.get(i).length() + width) : 0;
                    }
                }
            }
        }
    }

    private List<InputText.Place> integersIn(InputText input) {
        return input.places().stream()
                .filter(place -> InputText.integer(input.token(place)) != null)
                .toList();
    }

    /** Sets whole ranges of numbers to 0 or 1, which is quicker than lowering each when few of them matter. */
    private void flattenNumbers() {
        List<InputText.Place> places = integersIn(InputText.of(best));
        for (int width = Integer.highestOneBit(places.size()); width > 1; width /= 2) {
            for (int to = places.size(); to >= width && goesOn(); to -= width) {
                InputText input = InputText.of(best);
                List<InputText.Place> range = places.subList(to - width, to);
                if (!accept(input.with(range, "0").text())) {
                    accept(input.with(range, "1").text());
                }
            }
        }
    }

    /** A fault may need two numbers to stay equal. */
    private void lowerEqualNumbers() {
        InputText start = InputText.of(best);
        Map<String, List<InputText.Place>> groups = new LinkedHashMap<>();
        integersIn(start)
                .forEach(place -> groups.computeIfAbsent(start.token(place), unused -> new ArrayList<>())
                        .add(place));
        groups.forEach((token, places) -> {
            if (places.size() > 1 && goesOn()) {
                InputText input = InputText.of(best);
                lower(
                        new BigInteger(token),
                        number -> accept(input.with(places, number.toString()).text()));
            }
        });
    }

    private void lowerFields(GrammarInputs grammar) {
        ParsedInput input = grammar.parse(best).orElse(null);
        for (int i = 0; input != null && i < input.size() && goesOn(); i++) {
            ParsedInput current = input;
            int index = i;
            BigInteger value = input.integer(i);
            if (value != null && lower(value, number -> accept(current.with(index, number)))) {
                input = grammar.parse(best).orElse(null);
            }
        }
    }

    private void lowerTokens() {
        for (InputText.Place place : InputText.of(best).places()) {
            if (!goesOn()) {
                return;
            }
            InputText input = InputText.of(best);
            String token = input.token(place);
            Predicate<String> replace =
                    other -> accept(input.with(List.of(place), other).text());
            BigInteger value = InputText.integer(token);
            int point = token.indexOf('.');
            if (value != null) {
                lower(value, number -> replace.test(number.toString()));
            } else if (token.matches("-?[0-9]{1,100}\\.[0-9]+")) {
                String fraction = Stream.of(
                                "", "." + "0".repeat(token.length() - point - 1), token.substring(point, point + 2))
                        .filter(shorter -> replace.test(token.substring(0, point) + shorter))
                        .findFirst()
                        .orElse(token.substring(point));
                lower(new BigInteger(token.substring(0, point)), number -> replace.test(number + fraction));
            }
        }
    }

    /** Tries the smallest numbers, and then halves the distance to zero. Returns whether any was accepted. */
    private boolean lower(BigInteger value, Predicate<BigInteger> accepts) {
        BigInteger high = value.abs();
        for (int small = 0; small < 3 && BigInteger.valueOf(small).compareTo(high) < 0; small++) {
            if (accepts.test(BigInteger.valueOf(small))) {
                return true;
            }
        }
        BigInteger sign = value.signum() < 0 && !accepts.test(high) ? BigInteger.ONE.negate() : BigInteger.ONE;
        boolean accepted = value.signum() < 0 && sign.signum() > 0;
        for (BigInteger low = BigInteger.ZERO; high.subtract(low).compareTo(BigInteger.ONE) > 0 && goesOn(); ) {
            // Between numbers of very different lengths, the middle length is tried.
            int gap = high.bitLength() - low.bitLength();
            BigInteger middle =
                    gap > 2 ? high.shiftRight(gap / 2) : low.add(high).shiftRight(1);
            if (accepts.test(middle.multiply(sign))) {
                high = middle;
                accepted = true;
            } else {
                low = middle;
            }
        }
        return accepted;
    }
}
