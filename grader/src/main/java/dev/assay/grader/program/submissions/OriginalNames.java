package dev.assay.grader.program.submissions;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.source.Places;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.Encoding;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Gathers a student's files from a flat download into one folder, under the names that the student gave them. */
final class OriginalNames {
    /** Canvas numbers a file that was sent before. */
    private static final Pattern RESENT = Pattern.compile("(?<=.)-\\d{1,2}(?=(?:\\.tar)?\\.[^.]++$|$)");

    private static final Pattern BETWEEN_NAMES = Pattern.compile("[\"'`<>/\\\\\\n]");
    private static final int MAX_SCANNED = 1 << 16;

    private final Set<String> expected;
    private final Supplier<Path> newDirectory;
    private final List<Finding> findings;

    /** {@code expected} are the {@link Places#plain} stems that the suites ask for, which may end in a number. */
    OriginalNames(Set<String> expected, Supplier<Path> newDirectory, List<Finding> findings) {
        this.expected = expected;
        this.newDirectory = newDirectory;
        this.findings = findings;
    }

    /** Returns the new folder. */
    Path gather(String owner, List<CourseDownload.Entry> entries) throws IOException {
        Set<String> mentioned = mentioned(entries);
        Map<String, CourseDownload.Entry> byName = new TreeMap<>();
        for (CourseDownload.Entry entry : entries.stream()
                .sorted(Comparator.comparingLong(one -> one.parsed().order()))
                .toList()) {
            String name = restored(entry.parsed(), mentioned);
            CourseDownload.Entry earlier = byName.put(name, entry);
            if (earlier != null) {
                findings.add(Finding.warning(
                        FindingCode.UNCLEAR_DOWNLOAD,
                        null,
                        FileNames.name(earlier.path()),
                        owner + ": " + entry.parsed().file() + " was taken for a newer version of "
                                + earlier.parsed().file() + ", which was left out",
                        "if they are different files, put the student's files in a folder, under their right names"));
            }
        }
        Path folder = newDirectory.get();
        for (Map.Entry<String, CourseDownload.Entry> file : byName.entrySet()) {
            Path original = file.getValue().path();
            if (Files.isRegularFile(original, LinkOption.NOFOLLOW_LINKS)
                    && !file.getKey().startsWith(".")) {
                link(original, folder.resolve(FileNames.path(file.getKey())));
            }
        }
        return folder;
    }

    private static void link(Path original, Path copy) throws IOException {
        try {
            Files.createLink(copy, FileTrees.real(original));
        } catch (FileSystemException | UnsupportedOperationException e) {
            Files.copy(original, copy); // They are on different disks.
        }
    }

    private String restored(CourseEntry entry, Set<String> mentioned) {
        String name = requireNonNull(entry.file());
        boolean meant = expected.contains(Places.plain(Places.stem(name)))
                || mentioned.contains(name)
                || mentioned.contains(Places.stem(name));
        return entry.system() != CourseEntry.CourseSystem.CANVAS || meant
                ? name
                : RESENT.matcher(name).replaceFirst("");
    }

    /** What the files have in quotes, if any of their names ends in a number. */
    private static Set<String> mentioned(List<CourseDownload.Entry> entries) throws IOException {
        Set<String> names = new HashSet<>();
        if (entries.stream()
                .anyMatch(entry ->
                        RESENT.matcher(requireNonNull(entry.parsed().file())).find())) {
            for (CourseDownload.Entry entry : entries) {
                if (Files.isRegularFile(entry.path()) && Files.isReadable(entry.path())) {
                    Collections.addAll(
                            names,
                            BETWEEN_NAMES.split(
                                    Encoding.decode(ByteSource.of(entry.path()).head(MAX_SCANNED))));
                }
            }
        }
        return names;
    }
}
