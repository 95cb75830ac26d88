package dev.assay.grader.report.feedback;

import dev.assay.grader.support.files.Digest;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Gives each solution a file name that is safe, and unique even where letter case and accents' encoding are ignored. */
final class PageNames {
    /** In code points. With four bytes for each, the name still fits a file system's 255 bytes. */
    private static final int LONGEST = 56;

    private static final int DIGEST_LENGTH = 8;

    private PageNames() {}

    /** The file names, by solution. Names that would clash, or were cut, end in a digest of the solution's name. */
    static Map<String, String> of(Collection<String> solutions) {
        Map<String, Integer> uses = new HashMap<>();
        for (String solution : solutions) {
            uses.merge(folded(safe(solution)), 1, Integer::sum);
        }
        Map<String, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        for (String solution : solutions) {
            String safe = safe(solution);
            boolean isPlain =
                    uses.getOrDefault(folded(safe), 0) == 1 && solution.codePointCount(0, solution.length()) <= LONGEST;
            String stem = isPlain
                    ? safe
                    : safe + "-" + new Digest().add(solution).hex().substring(0, DIGEST_LENGTH);
            String name = stem;
            for (int number = 2; !taken.add(folded(name)); number++) {
                name = stem + "-" + number;
            }
            names.put(solution, name + ".html");
        }
        return names;
    }

    private static String safe(String solution) {
        StringBuilder name = new StringBuilder();
        Normalizer.normalize(solution, Normalizer.Form.NFC)
                .codePoints()
                .limit(LONGEST)
                .forEach(c -> {
                    boolean allowed = Character.isLetterOrDigit(c) || (!name.isEmpty() && (c == '.' || c == '-'));
                    name.appendCodePoint(allowed ? c : '_');
                });
        return name.isEmpty() ? "_" : name.toString();
    }

    private static String folded(String name) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
