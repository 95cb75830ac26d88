package dev.assay.grader.contest.stress.text;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An input as lines of tokens, which single spaces separate. It has one character for each byte. */
public record InputText(List<List<String>> lines, boolean endsWithNewline) {
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,199}");

    /** The position of a token. Both count from 0. */
    public record Place(int line, int column) {}

    public static InputText of(String text) {
        boolean newline = text.endsWith("\n");
        return new InputText(
                Arrays.stream(text.substring(0, text.length() - (newline ? 1 : 0))
                                .split("\n", -1))
                        .map(line -> line.isEmpty() ? List.<String>of() : List.of(line.split(" ", -1)))
                        .toList(),
                newline);
    }

    /** Null unless the token is an integer in its usual form. */
    public static @Nullable BigInteger integer(String token) {
        return INTEGER.matcher(token).matches() ? new BigInteger(token) : null;
    }

    public String text() {
        return lines.stream()
                .map(line -> String.join(" ", line))
                .collect(Collectors.joining("\n", "", endsWithNewline ? "\n" : ""));
    }

    /** The places of all tokens that are not empty, in order. */
    public List<Place> places() {
        List<Place> places = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            for (int column = 0; column < lines.get(line).size(); column++) {
                if (!lines.get(line).get(column).isEmpty()) {
                    places.add(new Place(line, column));
                }
            }
        }
        return places;
    }

    public String token(Place place) {
        return lines.get(place.line()).get(place.column());
    }

    /** This input with one token at all of these places. */
    public InputText with(List<Place> places, String token) {
        return with(places, unused -> token);
    }

    public InputText with(List<Place> places, Function<Place, String> tokens) {
        List<List<String>> changed = mutableLines();
        places.forEach(place -> changed.get(place.line()).set(place.column(), tokens.apply(place)));
        return new InputText(changed, endsWithNewline);
    }

    List<List<String>> mutableLines() {
        List<List<String>> copy = new ArrayList<>();
        lines.forEach(line -> copy.add(new ArrayList<>(line)));
        return copy;
    }
}
