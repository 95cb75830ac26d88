package dev.assay.grader.contest.stress.text;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** Makes inputs by small random changes to given ones. Many are not valid. Thread-safe. */
public final class CaseChanger {
    private static final int MAX_KNOWN_TOKENS = 2000;

    private final List<String> texts;

    /** The tokens that the given inputs have at each kind of place, shortest first. The last ones are near the bounds. */
    private final Map<InputText.Place, List<String>> known = new HashMap<>();

    /** {@code texts} is not empty. */
    public CaseChanger(List<String> texts) {
        this.texts =
                texts.stream().sorted(Comparator.comparingInt(String::length)).toList();
        Map<InputText.Place, Set<String>> seen = new HashMap<>();
        for (String text : this.texts) {
            InputText input = InputText.of(text);
            input.places().stream()
                    .limit(MAX_KNOWN_TOKENS)
                    .forEach(place -> seen.computeIfAbsent(kindOf(input, place), unused -> new HashSet<>())
                            .add(input.token(place)));
        }
        seen.forEach((kind, tokens) -> known.put(
                kind,
                tokens.stream()
                        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                        .toList()));
    }

    /** The first line is a kind of its own. So is each column of a short line. */
    private static InputText.Place kindOf(InputText input, InputText.Place place) {
        boolean isList = place.line() > 0 && input.lines().get(place.line()).size() > 4;
        return new InputText.Place(Math.min(1, place.line()), isList ? 0 : place.column());
    }

    /** A larger {@code size} allows longer inputs and more changes. */
    public String random(SplittableRandom random, int size) {
        int fitting = (int) texts.stream()
                .filter(text -> text.length() <= 100L + 20L * size)
                .count();
        InputText input = InputText.of(texts.get(random.nextInt(Math.max(1, fitting))));
        if (fitting == 0 || random.nextInt(3) == 0) {
            input = resize(input, random, size);
        }
        for (int left = 1 + random.nextInt(Math.min(3, size)); left > 0; left--) {
            input = change(input, random, size);
        }
        return input.text();
    }

    private static InputText resize(InputText input, SplittableRandom random, int size) {
        List<ItemList> lists = ItemList.in(input);
        ItemList list = lists.get(random.nextInt(1 + random.nextInt(Math.min(lists.size(), 6))));
        int length = list.length();
        if (length <= size) {
            int from = random.nextInt(length);
            int to = random.nextInt(from, length) + 1;
            return list.splice(from, to, 2 + random.nextInt(1 + (size - length) / (to - from)));
        }
        int from = random.nextInt(size + 1);
        return list.splice(from, from + length - size, 0);
    }

    private InputText change(InputText input, SplittableRandom random, int size) {
        List<InputText.Place> places = input.places();
        if (places.isEmpty()) {
            return input;
        }
        InputText.Place place = any(places, random);
        List<InputText.Place> alike = places.stream()
                .filter(other -> kindOf(input, other).equals(kindOf(input, place)))
                .toList();
        InputText.Place other = any(alike, random);
        List<String> usual = known.getOrDefault(kindOf(input, place), List.of(input.token(place)));
        int few = Math.min(usual.size(), 2 + random.nextInt(size + 1));
        return switch (random.nextInt(8)) {
            case 0 -> input.with(List.of(place), input.token(other));
            case 1 -> input.with(List.of(place, other), at -> input.token(at.equals(place) ? other : place));
            case 2 -> input.with(List.of(place), any(usual, random));
            case 3 ->
                input.with(
                        random.nextBoolean() ? alike : List.of(place),
                        usual.get(random.nextBoolean() ? 0 : usual.size() - 1));
            case 4 -> input.with(alike, unused -> any(usual.subList(0, few), random));
            case 5 -> input.with(alike, at -> nearby(input.token(at), any(usual, random), random, size));
            default -> input.with(List.of(place), nearby(input.token(place), any(usual, random), random, size));
        };
    }

    /** A number close to the token or to zero, or the token with some characters of {@code other}. */
    private static String nearby(String token, String other, SplittableRandom random, int size) {
        BigInteger number = InputText.integer(token);
        if (number != null && random.nextInt(4) > 0) {
            return random.nextBoolean()
                    ? number.add(BigInteger.valueOf(random.nextBoolean() ? 1 : -1))
                            .toString()
                    : Integer.toString(random.nextInt(size + 3) * (number.signum() < 0 ? -1 : 1));
        }
        char[] characters = token.toCharArray();
        String alphabet = token + other;
        for (int left = 1 + random.nextInt(characters.length); left > 0; left--) {
            characters[random.nextInt(characters.length)] = alphabet.charAt(random.nextInt(alphabet.length()));
        }
        return new String(characters);
    }

    private static <T> T any(List<T> items, SplittableRandom random) {
        return items.get(random.nextInt(items.size()));
    }
}
