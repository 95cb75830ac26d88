package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.AcceptedFinding;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Settings;
import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.yaml.YamlNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a suite's {@code assay.yaml} says. */
@Buildable
record SuiteFile(
        Settings settings,
        List<ReferenceSolution> referenceSolutions,
        List<Finding> findings,
        List<PerCaseEntry> perCase,
        List<AcceptedFinding> accepted)
        implements SuiteFileBuilder.With {
    static final String NAME = "assay.yaml";
    static final SuiteFile NONE = new SuiteFile(Settings.NONE, List.of(), List.of(), List.of(), List.of());

    /** Other judges' settings files, which mark a suite's root even outside a package. Each is followed by its judge. */
    private static final String[] FOREIGN = {"init.yml", "DMOJ", "task.yaml", "CMS"};

    /** Whether one of a directory's entries is a file of settings. */
    static boolean isAmong(Set<String> names) {
        for (int i = 0; i < FOREIGN.length; i += 2) {
            if (names.contains(FOREIGN[i])) {
                return true;
            }
        }
        return isReadAmong(names) || YamlNames.unread(names, NAME).isPresent();
    }

    private static boolean isReadAmong(Set<String> names) {
        return names.contains(NAME) || names.contains(YamlNames.shortForm(NAME));
    }

    /** The file of the suite with this root, which may be absent. */
    static Path in(Path root) {
        return root.resolve(YamlNames.in(root, NAME));
    }

    /** Whether it says how cases are run or judged. If so, it stands in for another judge's file. */
    boolean hasSettings() {
        return !settings.isEmpty() || !perCase.isEmpty();
    }

    /**
     * Reads the settings of a directory with these entries.
     *
     * @throws InputException with all of the file's faults
     */
    static SuiteFile read(SuiteLocation location, Set<String> names, SuiteFile fallback) {
        SuiteFile file = isReadAmong(names) ? new SuiteFileReader(location).read() : fallback;
        List<Finding> unread = new ArrayList<>();
        for (int i = 0; i < FOREIGN.length; i += 2) {
            if (names.contains(FOREIGN[i]) && !file.hasSettings() && !PackageFormats.isRoot(location.root(), names)) {
                unread.add(Finding.error(
                        FindingCode.SETTINGS_NOT_READ,
                        null,
                        FOREIGN[i],
                        "this folder is not laid out as a " + FOREIGN[i + 1] + " package, so this file is not read",
                        "state its limits, checker and points in " + NAME));
            }
        }
        Optional<String> misnamed = YamlNames.unread(names, NAME);
        if (misnamed.isPresent()) {
            unread.add(Finding.error(
                    FindingCode.SETTINGS_NOT_READ, null, misnamed.get(), "this file is not read", YamlNames.fix(NAME)));
        }
        return file.with(unread);
    }

    /** This file, with more findings. */
    SuiteFile with(List<Finding> more) {
        List<Finding> all = new ArrayList<>(findings);
        all.addAll(more);
        return withFindings(all);
    }
}
