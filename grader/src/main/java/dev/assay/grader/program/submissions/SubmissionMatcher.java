package dev.assay.grader.program.submissions;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Student;
import dev.assay.grader.program.HiddenPaths;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.Places;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.program.source.SubmissionArchives;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Matches students' submissions to suites. */
public final class SubmissionMatcher {
    private final Path start;
    private final List<Suite> suites;
    private final Languages languages;
    private final Supplier<Path> newDirectory;
    private final BooleanSupplier isCancelled;
    private final HiddenPaths hiddenPaths;
    private final SuiteIndex names;
    private final List<Submission> submissions = new ArrayList<>();
    private final List<String> students = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    /**
     * One student's solution for one suite.
     *
     * @param shown the path that {@code --solution} would take for it; null if there is none
     * @param content null if there is nothing to build
     * @param absence why there is nothing
     */
    public record Submission(
            Suite suite,
            String name,
            @Nullable Student student,
            @Nullable Path shown,
            @Nullable Content content,
            String absence) {}

    /**
     * The files to build.
     *
     * @param entry the file in {@code path} to start from; null to find it
     * @param folder where in the student's submission those files are
     */
    public record Content(Path path, @Nullable String entry, String folder) {}

    /** Relative paths begin at {@code start}. Once it is cancelled, it adds no more students. */
    public SubmissionMatcher(
            Path start,
            List<Suite> suites,
            Languages languages,
            Supplier<Path> newDirectory,
            BooleanSupplier isCancelled) {
        this.start = start;
        this.suites = suites;
        this.languages = languages;
        this.newDirectory = newDirectory;
        this.isCancelled = isCancelled;
        this.hiddenPaths = new HiddenPaths(start, suites, List.of());
        this.names = new SuiteIndex(suites);
    }

    public List<Submission> submissions() {
        return submissions;
    }

    /** The submissions that are absent, the files that match no suite, and how a download was read. */
    public List<Finding> findings() {
        return findings;
    }

    /**
     * Adds the students of each directory, or archive of one.
     *
     * @param only the names of those to add; empty for all
     * @throws InputException if one of the names is nobody's
     */
    public void addClasses(List<Path> directories, List<String> only) {
        for (Path directory : directories) {
            addClass(directory, only);
        }
        for (String name : only) {
            if (!students.contains(name) && !isCancelled.getAsBoolean()) {
                throw new InputException(
                        "--student",
                        "there is no submission named " + Text.quote(name),
                        students.isEmpty()
                                ? "name the class with --solutions"
                                : "use a name as the results show it, like " + Text.some(students, 3));
            }
        }
    }

    private void addClass(Path given, List<String> only) {
        int before = students.size() + findings.size();
        Path resolved = start.resolve(given);
        boolean archived = SubmissionArchives.isArchive(resolved);
        try {
            Path directory = archived
                    ? SubmissionArchives.ofClass(newDirectory, isCancelled).unpack(resolved)
                    : resolved;
            OriginalNames originals = new OriginalNames(names.all(), newDirectory, findings);
            for (Upload upload : new ClassDirectory(languages, hiddenPaths::belongsToSuite, originals, findings)
                    .uploads(directory, archived)) {
                if (isCancelled.getAsBoolean()) {
                    return;
                }
                students.add(upload.name());
                Path original = upload.original();
                if (only.isEmpty() || only.contains(upload.name())) {
                    add(upload, archived || original == null ? null : given.resolve(resolved.relativize(original)));
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    "--solutions",
                    FileTrees.reason(e),
                    "name a course system's download, or a directory that has one entry for each student");
        }
        if (students.size() + findings.size() == before && !isCancelled.getAsBoolean()) {
            throw new InputException(
                    "--solutions",
                    given + " holds no submission",
                    "put one file, folder or zip there for each student");
        }
    }

    private void add(Upload upload, @Nullable Path shown) {
        boolean loose = upload.student() == null
                && !Files.isDirectory(upload.path())
                && !SubmissionArchives.isArchive(upload.path());
        if (suites.size() == 1 || loose) {
            String stem = Places.stem(upload.name());
            List<Suite> named = suites.size() == 1
                    ? suites
                    : names.exactly(stem).isEmpty() ? names.within(stem) : names.exactly(stem);
            named.forEach(suite -> addWhole(suite, upload, shown));
            if (named.isEmpty()) {
                findings.add(unmatched(upload, upload.name() + " is not in a student's folder, and matches no suite"));
            }
            return;
        }
        int first = submissions.size();
        try {
            pair(upload, shown);
        } catch (SourceFiles.Refused | SubmissionArchives.MachineFailure e) {
            // The build meets the same obstacle, and gives the verdict for it.
            submissions.subList(first, submissions.size()).clear();
            suites.forEach(suite -> addWhole(suite, upload, shown));
        } catch (IOException | InputException e) {
            String why = e instanceof IOException failure
                    ? FileTrees.reason(failure)
                    : ((InputException) e).diagnostics().get(0).problem();
            submissions.subList(first, submissions.size()).clear();
            suites.forEach(suite -> addAbsent(suite, upload, "the submission cannot be read: " + why));
        }
    }

    private void addWhole(Suite suite, Upload upload, @Nullable Path shown) {
        submissions.add(new Submission(
                suite, upload.name(), upload.student(), shown, new Content(upload.path(), null, ""), ""));
    }

    private void addAbsent(Suite suite, Upload upload, String why) {
        submissions.add(new Submission(suite, upload.name(), upload.student(), null, null, why));
    }

    private void pair(Upload upload, @Nullable Path shown) throws IOException {
        SubmissionArchives archives = new SubmissionArchives(newDirectory);
        Path root = SubmissionArchives.isArchive(upload.path()) ? archives.unpack(upload.path()) : upload.path();
        SourceFiles files = new SourceFiles(hiddenPaths::belongsToSuite);
        files.add(root);
        String failure = archives.expand(files);
        if (!failure.isEmpty()) {
            findings.add(unmatched(upload, upload.name() + " submitted " + failure));
        }
        SuitePairing pairing = new SuitePairing(files, languages, names);
        for (Suite suite : suites) {
            SuitePairing.Match match = pairing.match(suite);
            if (match == null) {
                addAbsent(suite, upload, "nothing was submitted");
                findings.add(Finding.warning(
                        FindingCode.ABSENT_HAND_IN,
                        suite.name(),
                        entryName(upload),
                        upload.name() + ": nothing was submitted",
                        "a submission is one file or folder named after its suite, like " + SuiteIndex.shortName(suite)
                                + ".py"));
                continue;
            }
            Content content = content(root, files, match);
            boolean isOnDisk = shown != null
                    && upload.path().equals(upload.original())
                    && content.path().startsWith(upload.path());
            Path own = shown != null && isOnDisk ? shown.resolve(upload.path().relativize(content.path())) : null;
            submissions.add(new Submission(suite, upload.name(), upload.student(), own, content, ""));
            if (!match.rivals().isEmpty()) {
                findings.add(EntryPointWarnings.openChoice(suite, upload.name(), match.start(), match.rivals()));
            }
        }
        if (!pairing.unmatched().isEmpty()) {
            findings.add(unmatched(
                    upload,
                    upload.name() + " submitted " + Text.some(pairing.unmatched(), 5) + ", which matches no suite"));
        }
    }

    private static Content content(Path root, SourceFiles files, SuitePairing.Match match) {
        String part = match.part();
        Path inRoot = root.resolve(FileNames.path(part));
        if (part.equals(match.start())) {
            return new Content(Files.isRegularFile(inRoot) ? inRoot : files.file(part), null, Places.folder(part));
        }
        return Files.isDirectory(inRoot)
                ? new Content(inRoot, match.start().substring(part.length()), part)
                : new Content(root, match.start(), "");
    }

    private static String entryName(Upload upload) {
        Path original = upload.original();
        return original == null ? upload.name() : FileNames.name(original);
    }

    private Finding unmatched(Upload upload, String message) {
        return Finding.warning(
                FindingCode.UNMATCHED_HAND_IN,
                null,
                entryName(upload),
                message,
                "name it after one of "
                        + Text.some(suites.stream().map(SuiteIndex::shortName).toList(), 8));
    }
}
