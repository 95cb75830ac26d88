package dev.assay.grader.suite.discovery;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.suite.SuiteLocation;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.yaml.YamlNames;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists a directory tree, following links, with one {@code stat} for each entry. */
final class DirectoryScan {
    static final int MAX_DEPTH = 64;
    static final int MAX_ENTRIES = 1_000_000;
    /** Links that fork and join again reach one directory by exponentially many paths. */
    static final int MAX_VISITS = 100;

    private static final Set<String> NO_CASES = Set.of(
            "__MACOSX",
            "__pycache__",
            "node_modules",
            "lost+found",
            "solutions",
            "submissions",
            "input_validators",
            "input_format_validators",
            "output_validator",
            "output_validators",
            "invalid_input",
            "invalid_inputs",
            "invalid_answer",
            "invalid_output",
            "valid_output",
            "checker-tests",
            "validator-tests");
    private static final Set<String> NO_CASES_IN_PACKAGE = Set.of(
            "attachments",
            "files",
            "generators",
            "include",
            "problem_statement",
            "statement",
            "statements",
            "statement-sections");

    final Folder top;
    final List<DataFile> files = new ArrayList<>();
    final List<DataFile> zips = new ArrayList<>();
    /** The folders that hold a case's files. They are not entered. */
    final List<DataFile> caseFolders = new ArrayList<>();

    /** The folders below the top where another suite starts. */
    final List<Folder> roots = new ArrayList<>();
    /** What makes a folder unusable. */
    final Map<Folder, Diagnostic> faults = new LinkedHashMap<>();

    private final SuiteLocation location;
    private final Walked walked;
    private boolean isPackage;

    /** What the scans below one given path share. */
    static final class Walked {
        private final Set<Object> skipped = new HashSet<>();
        private final Map<Object, Integer> visits = new HashMap<>();
        private int entries;

        Walked(Collection<Path> notSuites) {
            for (Path path : notSuites) {
                skipped.add(identity(path));
            }
        }
    }

    DirectoryScan(SuiteLocation location, Walked walked) {
        this.location = location;
        this.walked = walked;
        this.top = new Folder(
                null, location.root(), location.root().getNameCount() == 0 ? "" : FileNames.name(location.root()));
    }

    /** Whether the name is that of a zip or of a packed Kattis package, which is also a zip. */
    static boolean isZip(String name) {
        return name.regionMatches(true, name.length() - 4, ".zip", 0, 4)
                || name.regionMatches(true, name.length() - 4, ".kpp", 0, 4);
    }

    /** The entries of a directory that are not hidden, by name. */
    static Map<String, Path> list(Path directory) throws IOException {
        // The older API lists in one native call, which a cold JVM runs much faster, but it garbles names that are not
        // UTF-8.
        String[] names =
                FileNames.isAscii(directory.toString()) ? directory.toFile().list() : null;
        if (names == null || !FileNames.isAscii(String.join("", names))) {
            return listExactly(directory);
        }
        Map<String, Path> entries = new HashMap<>(2 * names.length);
        for (String name : names) {
            if (isListed(name)) {
                entries.put(name, directory.resolve(name));
            }
        }
        return entries;
    }

    /** A hidden settings file is listed, so that it is reported as misnamed. */
    private static boolean isListed(String name) {
        return name.charAt(0) != '.' || YamlNames.resembles(name, SuiteFile.NAME);
    }

    private static Map<String, Path> listExactly(Path directory) throws IOException {
        Map<String, Path> entries = new HashMap<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
            for (Path entry : stream) {
                String name = FileNames.name(entry);
                if (isListed(name)) {
                    entries.put(name, entry);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        return entries;
    }

    /** Leaves out a file or folder that holds no cases. */
    void skip(Path path) {
        walked.skipped.add(identity(path));
    }

    /** Reads everything below the top, whose own entries are given. */
    void scan(Map<String, Path> entries) {
        isPackage = PackageFormats.isRoot(top.path, entries.keySet());
        top.isRoot = isRoot(top.path, entries);
        Set<Object> above = new HashSet<>();
        for (Path path = top.path; path != null; path = path.getParent()) {
            above.add(identity(path));
        }
        scan(top, entries, above, 0);
    }

    private void scan(Folder folder, Map<String, Path> entries, Set<Object> above, int depth) {
        walked.entries += entries.size();
        if (walked.entries > MAX_ENTRIES) {
            throw new InputException(
                    location.shown(),
                    "it holds more than " + MAX_ENTRIES + " files and folders, the limit for one path",
                    "give the folders of the suites themselves");
        }
        for (Map.Entry<String, Path> entry : entries.entrySet()) {
            String name = entry.getKey();
            Path path = entry.getValue();
            BasicFileAttributes attributes;
            try {
                attributes = Files.readAttributes(path, BasicFileAttributes.class);
            } catch (IOException e) {
                if (Files.isSymbolicLink(path)) {
                    files.add(new DataFile(folder, path, name, DataFile.DANGLING));
                } else {
                    unreadable(folder, e);
                }
                continue;
            }
            if (attributes.isDirectory() && holdsCaseFiles(name, entries.keySet())) {
                caseFolders.add(new DataFile(folder, path, name, DataFile.SPECIAL));
            } else if (attributes.isDirectory()) {
                if (!NO_CASES.contains(name) && !(isPackage && depth == 0 && NO_CASES_IN_PACKAGE.contains(name))) {
                    enter(new Folder(folder, path, name), identity(path, attributes), above, depth + 1);
                }
            } else if (walked.skipped.isEmpty() || !walked.skipped.contains(identity(path, attributes))) {
                long size = attributes.isRegularFile() ? attributes.size() : DataFile.SPECIAL;
                (size >= 0 && isZip(name) ? zips : files).add(new DataFile(folder, path, name, size));
            }
        }
    }

    /** Whether a folder is {@code NAME.files}, beside an entry with NAME in its name, or a folder of inputs or outputs. */
    private static boolean holdsCaseFiles(String name, Set<String> siblings) {
        if (!name.endsWith(CaseSettingFiles.FILES)) {
            return false;
        }
        String stem = FileNames.stem(name);
        return siblings.contains(stem + ".ans")
                || siblings.contains(stem + ".out")
                || siblings.stream()
                        .anyMatch(other -> !other.equals(name)
                                && (other.contains(stem) || other.startsWith("in") || other.startsWith("out")));
    }

    private void enter(Folder folder, Object identity, Set<Object> above, int depth) {
        Folder parent = requireNonNull(folder.parent);
        if (walked.skipped.contains(identity)) {
            return;
        }
        if (above.contains(identity)) {
            fault(
                    parent,
                    folder,
                    "this symbolic link makes a loop: it leads to a folder that holds it",
                    "remove the link");
            return;
        }
        if (depth > MAX_DEPTH) {
            fault(parent, folder, "folders nest more than " + MAX_DEPTH + " deep", "move the cases nearer the top");
            return;
        }
        int visits = walked.visits.getOrDefault(identity, 0) + 1;
        walked.visits.put(identity, visits);
        if (visits > MAX_VISITS) {
            throw new InputException(
                    location.where(folder.relative()),
                    "symbolic links lead to this folder in more than " + MAX_VISITS + " ways",
                    "remove some of the links");
        }
        parent.children.add(folder);
        try {
            Map<String, Path> entries = list(folder.path);
            folder.isRoot = isRoot(folder.path, entries);
            if (folder.isRoot) {
                roots.add(folder);
            } else {
                above.add(identity);
                scan(folder, entries, above, depth);
                above.remove(identity);
            }
        } catch (IOException e) {
            unreadable(folder, e);
        }
    }

    private static boolean isRoot(Path directory, Map<String, Path> entries) {
        return SuiteFile.isAmong(entries.keySet())
                || PackageFormats.isRoot(directory, entries.keySet())
                || (entries.containsKey("solutions") && Files.isDirectory(directory.resolve("solutions/accepted")));
    }

    private void unreadable(Folder folder, IOException e) {
        fault(folder, folder, "cannot read it: " + FileTrees.reason(e), "check its permissions");
    }

    private void fault(Folder owner, Folder place, String problem, String fix) {
        owner.cases++;
        owner.hasPlainCase = false;
        faults.putIfAbsent(owner, new Diagnostic(location.where(place.relative()), problem, fix));
    }

    /** Equal for two paths to the same file. */
    private static Object identity(Path path) {
        try {
            return identity(path, Files.readAttributes(path, BasicFileAttributes.class));
        } catch (IOException e) {
            return path;
        }
    }

    private static Object identity(Path path, BasicFileAttributes attributes) {
        Object key = attributes.fileKey();
        return key != null ? key : FileTrees.real(path);
    }
}
