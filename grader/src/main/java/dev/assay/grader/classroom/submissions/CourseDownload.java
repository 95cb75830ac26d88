package dev.assay.grader.classroom.submissions;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.classroom.submissions.CourseEntry.CourseSystem;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.model.Student;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.SubmissionArchives;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Groups the entries of a course system's download by student, and takes each student's latest attempt. */
final class CourseDownload {
    private final Map<String, List<Entry>> byOwner = new LinkedHashMap<>();
    private final List<Path> others = new ArrayList<>();
    private final Path directory;
    private final CourseSystem system;

    /** A file or folder of the download, and what its name says. */
    record Entry(Path path, CourseEntry parsed) {}

    private CourseDownload(Path directory, CourseSystem system) {
        this.directory = directory;
        this.system = system;
    }

    /** The download that most of a directory's entries belong to, if there is one. */
    static Optional<CourseDownload> of(Path directory, List<Path> entries) {
        Map<CourseSystem, CourseDownload> found = new LinkedHashMap<>();
        for (Path path : entries) {
            CourseEntry parsed = CourseEntry.parse(FileNames.name(path), Files.isDirectory(path));
            if (parsed != null) {
                found.computeIfAbsent(parsed.system(), system -> new CourseDownload(directory, system))
                        .byOwner
                        .computeIfAbsent(parsed.owner(), owner -> new ArrayList<>())
                        .add(new Entry(path, parsed));
            }
        }
        return found.values().stream()
                .max(Comparator.comparingInt(download -> download.byOwner.size()))
                .filter(download -> download.claim(entries));
    }

    /** Canvas's and Gradescope's names are plain enough for people to write by chance, so they need more proof. */
    private boolean claim(List<Path> entries) {
        Set<Path> own = new HashSet<>();
        Map<Long, String> attachments = new HashMap<>();
        boolean distinct = true;
        for (List<Entry> group : byOwner.values()) {
            for (Entry entry : group) {
                own.add(entry.path());
                distinct &= entry.parsed().order() == 0
                        || entry.parsed().file() == null
                        || Files.isDirectory(entry.path())
                        || isOwnAttachment(entry.parsed(), attachments);
            }
        }
        for (Path path : entries) {
            String name = FileNames.name(path);
            if (!own.contains(path) && !name.equals(Rosters.GRADESCOPE_FILE) && !name.equals("index.html")) {
                others.add(path);
            }
        }
        return switch (system) {
            case CANVAS -> distinct && (own.size() >= others.size() || hasSeveralAttachments()) && hasUserIds();
            case GRADESCOPE -> Files.isRegularFile(directory.resolve(Rosters.GRADESCOPE_FILE));
            case BLACKBOARD -> claimBlackboard();
            default -> true;
        };
    }

    /** One name and id on several attachments is no chance, however few of the entries have such names. */
    private boolean hasSeveralAttachments() {
        return byOwner.values().stream()
                .anyMatch(group -> group.stream()
                                .map(entry -> entry.parsed().order())
                                .distinct()
                                .count()
                        > 1);
    }

    /** No two students share an attachment, but a teacher may have copied one. */
    private boolean isOwnAttachment(CourseEntry entry, Map<Long, String> owners) {
        String earlier = owners.put(entry.order(), entry.owner());
        return earlier == null || (earlier.equals(entry.owner()) && byOwner.size() > 1);
    }

    /** Takes a translation of "attempt" off the owners. Without that word or a receipt, the date is all the proof there is. */
    private boolean claimBlackboard() {
        List<Entry> all = byOwner.values().stream().flatMap(List::stream).toList();
        if (all.stream()
                .anyMatch(entry ->
                        FileNames.name(entry.path()).startsWith(entry.parsed().owner() + "_attempt_"))) {
            return true;
        }
        String first = all.get(0).parsed().owner();
        String word = first.substring(first.lastIndexOf('_'));
        if (byOwner.size() == 1 && all.stream().allMatch(entry -> entry.parsed().file() != null)) {
            return false;
        }
        if (byOwner.keySet().stream().allMatch(owner -> owner.endsWith(word))) {
            Map<String, List<Entry>> before = new LinkedHashMap<>(byOwner);
            byOwner.clear();
            before.forEach((owner, own) -> byOwner.put(owner.substring(0, owner.length() - word.length()), own));
        }
        return true;
    }

    /** In {@code cs101_2025_1001_ann.py} and {@code ann_001_1001_hw.py}, a year or a section stands where the id would. */
    private boolean hasUserIds() {
        Set<String> ids = new HashSet<>();
        for (List<Entry> group : byOwner.values()) {
            String id = requireNonNull(group.get(0).parsed().student().id());
            boolean isYear = byOwner.size() == 1 && group.size() > 1 && id.matches("20\\d\\d");
            if (!ids.add(id)
                    || isYear
                    || (id.matches("0\\d+") && group.get(0).parsed().student().name() != null)) {
                return false;
            }
        }
        return true;
    }

    /** The entries that the system did not name, such as a submission that the teacher added. */
    List<Path> others() {
        return others;
    }

    /** One for each student. */
    List<Upload> uploads(Languages languages, OriginalNames originals, List<Finding> findings) throws IOException {
        Map<String, List<Student>> roster = system == CourseSystem.GRADESCOPE
                ? Rosters.ofGradescope(directory.resolve(Rosters.GRADESCOPE_FILE))
                : Map.of();
        String assignment = Rosters.sharedStart(byOwner.keySet());
        List<Upload> uploads = new ArrayList<>();
        for (Map.Entry<String, List<Entry>> group : byOwner.entrySet()) {
            String owner = group.getKey();
            List<Review> review = new ArrayList<>();
            List<Entry> latest = Attempts.latest(owner, group.getValue(), languages, review, findings);
            List<Student> students = system == CourseSystem.GRADESCOPE
                    ? roster.getOrDefault(owner, List.of())
                    : List.of(student(owner, assignment, latest));
            if (students.isEmpty()) {
                review.add(Review.of(
                        FindingCode.UNCLEAR_DOWNLOAD,
                        Rosters.GRADESCOPE_FILE + " names no student for it",
                        "export the submissions again"));
            }
            Upload one = upload(owner, withoutUnpacked(latest), languages, originals, review);
            if (students.isEmpty()) {
                uploads.add(one);
            }
            for (Student student : students) {
                uploads.add(one.withStudent(student));
            }
        }
        findings.add(Finding.note(
                FindingCode.COURSE_DOWNLOAD,
                null,
                null,
                "the submissions were read as a " + system.label() + " download of "
                        + Text.count(uploads.size(), "student")));
        return uploads;
    }

    private Student student(String owner, String assignment, List<Entry> entries) throws IOException {
        if (system == CourseSystem.BLACKBOARD) {
            Path receipt = entries.stream()
                    .filter(entry -> entry.parsed().file() == null)
                    .map(Entry::path)
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .orElse(null);
            return Rosters.ofBlackboard(owner, assignment, receipt);
        }
        return entries.stream()
                .map(entry -> entry.parsed().student())
                .max(Comparator.comparing(student -> Boolean.TRUE.equals(student.late())))
                .orElseThrow();
    }

    /** A folder beside an archive of its name stands for it. */
    private static List<Entry> withoutUnpacked(List<Entry> entries) {
        return entries.stream()
                .filter(entry -> !SubmissionArchives.isArchive(entry.path())
                        || !Files.isDirectory(entry.path()
                                .resolveSibling(FileNames.path(
                                        SubmissionArchives.withoutExtension(FileNames.name(entry.path()))))))
                .toList();
    }

    /** A submission with one folder, source or archive is named after that entry, as it is in a plain directory. */
    private static Upload upload(
            String owner, List<Entry> entries, Languages languages, OriginalNames originals, List<Review> review)
            throws IOException {
        List<Entry> files =
                entries.stream().filter(entry -> entry.parsed().file() != null).toList();
        List<Entry> work = files.stream()
                .filter(entry -> Files.isDirectory(entry.path())
                        || isProgram(requireNonNull(entry.parsed().file()), languages))
                .toList();
        if (files.isEmpty()
                || (work.size() == 1 && Files.isDirectory(work.get(0).path()))) {
            Path path = (files.isEmpty() ? entries : work).get(0).path();
            return new Upload(FileNames.name(path), path, path, null, review);
        }
        String name = work.size() == 1
                ? SubmissionArchives.withoutExtension(FileNames.name(work.get(0).path()))
                : owner;
        Path folder = originals.gather(files, review);
        return new Upload(name, folder, files.size() == 1 ? files.get(0).path() : null, null, review);
    }

    /** Whether a file of this name is a source, or an archive that may hold some. */
    static boolean isProgram(String name, Languages languages) {
        return SubmissionArchives.hasArchiveName(name) || languages.ofFile(name).isPresent();
    }
}
