package dev.assay.grader.timing.changes;

import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The files of a project's two versions, from before their builds. Paths are relative to the roots.
 *
 * @param all those of the new version
 * @param changed those that differ, or that only one version has
 */
public record ProjectFiles(Path oldRoot, Path newRoot, List<Path> all, List<Path> changed) {
    private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|scala)");

    private static final Pattern DOCUMENT = Pattern.compile(
            "(?i)\\.git(hub/.*|ignore|lab-ci\\.yml)|(.*/)?((readme|license|notice|change(s|log)|contributing|release-notes)"
                    + "(\\.(txt|md|adoc|rst|xml))?)|docs?/.*\\.(md|adoc|rst)");

    /** @param before the old version's files */
    public static ProjectFiles of(Path oldRoot, List<Path> before, Path newRoot, List<Path> all) throws IOException {
        Set<Path> files = new TreeSet<>(before);
        files.addAll(all);
        List<Path> changed = new ArrayList<>();
        for (Path file : files) {
            if (differ(oldRoot.resolve(file), newRoot.resolve(file))) {
                changed.add(file);
            }
        }
        return new ProjectFiles(oldRoot, newRoot, all, changed);
    }

    /** It may be a file that a build has made. */
    public boolean differs(Path file) throws IOException {
        return differ(oldRoot.resolve(file), newRoot.resolve(file));
    }

    private static boolean differ(Path one, Path other) throws IOException {
        if (Files.isRegularFile(one) && Files.isRegularFile(other)) {
            return Files.mismatch(one, other) >= 0;
        }
        if (Files.isSymbolicLink(one) && Files.isSymbolicLink(other)) {
            return !Files.readSymbolicLink(one).equals(Files.readSymbolicLink(other));
        }
        return Files.exists(one) != Files.exists(other) || Files.isDirectory(one) != Files.isDirectory(other);
    }

    static boolean isSource(Path file) {
        return SOURCE.matcher(FileNames.name(file)).matches();
    }

    /** Whether it is written for people, so that a program reads it only by its name. */
    static boolean isDocument(Path file) {
        return DOCUMENT.matcher(file.toString()).matches();
    }

    /** Such as {@code Parser} for {@code org/example/Parser$Token} or {@code src/Parser.java}. */
    static String stem(String classOrFile) {
        return classOrFile.substring(classOrFile.lastIndexOf('/') + 1).replaceFirst("(Kt)?([$.].*)?$", "");
    }
}
