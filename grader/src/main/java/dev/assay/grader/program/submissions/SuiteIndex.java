package dev.assay.grader.program.submissions;

import dev.assay.grader.program.source.Places;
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

    /** A suite also goes by the file that its {@code main} names, unless another suite's names the same. */
    SuiteIndex(List<Suite> suites) {
        Map<String, List<Suite>> byMain = new HashMap<>();
        for (Suite suite : suites) {
            add(byName, Places.plain(shortName(suite)), suite);
            if (suite.name().contains("/")) {
                add(byName, Places.plain(suite.name()), suite);
            }
            suite.settings().get(Setting.MAIN).ifPresent(main -> add(byMain, Places.plain(Places.stem(main)), suite));
        }
        byMain.values().removeIf(sharing -> sharing.size() > 1);
        byMain.forEach(byName::putIfAbsent);
        byName.remove("");
    }

    private static void add(Map<String, List<Suite>> index, String name, Suite suite) {
        index.computeIfAbsent(name, unused -> new ArrayList<>()).add(suite);
    }

    static String shortName(Suite suite) {
        return Places.fileName(suite.name());
    }

    /** In their {@link Places#plain} form. */
    Set<String> all() {
        return byName.keySet();
    }

    /** The suites with just this name. */
    List<Suite> exactly(String name) {
        return byName.getOrDefault(Places.plain(SubmissionArchives.withoutExtension(name)), List.of());
    }

    /** The suites with the longest name that is part of this one, as {@code sum} is of {@code ben_sum (1)}. */
    List<Suite> within(String name) {
        // A browser's number for a second download would make sum (2) look like sum2.
        String longest = "";
        for (String phrase : Places.phrases(name.replaceFirst("\\(\\d{1,3}\\)$", ""))) {
            if (phrase.length() > longest.length() && byName.containsKey(phrase)) {
                longest = phrase;
            }
        }
        return byName.getOrDefault(longest, List.of());
    }
}
