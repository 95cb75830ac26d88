package dev.assay.grader.program.submissions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Student;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.SubmissionArchives;
import dev.assay.grader.program.submissions.CourseEntry.CourseSystem;
import dev.assay.grader.support.NaturalOrder;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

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
        Set<Long> attachments = new HashSet<>();
        boolean distinct = true;
        for (List<Entry> group : byOwner.values()) {
            for (Entry entry : group) {
                own.add(entry.path());
                distinct &= entry.parsed().order() == 0
                        || entry.parsed().file() == null
                        || Files.isDirectory(entry.path())
                        || attachments.add(entry.parsed().order());
            }
        }
        for (Path path : entries) {
            String name = FileNames.name(path);
            if (!own.contains(path) && !name.equals(Rosters.GRADESCOPE_FILE) && !name.equals("index.html")) {
                others.add(path);
            }
        }
        return switch (system) {
            case CANVAS -> distinct && own.size() >= others.size() && hasUserIds();
            case GRADESCOPE -> Files.isRegularFile(directory.resolve(Rosters.GRADESCOPE_FILE));
            default -> true;
        };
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
            List<Entry> latest = latest(group.getKey(), group.getValue(), findings);
            List<Student> students = system == CourseSystem.GRADESCOPE
                    ? roster.getOrDefault(group.getKey(), List.of())
                    : List.of(student(group.getKey(), assignment, latest));
            List<Upload> own = new ArrayList<>();
            for (List<Entry> part : parts(latest, languages)) {
                own.add(upload(group.getKey(), part, languages, originals));
            }
            if (own.size() > 1) {
                findings.add(Finding.warning(
                        FindingCode.UNCLEAR_DOWNLOAD,
                        null,
                        null,
                        group.getKey() + ": each of these has a row, though they seem to be one student's: "
                                + Text.some(own.stream().map(Upload::name).toList(), 5),
                        "if they belong together, move them into one of the folders"));
            }
            if (students.isEmpty()) {
                uploads.addAll(own);
                findings.add(Finding.warning(
                        FindingCode.UNCLEAR_DOWNLOAD,
                        null,
                        group.getKey(),
                        Rosters.GRADESCOPE_FILE + " names no student for " + group.getKey(),
                        "export the submissions again"));
            }
            for (Student student : students) {
                own.forEach(one -> uploads.add(new Upload(one.name(), one.path(), one.original(), student)));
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

    private static List<Entry> latest(String owner, List<Entry> entries, List<Finding> findings) {
        TreeSet<String> attempts = new TreeSet<>(NaturalOrder.INSTANCE);
        entries.forEach(entry -> attempts.add(attempt(entry)));
        String last = attempts.last();
        if (attempts.size() > 1
                && entries.stream().anyMatch(entry -> entry.parsed().attempt() == null)) {
            findings.add(Finding.warning(
                    FindingCode.UNCLEAR_DOWNLOAD,
                    null,
                    null,
                    owner + ": the dates of the attempts cannot be read, so " + last + " was taken for the latest",
                    "remove the other attempts, or download with the site's language set to English"));
        } else if (attempts.size() > 1) {
            findings.add(Finding.note(
                    FindingCode.COURSE_DOWNLOAD,
                    null,
                    null,
                    owner + ": of " + attempts.size() + " attempts, that of " + last + " was graded"));
        }
        return entries.stream().filter(entry -> attempt(entry).equals(last)).toList();
    }

    /** Where the date cannot be read, it is the entry's name without the file's. */
    private static String attempt(Entry entry) {
        String name = FileNames.name(entry.path());
        int file = requireNonNullElse(entry.parsed().file(), "").length();
        return requireNonNullElse(entry.parsed().attempt(), name.substring(0, name.length() - file));
    }

    /** One student's entries, split so that no folder hides another, or a program beside it. A folder stands for its archive. */
    private static List<List<Entry>> parts(List<Entry> entries, Languages languages) {
        List<List<Entry>> parts = new ArrayList<>();
        List<Entry> files = new ArrayList<>();
        for (Entry entry : entries) {
            String stem = SubmissionArchives.withoutExtension(FileNames.name(entry.path()));
            if (entry.parsed().file() != null && Files.isDirectory(entry.path())) {
                parts.add(List.of(entry));
            } else if (!Files.isDirectory(entry.path().resolveSibling(FileNames.path(stem)))) {
                files.add(entry);
            }
        }
        if (parts.isEmpty()) {
            return List.of(entries);
        }
        if (files.stream().anyMatch(entry -> isProgram(entry, languages))) {
            parts.add(files);
        }
        return parts;
    }

    private static boolean isProgram(Entry entry, Languages languages) {
        String file = entry.parsed().file();
        return file != null
                && (SubmissionArchives.isArchive(entry.path())
                        || languages.ofFile(file).isPresent());
    }

    /** A submission with one folder, source or archive is named after that entry, as it is in a plain directory. */
    private static Upload upload(String owner, List<Entry> entries, Languages languages, OriginalNames originals)
            throws IOException {
        List<Entry> files =
                entries.stream().filter(entry -> entry.parsed().file() != null).toList();
        List<Entry> folders =
                files.stream().filter(entry -> Files.isDirectory(entry.path())).toList();
        if (files.isEmpty() || !folders.isEmpty()) {
            Path path = (folders.isEmpty() ? entries : folders).get(0).path();
            return new Upload(FileNames.name(path), path, path, null);
        }
        List<Entry> programs =
                files.stream().filter(entry -> isProgram(entry, languages)).toList();
        String name = programs.size() == 1
                ? SubmissionArchives.withoutExtension(
                        FileNames.name(programs.get(0).path()))
                : owner;
        return new Upload(
                name,
                originals.gather(owner, files),
                files.size() == 1 ? files.get(0).path() : null,
                null);
    }
}
