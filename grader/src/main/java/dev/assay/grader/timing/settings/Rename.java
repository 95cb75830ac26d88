package dev.assay.grader.timing.settings;

import dev.assay.grader.support.InputException;
import java.util.List;
import java.util.Optional;

/**
 * The setting {@code was}. Each {@code *} of the new name stands for what the same {@code *} matched in the old one.
 *
 * @param oldParts the texts around the stars
 */
record Rename(List<String> oldParts, List<String> newParts) {
    static Rename of(String was, String match, String where) {
        Rename rename = new Rename(parts(was), parts(match));
        if (rename.oldParts.size() != rename.newParts.size() || (was + match).matches("(?s).*[?{}\\\\].*")) {
            throw new InputException(
                    where,
                    "\"was\" and \"match\" need the same number of *, and no other wildcard",
                    "write it like {match: \"*.Loader.read*\", was: \"*.Loader.load*\"}");
        }
        return rename;
    }

    private static List<String> parts(String pattern) {
        return List.of(pattern.split("\\*+", -1));
    }

    /** The new name; empty if the old pattern does not match. A star takes as little as it can. */
    Optional<String> apply(String name) {
        int last = oldParts.size() - 1;
        if (!name.startsWith(oldParts.get(0))) {
            return Optional.empty();
        }
        StringBuilder renamed = new StringBuilder(newParts.get(0));
        int position = oldParts.get(0).length();
        for (int i = 1; i <= last; i++) {
            String part = oldParts.get(i);
            int start = i == last ? name.length() - part.length() : name.indexOf(part, position);
            if (start < position || !name.startsWith(part, start)) {
                return Optional.empty();
            }
            renamed.append(name, position, start).append(newParts.get(i));
            position = start + part.length();
        }
        return position == name.length() ? Optional.of(renamed.toString()) : Optional.empty();
    }
}
