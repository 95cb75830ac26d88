package dev.assay.grader.classroom.submissions;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.program.source.PathHints;
import dev.assay.grader.support.encoding.CleanText;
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
    /** Canvas numbers a file that was sent before, and after 7 takes a UUID. That stands before all its extensions. */
    private static final Pattern RESENT =
            Pattern.compile("(?<=.)-(?:\\d{1,2}|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})"
                    + "(?=(?:\\.[A-Za-z][A-Za-z0-9]*+)*\\.[^.]*+$|$)");

    private static final Pattern BETWEEN_NAMES = Pattern.compile("[\"'`<>/\\\\\\n]");
    private static final int MAX_SCANNED = 1 << 16;

    private final Set<String> expected;
    private final Supplier<Path> newDirectory;

    /** {@code expected} are the {@link PathHints#plain} stems that the suites ask for, which may end in a number. */
    OriginalNames(Set<String> expected, Supplier<Path> newDirectory) {
        this.expected = expected;
        this.newDirectory = newDirectory;
    }

    /** Returns the new folder, and adds to {@code review} what it had to guess. */
    Path gather(List<CourseDownload.Entry> entries, List<Review> review) throws IOException {
        Set<String> mentioned = mentioned(entries);
        Map<String, CourseDownload.Entry> byName = new TreeMap<>();
        for (CourseDownload.Entry entry : entries.stream()
                .sorted(Comparator.comparingLong(one -> one.parsed().order()))
                .toList()) {
            String name = Files.isDirectory(entry.path())
                    ? FileNames.name(entry.path())
                    : restored(entry.parsed(), mentioned);
            CourseDownload.Entry earlier = byName.put(name, entry);
            if (earlier != null) {
                review.add(Review.of(
                        FindingCode.UNCLEAR_DOWNLOAD,
                        entry.parsed().file() + " was taken for a newer version of "
                                + earlier.parsed().file() + ", which was left out",
                        "if they are different files, put the student's files in a folder, under their right names"));
            }
        }
        Map<String, Path> files = new TreeMap<>();
        byName.forEach((name, entry) -> files.put(name, entry.path()));
        return gather(files);
    }

    /** Returns a new folder with these files and folders, by their names in it. */
    Path gather(Map<String, Path> byName) throws IOException {
        Path folder = newDirectory.get();
        for (Map.Entry<String, Path> file : byName.entrySet()) {
            if (!file.getKey().startsWith(".")) {
                linkAll(file.getValue(), folder.resolve(FileNames.path(file.getKey())));
            }
        }
        return folder;
    }

    /** Symbolic links are left out, since they could lead to an answer. */
    private static void linkAll(Path original, Path copy) throws IOException {
        if (Files.isRegularFile(original, LinkOption.NOFOLLOW_LINKS)) {
            link(original, copy);
        } else if (Files.isDirectory(original, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectory(copy);
            for (Path entry : FileTrees.list(original)) {
                linkAll(entry, copy.resolve(entry.getFileName()));
            }
        }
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
        boolean meant = expected.contains(PathHints.plain(PathHints.stem(name)))
                || mentioned.contains(name)
                || mentioned.contains(PathHints.stem(name));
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
                    Collections.addAll(names, BETWEEN_NAMES.split(CleanText.head(entry.path(), MAX_SCANNED)));
                }
            }
        }
        return names;
    }
}
