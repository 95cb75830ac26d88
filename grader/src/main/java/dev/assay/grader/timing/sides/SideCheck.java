package dev.assay.grader.timing.sides;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.process.FileTrace;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.changes.ProjectFiles;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/**
 * Checks that the two sides of one comparison run their own code. A side is named by a directory in its copy. Each check
 * throws an {@link InputException} if the comparison would be of other code, or {@link Sides.Redirected}.
 */
public final class SideCheck {
    private final Sides sides;
    private final Side old;
    private final Side now;
    private final List<Path> suites;
    private final Set<Finding> findings = new LinkedHashSet<>();

    /** By command and case: what the side that ran first has read. */
    private final Map<List<String>, LoadedFiles> waiting = new HashMap<>();

    /** By command: the first run of each side. */
    private final Map<String, Map<Side, Footprint>> footprints = new HashMap<>();

    private final Set<List<Path>> checkedClasses = new LinkedHashSet<>();

    /** @param suites the folders that both sides are meant to read */
    public SideCheck(Sides sides, Side old, Side now, List<Path> suites) {
        this.sides = sides;
        this.old = old;
        this.now = now;
        this.suites = suites.stream().map(FileTrees::real).toList();
    }

    /** What the checks so far have found, short of a reason to stop. */
    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    public ProjectFiles projectFiles() throws IOException {
        return sides.projectFiles(old, now);
    }

    /** The side whose copy holds a directory. */
    public Side side(Path directory) {
        return FileTrees.real(directory).startsWith(old.root) ? old : now;
    }

    public Map<String, String> environment(Path directory) {
        return sides.environment(side(directory));
    }

    /** Checks the paths in what is not traced: JMH's options, and hooks, whose servers must outlive any tracer. */
    public void checkNames(String reader, String command, Path directory) throws IOException {
        Side side = side(directory);
        new LoadedFiles(sides, side, reader, sides.named(command, side, directory)).requireNoOtherVersion();
    }

    /** Checks the first run of a command on a case. */
    public void checkRun(String command, String caseName, Path directory, FileTrace trace) throws IOException {
        Side side = side(directory);
        if (!trace.isKnown()) {
            findings.add(Finding.warning(
                    FindingCode.NOT_TRACED,
                    null,
                    null,
                    "programs cannot be traced here, so only the files that a command names were checked to be each version's own",
                    "run it on Linux 5.3 or later, with the supervisor, where ptrace is allowed"));
        }
        footprints.computeIfAbsent(command, unused -> new HashMap<>()).put(side, new Footprint(side, trace));
        List<Path> read = trace.isKnown() ? trace.read() : sides.named(command, side, directory);
        LoadedFiles loaded = checked(side, "the command", read);
        findings.addAll(new CommandData(sides, side, side == old ? now : old, command, directory)
                .findings(loaded.paths(), trace.missing()));
        LoadedFiles first = waiting.put(List.of(command, caseName), loaded);
        if (first != null) {
            // The second side's --prepare has run since.
            first.requireNothingOverwritten();
            first.requireNoReusedProduct(loaded);
            loaded.requireNoReusedProduct(first);
            List<Path> oldFiles = classes(side == old ? loaded : first);
            List<Path> newFiles = classes(side == old ? first : loaded);
            if (checkedClasses.add(newFiles)) {
                LoadedClasses.requireOwn(new LoadedClasses(old, oldFiles), new LoadedClasses(now, newFiles), false);
            }
            waiting.remove(List.of(command, caseName));
        }
    }

    /** Whether all that a command without a suite ran and read in its first run was the same on both sides. */
    public boolean ranTheSame(String command) throws IOException {
        Map<Side, Footprint> runs = footprints.getOrDefault(command, Map.of());
        Footprint before = runs.get(old);
        Footprint after = runs.get(now);
        return before != null && after != null && before.isSameAs(after);
    }

    private static List<Path> classes(LoadedFiles loaded) {
        return loaded.paths().stream()
                .filter(file -> FileNames.name(file).endsWith(".jar")
                        || FileNames.name(file).endsWith(".class"))
                .filter(Files::exists)
                .toList();
    }

    /** Checks the jars and folders of JMH benchmarks. They are all that the JVM searches, so no trace is needed. */
    public void checkClassPaths(List<Path> oldEntries, List<Path> newEntries) throws IOException {
        LoadedFiles ofOld = checked(old, "the class path", expand(oldEntries));
        LoadedFiles ofNew = checked(now, "the class path", expand(newEntries));
        LoadedClasses.requireOwn(new LoadedClasses(old, ofOld.paths()), new LoadedClasses(now, ofNew.paths()), true);
    }

    private LoadedFiles checked(Side side, String reader, List<Path> read) throws IOException {
        List<Path> outsideSuites = read.stream()
                .filter(file -> suites.stream().noneMatch(FileTrees.real(file)::startsWith)
                        || CodeFiles.isCode(CodeFiles.source(file)))
                .toList();
        LoadedFiles loaded = new LoadedFiles(sides, side, reader, outsideSuites);
        loaded.requireNothingOverwritten();
        List<Path> foreign = loaded.foreign();
        for (Path file : foreign) {
            if (loaded.isInNoCopy(file)) {
                throw loaded.refusal(file);
            }
        }
        if (!foreign.isEmpty()) {
            sides.leadPython(foreign, loaded.paths());
            throw loaded.refusal(foreign.get(0));
        }
        loaded.requireNoInstalledCopy(side == old ? now : old);
        return loaded;
    }

    /** The jars that are {@link #searched}, and the class files of each folder. */
    private static List<Path> expand(List<Path> entries) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path entry : searched(entries)) {
            try (Stream<Path> walk = Files.walk(entry)) {
                walk.filter(file -> FileNames.name(file).endsWith(".class")
                                || (file.equals(entry) && Files.isRegularFile(file)))
                        .forEach(files::add);
            }
        }
        return files;
    }

    /** What a JVM searches: each folder, and each jar followed by what its manifest names. */
    public static List<Path> searched(List<Path> entries) throws IOException {
        Set<Path> found = new LinkedHashSet<>();
        for (Path entry : entries) {
            search(FileTrees.real(entry), found);
        }
        return List.copyOf(found);
    }

    private static void search(Path entry, Set<Path> found) throws IOException {
        if (Files.isDirectory(entry)) {
            found.add(entry);
        } else if (CodeFiles.isReadable(entry) && found.add(entry)) {
            for (Path named : manifestClassPath(entry)) {
                search(FileTrees.real(named), found);
            }
        }
    }

    private static List<Path> manifestClassPath(Path jar) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Manifest manifest = file.getManifest();
            String urls = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            for (String url :
                    urls == null ? List.<String>of() : List.of(urls.strip().split("\\s+"))) {
                URI resolved = jar.toUri().resolve(url);
                if ("file".equals(resolved.getScheme())) {
                    entries.add(Path.of(resolved));
                }
            }
        } catch (ZipException | IllegalArgumentException e) {
            return entries; // JMH's own start reports a damaged jar.
        }
        return entries;
    }
}
