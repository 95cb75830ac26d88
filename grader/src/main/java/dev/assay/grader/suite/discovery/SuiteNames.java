package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.Finding;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives suites names that are unique in a run. */
final class SuiteNames {
    private SuiteNames() {}

    /** Suites that share a name get parent folders added until the names differ. If that fails, they get a number. */
    static List<Suite> makeUnique(List<Suite> suites, Path directory) {
        List<String> names = new ArrayList<>();
        for (Suite suite : suites) {
            names.add(suite.name());
        }
        for (int length = 1;
                length <= DirectoryScan.MAX_DEPTH && new HashSet<>(names).size() < names.size();
                length++) {
            Set<String> once = new HashSet<>();
            Set<String> shared = names.stream().filter(name -> !once.add(name)).collect(Collectors.toSet());
            for (int i = 0; i < names.size(); i++) {
                if (shared.contains(names.get(i))) {
                    names.set(i, qualified(suites.get(i), directory, length));
                }
            }
        }
        Set<String> taken = new HashSet<>();
        List<Suite> unique = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            for (int copy = 2; !taken.add(name); copy++) {
                name = names.get(i) + "-" + copy;
            }
            unique.add(renamed(suites.get(i), name));
        }
        return unique;
    }

    private static String qualified(Suite suite, Path directory, int length) {
        Deque<String> parts = new ArrayDeque<>();
        for (Path path = directory.resolve(suite.origin()).toAbsolutePath().normalize();
                path.getParent() != null && parts.size() < length;
                path = FileTrees.parent(path)) {
            parts.push(FileNames.name(path));
        }
        String path = String.join("/", parts);
        boolean isInsideZip = DirectoryScan.isZip(path)
                && !path.substring(0, path.length() - ".zip".length()).endsWith(suite.name());
        return isInsideZip
                ? path + "/" + suite.name()
                : path.length() < suite.name().length() ? suite.name() : path;
    }

    /** The suite under a name, which its findings then carry too. */
    static Suite renamed(Suite suite, String name) {
        List<Finding> findings = new ArrayList<>();
        for (Finding finding : suite.findings()) {
            findings.add(finding.withSuite(name));
        }
        return suite.withName(name).withFindings(List.copyOf(findings));
    }
}
