package dev.assay.grader.classroom.submissions;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.classroom.submissions.CourseDownload.Entry;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.PathHints;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Chooses among the attempts of one student. */
final class Attempts {
    private Attempts() {}

    /** The entries of the latest attempt. Adds to {@code review} if another attempt may be the one that counts. */
    static List<Entry> latest(
            String owner, List<Entry> entries, Languages languages, List<Review> review, List<Finding> findings)
            throws IOException {
        TreeSet<String> attempts = new TreeSet<>(NaturalOrder.INSTANCE);
        entries.forEach(entry -> attempts.add(attempt(entry)));
        if (attempts.size() == 1) {
            return entries;
        }
        String last = attempts.last();
        List<Entry> latest =
                entries.stream().filter(entry -> attempt(entry).equals(last)).toList();
        if (entries.stream().anyMatch(entry -> entry.parsed().attempt() == null)) {
            review.add(Review.of(
                    FindingCode.UNCLEAR_DOWNLOAD,
                    "the dates of the attempts cannot be read, so " + last + " was taken for the latest",
                    "remove the other attempts, or download with the site's language set to English"));
            return latest;
        }
        findings.add(Finding.note(
                FindingCode.COURSE_DOWNLOAD,
                null,
                null,
                owner + ": of " + attempts.size() + " attempts, that of " + last + " was graded"));
        // Students also send one piece of work in several steps. But hw_v2.py is a new version of hw.py.
        Set<String> kept = programs(latest, languages);
        Set<String> dropped = programs(entries, languages);
        dropped.removeIf(
                name -> kept.stream().anyMatch(newer -> PathHints.stem(newer).contains(PathHints.stem(name))));
        if (!dropped.isEmpty()) {
            review.add(Review.of(
                    FindingCode.UNCLEAR_DOWNLOAD,
                    "the attempt of " + last + " was graded, but only an earlier one has " + Text.some(dropped, 5),
                    "put the files that count into one attempt, and remove the others"));
        }
        return latest;
    }

    /** The names of the sources, archives and folders that the student sent. */
    private static Set<String> programs(List<Entry> entries, Languages languages) throws IOException {
        Set<String> names = new TreeSet<>();
        for (Entry entry : entries) {
            String file = entry.parsed().file();
            if (Files.isDirectory(entry.path()) && Files.isReadable(entry.path())) {
                FileTrees.list(entry.path()).stream()
                        .filter(path ->
                                Files.isDirectory(path) || CourseDownload.isProgram(FileNames.name(path), languages))
                        .forEach(path -> names.add(FileNames.name(path)));
            } else if (file != null && CourseDownload.isProgram(file, languages)) {
                names.add(file);
            }
        }
        names.removeIf(SourceFiles::isClutter);
        return names;
    }

    /** Where the date cannot be read, it is the entry's name without the file's. */
    private static String attempt(Entry entry) {
        String name = FileNames.name(entry.path());
        int file = requireNonNullElse(entry.parsed().file(), "").length();
        return requireNonNullElse(entry.parsed().attempt(), name.substring(0, name.length() - file));
    }
}
