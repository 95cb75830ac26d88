package dev.assay.grader.support;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the word that a mistyped one was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The closest of the words, if it is within a typo for every three letters. Case and separators do not count. */
    public static Optional<String> closest(String typed, Collection<String> words) {
        String plain = plain(typed);
        String best = null;
        int least = Math.max(1, plain.length() / 3) + 1;
        for (String word : words) {
            String other = plain(word);
            if (Math.abs(other.length() - plain.length()) < least) {
                int distance = new DamerauLevenshteinDistance().apply(plain, other);
                if (distance < least) {
                    least = distance;
                    best = word;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private static String plain(String word) {
        return word.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(" ", "");
    }
}
