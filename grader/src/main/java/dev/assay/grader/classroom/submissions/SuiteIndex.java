package dev.assay.grader.classroom.submissions;

import dev.assay.grader.program.source.PathHints;
import dev.assay.grader.program.source.SubmissionArchives;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the suites that a file or folder is named after, in a time that does not grow with their number. */
final class SuiteIndex {
    private final Map<String, List<Suite>> byName = new HashMap<>();
    private final int size;

    /** A suite also goes by the file that its {@code main} names, unless another suite's names the same. */
    SuiteIndex(List<Suite> suites) {
        size = suites.size();
        Map<String, List<Suite>> byMain = new HashMap<>();
        for (Suite suite : suites) {
            add(byName, PathHints.plain(shortName(suite)), suite);
            if (suite.name().contains("/")) {
                add(byName, PathHints.plain(suite.name()), suite);
            }
            suite.settings()
                    .get(Setting.MAIN)
                    .ifPresent(main -> add(byMain, PathHints.plain(PathHints.stem(main)), suite));
        }
        byMain.values().removeIf(sharing -> sharing.size() > 1);
        byMain.forEach(byName::putIfAbsent);
        byName.remove("");
    }

    private static void add(Map<String, List<Suite>> index, String name, Suite suite) {
        index.computeIfAbsent(name, unused -> new ArrayList<>()).add(suite);
    }

    static String shortName(Suite suite) {
        return PathHints.fileName(suite.name());
    }

    /** In their {@link PathHints#plain} form. */
    Set<String> all() {
        return byName.keySet();
    }

    /** The suites with just this name. */
    List<Suite> exactly(String name) {
        return byName.getOrDefault(PathHints.plain(SubmissionArchives.withoutExtension(name)), List.of());
    }

    /** The suites with the longest name that is part of this one, as {@code sum} is of {@code ben_sum (1)}. */
    List<Suite> within(String name) {
        return byName.getOrDefault(longestIn(name), List.of());
    }

    /** The longest name of a suite that is part of this one, in its plain form; empty if there is none. */
    String longestIn(String name) {
        // A browser's number for a second download would make sum (2) look like sum2.
        String longest = "";
        for (String phrase : PathHints.phrases(name.replaceFirst("\\(\\d{1,3}\\)$", ""))) {
            if (phrase.length() > longest.length() && byName.containsKey(phrase)) {
                longest = phrase;
            }
        }
        return longest;
    }

    /** The words of a name other than those of the suite in it: {@code Ann Lee-sum} gives {@code ann_lee}. */
    String without(String name) {
        String suite = longestIn(name);
        List<String> words = PathHints.words(name);
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= words.size(); to++) {
                if (String.join("", words.subList(from, to)).equals(suite)) {
                    words.subList(from, to).clear();
                    return String.join("_", words);
                }
            }
        }
        return String.join("_", words);
    }

    int size() {
        return size;
    }
}
