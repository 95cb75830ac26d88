package dev.assay.grader.classroom.submissions;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Review;
import dev.assay.grader.model.Student;
import dev.assay.grader.program.HiddenPaths;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.PathHints;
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
import java.util.Collection;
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
     * @param missing whether nothing was submitted that could be meant for the suite
     * @param review what was guessed
     */
    public record Submission(
            Suite suite,
            String name,
            @Nullable Student student,
            @Nullable Path shown,
            @Nullable Content content,
            String absence,
            boolean missing,
            List<Review> review) {}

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
            OriginalNames originals = new OriginalNames(names.all(), newDirectory);
            List<Upload> entries = new ClassDirectory(languages, hiddenPaths::belongsToSuite, originals, findings)
                    .uploads(directory, archived);
            for (Upload upload : new LooseEntries(languages, names, originals).join(entries)) {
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
        if (Files.isDirectory(upload.path()) && isEmpty(upload.path())) {
            suites.forEach(suite -> addMissing(suite, upload));
            return;
        }
        boolean loose = upload.student() == null
                && !Files.isDirectory(upload.path())
                && !SubmissionArchives.isArchive(upload.path());
        if (suites.size() == 1 || loose) {
            String stem = PathHints.stem(upload.name());
            List<Suite> named = suites.size() == 1
                    ? suites
                    : names.exactly(stem).isEmpty() ? names.within(stem) : names.exactly(stem);
            named.forEach(suite -> addWhole(suite, upload, shown));
            if (named.isEmpty()) {
                suites.forEach(suite -> addUnmatched(suite, upload, List.of(upload.name())));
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
            suites.forEach(suite -> addUnread(suite, upload, why));
        }
    }

    /** A folder that cannot be listed is not known to be empty. */
    private static boolean isEmpty(Path folder) {
        try {
            return FileTrees.list(folder).stream().map(FileNames::name).allMatch(SourceFiles::isClutter);
        } catch (IOException e) {
            return false;
        }
    }

    private void addWhole(Suite suite, Upload upload, @Nullable Path shown) {
        addPresent(suite, upload, shown, new Content(upload.path(), null, ""), List.of());
    }

    private void addPresent(Suite suite, Upload upload, @Nullable Path shown, Content content, List<Review> more) {
        submissions.add(new Submission(
                suite,
                upload.name(),
                upload.student(),
                shown,
                content,
                "",
                false,
                upload.with(more).review()));
    }

    private void addMissing(Suite suite, Upload upload) {
        String why = "nothing was submitted";
        submissions.add(new Submission(suite, upload.name(), upload.student(), null, null, why, true, upload.review()));
        findings.add(Finding.warning(
                        FindingCode.ABSENT_HAND_IN,
                        suite.name(),
                        null,
                        upload.name() + ": " + why,
                        "a submission is one file or folder named after its suite, like " + SuiteIndex.shortName(suite)
                                + ".py")
                .about(upload.name()));
    }

    /** The student sent something, which may be meant for this suite. */
    private void addOpen(Suite suite, Upload upload, Review review) {
        submissions.add(new Submission(
                suite,
                upload.name(),
                upload.student(),
                null,
                null,
                review.reason(),
                false,
                upload.with(List.of(review)).review()));
    }

    private void addUnmatched(Suite suite, Upload upload, Collection<String> files) {
        addOpen(
                suite,
                upload,
                Review.of(
                        FindingCode.UNMATCHED_HAND_IN,
                        "no file is named after this problem, and " + matchNothing(files),
                        "if a file is meant for it, name it after the problem, like " + SuiteIndex.shortName(suite)
                                + ".py"));
    }

    private static String matchNothing(Collection<String> files) {
        return Text.some(files, 5) + (files.size() == 1 ? " matches" : " match") + " no problem";
    }

    private void addUnread(Suite suite, Upload upload, String why) {
        addOpen(suite, upload, unread("the submission cannot be read: " + why));
    }

    /** The reason to check a submission that holds something, but nothing that could be run. */
    public static Review unread(String why) {
        return Review.of(FindingCode.UNREADABLE_HAND_IN, why, "open the submission, or ask for it again");
    }

    private void pair(Upload upload, @Nullable Path shown) throws IOException {
        SubmissionArchives archives = new SubmissionArchives(newDirectory);
        Path root = SubmissionArchives.isArchive(upload.path()) ? archives.unpack(upload.path()) : upload.path();
        SourceFiles files = new SourceFiles(hiddenPaths::belongsToSuite);
        files.add(root);
        String failure = archives.expand(files);
        List<Review> damaged = failure.isEmpty() ? List.of() : List.of(unread("a part cannot be read: " + failure));
        SuitePairing pairing = new SuitePairing(files, languages, names);
        List<Suite> lacking = new ArrayList<>();
        for (Suite suite : suites) {
            SuitePairing.Match match = pairing.match(suite);
            if (match == null) {
                lacking.add(suite);
                continue;
            }
            Content content = content(root, files, match);
            boolean isOnDisk = shown != null
                    && upload.path().equals(upload.original())
                    && content.path().startsWith(upload.path());
            Path own = shown != null && isOnDisk ? shown.resolve(upload.path().relativize(content.path())) : null;
            addPresent(
                    suite,
                    upload.with(damaged),
                    own,
                    content,
                    EntryPointReview.ofChoice(match.start(), match.rivals()));
        }
        // Beside other solutions, a report is just a report. Alone, it may be the work.
        Collection<String> open = lacking.size() == suites.size() ? pairing.unmatched() : pairing.unmatchedWork();
        for (Suite suite : lacking) {
            if (!failure.isEmpty()) {
                addUnread(suite, upload, failure);
            } else if (!open.isEmpty()) {
                addUnmatched(suite, upload, open);
            } else {
                addMissing(suite, upload);
            }
        }
        if (!pairing.unmatched().isEmpty() && (lacking.isEmpty() || open.isEmpty())) {
            findings.add(Finding.warning(
                            FindingCode.UNMATCHED_HAND_IN,
                            null,
                            null,
                            upload.name() + ": " + matchNothing(pairing.unmatched()),
                            "if a file is a solution, name it after one of "
                                    + Text.some(
                                            suites.stream()
                                                    .map(SuiteIndex::shortName)
                                                    .toList(),
                                            8))
                    .about(upload.name()));
        }
    }

    private static Content content(Path root, SourceFiles files, SuitePairing.Match match) {
        String part = match.part();
        Path inRoot = root.resolve(FileNames.path(part));
        if (part.equals(match.start())) {
            return new Content(Files.isRegularFile(inRoot) ? inRoot : files.file(part), null, PathHints.folder(part));
        }
        return Files.isDirectory(inRoot)
                ? new Content(inRoot, match.start().substring(part.length()), part)
                : new Content(root, match.start(), "");
    }
}
