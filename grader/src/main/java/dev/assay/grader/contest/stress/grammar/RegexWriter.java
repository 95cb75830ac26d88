package dev.assay.grader.contest.stress.grammar;

import dev.assay.grader.contest.ctd.Regex;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Writes random matches of regular expressions. One instance keeps to a few characters, so that its texts repeat. */
final class RegexWriter {
    private static final long ENDLESS = 1 << 30;

    private final SplittableRandom random;
    private final int size;
    private final Map<String, String> alphabets = new HashMap<>();

    /** A repetition goes at most {@code size} past its lowest count. */
    RegexWriter(SplittableRandom random, int size) {
        this.random = random;
        this.size = size;
    }

    /** The length is within the bounds wherever that is simple to reach. */
    String write(Regex pattern, int minLength, int maxLength) {
        StringBuilder text = new StringBuilder();
        if (length(pattern, false) <= maxLength) {
            write(
                    pattern,
                    minLength,
                    Math.min(maxLength, Math.max(minLength, length(pattern, false)) + 10L * size),
                    text);
        }
        return text.toString();
    }

    private void write(Regex pattern, long min, long max, StringBuilder text) {
        if ((max <= 0 && length(pattern, false) == 0) || length(pattern, true) == 0) {
            return;
        }
        if (pattern instanceof Regex.OneOf one && !one.characters().isEmpty()) {
            String alphabet = alphabets.computeIfAbsent(one.characters(), this::alphabet);
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        } else if (pattern instanceof Regex.Sequence sequence) {
            writeAll(sequence.parts(), min, max, text);
        } else if (pattern instanceof Regex.Choice choice) {
            List<Regex> fitting = choice.options().stream()
                    .filter(option -> length(option, false) <= max && length(option, true) >= min)
                    .toList();
            if (!fitting.isEmpty()) {
                write(fitting.get(random.nextInt(fitting.size())), min, max, text);
            }
        } else if (pattern instanceof Regex.Repeat repeat) {
            long longest = Math.max(1, length(repeat.body(), true));
            long fewest = Math.min(repeat.max(), Math.max(repeat.min(), (min + longest - 1) / longest));
            long most =
                    Math.min(Math.min(repeat.max(), fewest + size), max / Math.max(1, length(repeat.body(), false)));
            long count = most <= fewest ? fewest : random.nextInt(3) == 0 ? most : random.nextLong(fewest, most + 1);
            // Copies beyond the room that is left could only be empty.
            long copies = length(repeat.body(), false) == 0 ? Math.min(count, max) : count;
            writeAll(Collections.nCopies((int) copies, repeat.body()), min, max, text);
        }
    }

    private void writeAll(List<Regex> parts, long min, long max, StringBuilder text) {
        long shortestRest =
                parts.stream().mapToLong(part -> length(part, false)).sum();
        long longestRest = parts.stream().mapToLong(part -> length(part, true)).sum();
        int start = text.length();
        for (Regex part : parts) {
            shortestRest -= length(part, false);
            longestRest -= length(part, true);
            int written = text.length() - start;
            write(part, min - written - longestRest, max - written - shortestRest, text);
        }
    }

    /** The length of the longest or the shortest match. */
    private static long length(Regex pattern, boolean longest) {
        long length = pattern instanceof Regex.OneOf ? 1 : 0;
        if (pattern instanceof Regex.Sequence sequence) {
            length = sequence.parts().stream()
                    .mapToLong(part -> length(part, longest))
                    .sum();
        } else if (pattern instanceof Regex.Choice choice) {
            var lengths = choice.options().stream().mapToLong(option -> length(option, longest));
            length = (longest ? lengths.max() : lengths.min()).orElse(0);
        } else if (pattern instanceof Regex.Repeat repeat) {
            length = length(repeat.body(), longest) * (longest ? repeat.max() : repeat.min());
        }
        return Math.min(ENDLESS, length);
    }

    /** A class such as {@code .} also allows control characters, which no problem's author means. */
    private String alphabet(String characters) {
        String printable = characters.replaceAll("[^ -~]", "");
        String all = printable.isEmpty() ? characters : printable;
        if (random.nextBoolean()) {
            return all;
        }
        StringBuilder few = new StringBuilder();
        for (int left = random.nextInt(2, 6); left > 0; left--) {
            int place = random.nextInt(4);
            few.append(all.charAt(place == 0 ? 0 : place == 1 ? all.length() - 1 : random.nextInt(all.length())));
        }
        return few.toString();
    }
}
