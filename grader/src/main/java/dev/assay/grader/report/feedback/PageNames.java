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

    /** What a page says of its solution, so that a later run finds the page again. */
    static String mark(String solution) {
        return "<!-- " + digest(solution) + " -->\n";
    }

    private static String digest(String solution) {
        return new Digest().add(solution).hex().substring(0, DIGEST_LENGTH);
    }

    /**
     * The file names, by solution. Names that would clash, or were cut, end in a digest of the solution's name. A solution
     * keeps the page that it has, and never takes another's.
     *
     * @param pages the {@link #mark} of each page that is there, by its file name; empty for a page without one
     */
    static Map<String, String> of(Collection<String> solutions, Map<String, String> pages) {
        Map<String, Integer> uses = new HashMap<>();
        for (String solution : solutions) {
            uses.merge(folded(safe(solution)), 1, Integer::sum);
        }
        Map<String, String> names = new HashMap<>();
        Set<String> taken = new HashSet<>();
        Map<String, String> byMark = new HashMap<>();
        pages.forEach((file, mark) -> {
            if (!mark.isEmpty()) {
                byMark.put(mark, file);
                taken.add(folded(file));
            }
        });
        for (String solution : solutions) {
            String name = byMark.get(mark(solution));
            if (name == null || !name.startsWith(safe(solution))) {
                String plain = safe(solution);
                String stem = plain + "-" + digest(solution);
                boolean isPlain = uses.getOrDefault(folded(plain), 0) == 1
                        && solution.codePointCount(0, solution.length()) <= LONGEST
                        && !taken.contains(folded(plain + ".html"))
                        && !pages.containsKey(stem + ".html");
                name = (isPlain ? plain : stem) + ".html";
                for (int number = 2; !taken.add(folded(name)); number++) {
                    name = stem + "-" + number + ".html";
                }
            }
            names.put(solution, name);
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
