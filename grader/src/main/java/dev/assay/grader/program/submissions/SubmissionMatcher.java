package dev.assay.grader.program.submissions;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.program.HiddenPaths;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.program.source.EntryPointFinder;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Matches students' submissions to suites. Each entry of the given directory belongs to one student. */
public final class SubmissionMatcher {
    private static final int MAX_DEPTH = 3;

    private final Path start;
    private final List<Suite> suites;
    private final Languages languages;
    private final Supplier<Path> newDirectory;
    private final HiddenPaths hiddenPaths;
    private final List<Submission> submissions = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();

    /**
     * One student's solution for one suite.
     *
     * @param path null if there is none
     * @param shown the path as the user would type it; null if it lies in a zip
     * @param absence why there is none
     * @param recipe names the file to start from, if the path is a folder that holds more than this solution
     */
    public record Submission(
            Suite suite,
            String name,
            @Nullable Path path,
            @Nullable Path shown,
            String absence,
            Source.Recipe recipe) {
        Submission(Suite suite, String name, @Nullable Path path, @Nullable Path shown, String absence) {
            this(suite, name, path, shown, absence, Source.Recipe.SOLUTION);
        }

        /** This, with its shown path starting at {@code given}, which is how the user wrote {@code resolved}. */
        Submission shownBelow(Path given, Path resolved) {
            return shown == null
                    ? this
                    : new Submission(suite, name, path, given.resolve(resolved.relativize(shown)), absence, recipe);
        }
    }

    /** Relative paths begin at {@code start}. */
    public SubmissionMatcher(Path start, List<Suite> suites, Languages languages, Supplier<Path> newDirectory) {
        this.start = start;
        this.suites = suites;
        this.languages = languages;
        this.newDirectory = newDirectory;
        this.hiddenPaths = new HiddenPaths(start, suites, List.of());
    }

    public List<Submission> submissions() {
        return submissions;
    }

    /** The submissions that are absent, and the files that match no suite. */
    public List<Finding> findings() {
        return findings;
    }

    /** Adds every entry of a directory. */
    public void addClass(Path directory) {
        int first = submissions.size();
        int before = first + findings.size();
        Path resolved = start.resolve(directory);
        try {
            for (Path entry : FileTrees.list(resolved)) {
                String name = FileNames.name(entry);
                if (!SourceFiles.isClutter(name)
                        && !name.equals("assay.yaml")
                        && !hiddenPaths.belongsToSuite(FileTrees.real(entry))) {
                    addStudent(entry);
                }
            }
        } catch (IOException e) {
            throw new InputException(
                    "--solutions", FileTrees.reason(e), "name a directory that has one entry for each student");
        }
        if (submissions.size() + findings.size() == before) {
            throw new InputException(
                    "--solutions",
                    directory + " holds no submission",
                    "put one file, folder or zip there for each student");
        }
        for (int i = first; i < submissions.size(); i++) {
            submissions.set(i, submissions.get(i).shownBelow(directory, resolved));
        }
    }

    private void addStudent(Path entry) {
        boolean zipped = SourceFiles.isZip(entry);
        String name = FileNames.name(entry);
        if (!zipped && !Files.isDirectory(entry)) {
            addLooseFile(entry, name);
            return;
        }
        String student = zipped && !Files.exists(entry.resolveSibling(FileNames.path(FileNames.stem(name))))
                ? FileNames.stem(name)
                : name;
        try {
            pair(student, entry, zipped ? entry : onlyZipIn(entry));
        } catch (IOException | InputException e) {
            String why = e instanceof IOException failure
                    ? FileTrees.reason(failure)
                    : ((InputException) e).diagnostics().get(0).problem();
            for (Suite suite : suites) {
                submissions.add(new Submission(suite, student, null, null, "the submission cannot be read: " + why));
            }
        }
    }

    /** {@code zip} is what holds the files, or null if the entry is their folder. */
    private void pair(String student, Path entry, @Nullable Path zip) throws IOException {
        Path folder = zip != null ? SourceFiles.unpack(zip, newDirectory.get()) : entry;
        Map<String, List<Path>> matches = new HashMap<>();
        List<String> unmatchedFiles = new ArrayList<>();
        search(folder, folder, 0, matches, unmatchedFiles);
        for (Suite suite : suites) {
            List<Path> found = matches.getOrDefault(suite.name(), List.of());
            Set<String> needed = found.size() == 1 ? needs(folder, found.get(0)) : Set.of();
            if (suites.size() == 1 && found.size() != 1) {
                submissions.add(new Submission(suite, student, folder, zip != null ? zip : entry, ""));
            } else if (needed.size() > 1) {
                String language = languages
                        .ofFile(FileNames.name(found.get(0)))
                        .orElseThrow()
                        .id();
                var recipe = new Source.Recipe(
                        false, language, folder.relativize(found.get(0)).toString(), List.of());
                submissions.add(new Submission(suite, student, folder, null, "", recipe));
                unmatchedFiles.removeAll(needed);
            } else {
                add(suite, student, entry, found, zip != null || found.isEmpty() ? null : found.get(0));
            }
        }
        if (suites.size() > 1 && !unmatchedFiles.isEmpty()) {
            findings.add(unmatched(
                    FileNames.name(entry),
                    student + " submitted " + Text.some(unmatchedFiles, 5) + ", which matches no suite"));
        }
    }

    /** Course sites put each upload in a folder of its own. Returns the folder's only entry, if that is a zip not named after a suite. */
    private @Nullable Path onlyZipIn(Path folder) throws IOException {
        List<Path> entries = FileTrees.list(folder).stream()
                .filter(entry -> !SourceFiles.isClutter(FileNames.name(entry)))
                .toList();
        Path only = entries.size() == 1 ? entries.get(0) : null;
        return only != null
                        && SourceFiles.isZip(only)
                        && !Files.isSymbolicLink(only)
                        && suites.stream().noneMatch(suite -> matches(FileNames.stem(FileNames.name(only)), suite))
                ? only
                : null;
    }

    private void addLooseFile(Path file, String name) {
        if (name.toLowerCase(Locale.ROOT).matches("readme(\\.(md|txt))?|.*\\.(csv|json|html|xml)")) {
            findings.add(Finding.note(
                    FindingCode.NOT_A_HAND_IN, null, name, "it looks like a note or a report, so it was left out"));
            return;
        }
        List<Suite> named = suites.size() == 1
                ? suites
                : suites.stream()
                        .filter(suite -> matches(FileNames.stem(name), suite))
                        .toList();
        for (Suite suite : named) {
            submissions.add(new Submission(suite, name, file, file, ""));
        }
        if (named.isEmpty()) {
            findings.add(unmatched(name, name + " is not in a student's folder, and matches no suite"));
        }
    }

    private void add(Suite suite, String student, Path entry, List<Path> found, @Nullable Path shown) {
        if (found.size() == 1) {
            submissions.add(new Submission(suite, student, found.get(0), shown, ""));
            return;
        }
        String absence = found.isEmpty()
                ? "nothing was submitted"
                : "several files match: "
                        + Text.some(found.stream().map(FileNames::name).toList(), 5);
        submissions.add(new Submission(suite, student, null, null, absence));
        findings.add(Finding.warning(
                found.isEmpty() ? FindingCode.ABSENT_HAND_IN : FindingCode.AMBIGUOUS_HAND_IN,
                suite.name(),
                FileNames.name(entry),
                student + ": " + absence,
                "a submission is one file or folder named after its suite, like " + shortName(suite) + ".py"));
    }

    private Finding unmatched(String path, String message) {
        return Finding.warning(
                FindingCode.UNMATCHED_HAND_IN,
                null,
                path,
                message,
                "name it after one of "
                        + Text.some(
                                suites.stream()
                                        .map(SubmissionMatcher::shortName)
                                        .toList(),
                                8));
    }

    private void search(Path root, Path folder, int depth, Map<String, List<Path>> matches, List<String> unmatchedFiles)
            throws IOException {
        for (Path entry : FileTrees.list(folder)) {
            String name = FileNames.name(entry);
            boolean directory = Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
            boolean program = directory
                    || SourceFiles.isZip(entry)
                    || languages.ofFile(name).isPresent();
            if (isIgnored(entry, name)) {
                continue;
            }
            // A link that leaves the submission could lead to a reference solution.
            boolean own = FileTrees.real(entry).startsWith(FileTrees.real(root));
            List<Suite> named = suites.stream()
                    .filter(suite -> own && matches(directory ? name : FileNames.stem(name), suite))
                    .toList();
            for (Suite suite : named) {
                List<Path> found = matches.computeIfAbsent(suite.name(), key -> new ArrayList<>());
                // A source is preferred to other files of the same name, such as its executable or a report.
                if (program) {
                    found.removeIf(other -> !Files.isDirectory(other)
                            && languages.ofFile(FileNames.name(other)).isEmpty());
                }
                if (program || found.isEmpty()) {
                    found.add(entry);
                }
            }
            if (named.isEmpty() && directory && depth < MAX_DEPTH) {
                search(root, entry, depth + 1, matches, unmatchedFiles);
            } else if (named.isEmpty()) {
                unmatchedFiles.add(root.relativize(entry).toString());
            }
        }
    }

    /** The relative paths of a source and of the files that it needs. Empty if the file is not a source. */
    private Set<String> needs(Path folder, Path file) throws IOException {
        Optional<Language> language = languages.ofFile(FileNames.name(file));
        if (language.isEmpty() || !Files.isRegularFile(file)) {
            return Set.of();
        }
        SourceFiles files = new SourceFiles(hiddenPaths::belongsToSuite);
        try {
            files.add(folder);
            List<String> sources = files.places().stream()
                    .filter(place -> languages.ofFile(place).equals(language))
                    .toList();
            String start = folder.relativize(file).toString();
            return sources.contains(start)
                    ? new EntryPointFinder(files, language.get(), sources).reachedFrom(start)
                    : Set.of();
        } catch (IOException e) {
            return Set.of(); // The folder is too large or unreadable. The file alone may still work.
        }
    }

    private static boolean isIgnored(Path entry, String name) {
        return SourceFiles.isClutter(name) || name.equals("node_modules") || SourceFiles.isToolOutput(entry);
    }

    private static boolean matches(String stem, Suite suite) {
        return plain(stem).equals(plain(shortName(suite))) || plain(stem).equals(plain(suite.name()));
    }

    /** Letter case and separators do not count, so {@code DotsAndBoxes} matches {@code dots-and-boxes}. */
    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[-_ /]", "");
    }

    private static String shortName(Suite suite) {
        return suite.name().substring(suite.name().lastIndexOf('/') + 1);
    }
}
