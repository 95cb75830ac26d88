package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.SuiteLocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a suite's {@code assay.yaml} says. */
record SuiteFile(
        Settings settings,
        List<ReferenceSolution> referenceSolutions,
        List<Finding> findings,
        List<PerCaseEntry> perCase) {
    static final String NAME = "assay.yaml";
    static final SuiteFile NONE = new SuiteFile(Settings.NONE, List.of(), List.of(), List.of());

    /** Settings files that mark a suite's root but are not read, each followed by its description. */
    private static final String[] UNREAD = {
        "init.yml", "DMOJ's init.yml", "task.yaml", "CMS's task.yaml", "assay.yml", "a file named assay.yml"
    };

    /** Whether one of a directory's entries is a file of settings. */
    static boolean isAmong(Set<String> names) {
        for (int i = 0; i < UNREAD.length; i += 2) {
            if (names.contains(UNREAD[i])) {
                return true;
            }
        }
        return names.contains(NAME) || misnamed(names) != null;
    }

    /** A file such as {@code Assay.yaml}, or the {@code assay.yaml.txt} that Notepad saves. */
    private static @Nullable String misnamed(Set<String> names) {
        for (String name : names) {
            if (name.equalsIgnoreCase(NAME) || name.equalsIgnoreCase(NAME + ".txt")) {
                return name;
            }
        }
        return null;
    }

    /**
     * Reads the settings of a directory with these entries.
     *
     * @throws InputException with all of the file's faults
     */
    static SuiteFile read(SuiteLocation location, Set<String> names, SuiteFile fallback) {
        if (names.contains(NAME)) {
            return new SuiteFileReader(location).read();
        }
        List<Finding> findings = new ArrayList<>(fallback.findings());
        for (int i = 0; i < UNREAD.length; i += 2) {
            if (names.contains(UNREAD[i])) {
                findings.add(Finding.warning(
                        FindingCode.SETTINGS_NOT_READ,
                        null,
                        UNREAD[i],
                        "the limits, checker and points in " + UNREAD[i + 1] + " are not read",
                        "put the settings in " + NAME + ", or give them as flags"));
            }
        }
        String misnamed = misnamed(names);
        if (misnamed != null) {
            findings.add(Finding.warning(
                    FindingCode.SETTINGS_NOT_READ, null, misnamed, "this file is not read", "rename it to " + NAME));
        }
        return new SuiteFile(fallback.settings(), fallback.referenceSolutions(), findings, fallback.perCase());
    }
}
