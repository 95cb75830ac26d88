package dev.assay.grader.contest.stress.text;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A guess at a list in an input: items that can be removed or repeated together, and the number that counts them. The
 * validators decide whether the guess was right.
 *
 * @param count null if no number counts the items
 * @param parts where each item has a piece, such as a token in each of two lines
 */
public record ItemList(InputText input, InputText.@Nullable Place count, int length, List<Part> parts) {
    private static final int MAX_LISTS = 100;
    private static final int LONGEST_HEADER = 8;

    /** Replaces a range of items by copies of it. */
    interface Part {
        void splice(List<List<String>> lines, int from, int to, int copies);
    }

    /** The input in which the items from {@code from} up to {@code to} stand {@code copies} times; 0 removes them. */
    public InputText splice(int from, int to, int copies) {
        List<List<String>> lines = input.mutableLines();
        if (count != null) {
            lines.get(count.line()).set(count.column(), Integer.toString(length + (copies - 1) * (to - from)));
        }
        parts.forEach(part -> part.splice(lines, from, to, copies));
        return new InputText(lines, input.endsWithNewline());
    }

    /** The lists that have a count, and then all lines, the tokens of each line and the characters of each word. */
    public static List<ItemList> in(InputText input) {
        List<ItemList> lists = new ArrayList<>();
        List<List<String>> lines = input.lines();
        List<InputText.Place> places = input.places();
        for (int i = 0, tried = 0; i < places.size() && tried < MAX_LISTS; i++) {
            InputText.Place place = places.get(i);
            if (mayCount(input, place)) {
                tried++;
                addCounted(input, place, lists);
            }
        }
        lists.add(new ItemList(input, null, lines.size(), List.of(blocks(everyLine(0, lines.size(), 1)))));
        for (int line = 0; line < Math.min(lines.size(), MAX_LISTS); line++) {
            if (lines.get(line).size() > 1) {
                lists.add(new ItemList(input, null, lines.get(line).size(), List.of(tokens(line, 0))));
            }
        }
        places.stream()
                .filter(place -> isWord(input.token(place)))
                .limit(MAX_LISTS)
                .forEach(place ->
                        lists.add(new ItemList(input, null, input.token(place).length(), List.of(characters(place)))));
        return lists;
    }

    private static boolean isWord(String token) {
        return token.length() > 1 && !token.matches("-?[1-9][0-9]{0,3}|-?[0-9]+\\.[0-9]+");
    }

    /** A count starts its own list, or stands in a short line that is not just one of many rows. */
    private static boolean mayCount(InputText input, InputText.Place place) {
        List<List<String>> lines = input.lines();
        int line = place.line();
        int width = lines.get(line).size();
        String token = input.token(place);
        boolean isRow = line > 1
                && line + 1 < lines.size()
                && lines.get(line - 1).size() == width
                && lines.get(line + 1).size() == width;
        return token.length() < 8
                && token.matches("[1-9][0-9]*")
                && ((width <= LONGEST_HEADER && (!isRow || width == 1))
                        || Integer.parseInt(token) == width - place.column() - 1);
    }

    private static void addCounted(InputText input, InputText.Place place, List<ItemList> lists) {
        int count = Integer.parseInt(input.token(place));
        List<Part> across = across(input, place, count);
        List<List<Part>> guesses = new ArrayList<>();
        if (input.lines().get(place.line()).size() - place.column() - 1 == count) {
            guesses.add(List.of(tokens(place.line(), place.column() + 1)));
        }
        if (!across.isEmpty()) {
            guesses.add(across);
        }
        if (across.size() > 1) {
            guesses.add(across.subList(0, 1));
            guesses.add(across.subList(across.size() - 1, across.size()));
        }
        for (List<Integer> starts : down(input.lines(), place.line(), count)) {
            guesses.add(List.of(blocks(starts)));
            if (!across.isEmpty()) {
                guesses.add(Stream.concat(across.stream(), Stream.of(blocks(starts)))
                        .toList());
            }
        }
        guesses.forEach(parts -> lists.add(new ItemList(input, place, count, parts)));
    }

    /** The first run of later lines that have {@code count} tokens, or one word of that length. */
    private static List<Part> across(InputText input, InputText.Place place, int count) {
        List<Part> parts = new ArrayList<>();
        for (int line = place.line() + 1; line < input.lines().size(); line++) {
            List<String> tokens = input.lines().get(line);
            if (tokens.size() == count) {
                parts.add(tokens(line, 0));
            } else if (tokens.size() == 1 && tokens.get(0).length() == count) {
                parts.add(characters(new InputText.Place(line, 0)));
            } else if (!parts.isEmpty() || line > place.line() + 3) {
                break;
            }
        }
        return parts;
    }

    /** Ways to find {@code count} blocks of lines after the header. Each is the blocks' first lines, and their end. */
    private static Set<List<Integer>> down(List<List<String>> lines, int header, int count) {
        Set<List<Integer>> ways = new LinkedHashSet<>();
        int first = header + 1;
        int rest = lines.size() - first;
        // A tree has one line fewer than its count.
        for (int rows : new int[] {count, count - 1}) {
            for (int start : new int[] {first, first + 1, lines.size() - rows}) {
                int end = start + rows;
                if (rows > 0
                        && start >= first
                        && end <= lines.size()
                        && (header == 0
                                || end == lines.size()
                                || lines.get(end).size() != lines.get(end - 1).size()
                                || lines.get(start).size() != lines.get(header).size())) {
                    ways.add(everyLine(start, end, 1));
                }
            }
        }
        if (header == 0 && rest > count) {
            if (rest % count == 0) {
                ways.add(everyLine(first, lines.size(), rest / count));
            }
            List<Integer> alike = IntStream.rangeClosed(first, lines.size())
                    .filter(line -> line == lines.size()
                            || lines.get(line).size() == lines.get(first).size())
                    .boxed()
                    .toList();
            if (alike.size() == count + 1) {
                ways.add(alike);
            }
        }
        return ways;
    }

    private static List<Integer> everyLine(int start, int end, int step) {
        return IntStream.iterate(start, line -> line <= end, line -> line + step)
                .boxed()
                .toList();
    }

    private static Part blocks(List<Integer> starts) {
        return (lines, from, to, copies) -> {
            int shift = Math.max(0, to - (starts.size() - 1));
            splice(lines, starts.get(Math.max(0, from - shift)), starts.get(to - shift), copies);
        };
    }

    private static Part tokens(int line, int first) {
        return (lines, from, to, copies) -> splice(lines.get(line), first + from, first + to, copies);
    }

    private static Part characters(InputText.Place place) {
        return (lines, from, to, copies) -> {
            List<String> line = lines.get(place.line());
            String word = line.get(place.column());
            line.set(
                    place.column(),
                    word.substring(0, from) + word.substring(from, to).repeat(copies) + word.substring(to));
        };
    }

    private static <T> void splice(List<T> items, int from, int to, int copies) {
        List<T> range = List.copyOf(items.subList(from, to));
        items.subList(from, to).clear();
        for (int i = 0; i < copies; i++) {
            items.addAll(from, range);
        }
    }
}
