package dev.assay.grader.timing.sides;

import dev.assay.grader.program.source.JvmSource;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The classes that one side's JVM can load. A jar that its own build made may still hold a released library. */
final class LoadedClasses {
    private static final String CLASS = ".class";

    /** A zip file rounds its entries' times down to this many seconds. */
    private static final int ZIP_SECONDS = 2;

    private final Side side;

    /** By the name of the outermost class, without its package. */
    private final Map<String, List<ClassFile>> byName = new HashMap<>();

    /** @param path inside {@code jar}; or absolute, and then {@code jar} is the file itself */
    private record ClassFile(Path jar, String path, Instant modified) {
        String digest() throws IOException {
            if (path.startsWith("/")) {
                return digestOf(Files.readAllBytes(jar));
            }
            try (ZipFile zip = new ZipFile(jar.toFile());
                    InputStream bytes = zip.getInputStream(zip.getEntry(path))) {
                return digestOf(bytes.readAllBytes());
            }
        }

        private static String digestOf(byte[] bytes) {
            return new Digest()
                    .add(new String(bytes, StandardCharsets.ISO_8859_1))
                    .hex();
        }
    }

    /** @param files in the order in which the JVM searches them; all but jars and class files are left out */
    LoadedClasses(Side side, List<Path> files) throws IOException {
        this.side = side;
        for (Path file : files) {
            if (FileNames.name(file).endsWith(CLASS)) {
                add(new ClassFile(
                        file, file.toString(), Files.getLastModifiedTime(file).toInstant()));
            } else if (FileNames.name(file).endsWith(".jar")) {
                addJar(file);
            }
        }
    }

    private void addJar(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().endsWith(CLASS) && !entry.getName().startsWith("/")) {
                    add(new ClassFile(jar, entry.getName(), Instant.ofEpochMilli(entry.getTime())));
                }
            }
        } catch (ZipException e) {
            return; // The JVM finds no class in it either.
        }
    }

    private void add(ClassFile file) {
        byName.computeIfAbsent(outermost(file.path), key -> new ArrayList<>()).add(file);
    }

    /** Kotlin puts the functions of {@code Parser.kt} into {@code ParserKt}. */
    private static String outermost(String path) {
        String name = path.substring(path.lastIndexOf('/') + 1, path.length() - CLASS.length());
        String outer = name.indexOf('$') > 0 ? name.substring(0, name.indexOf('$')) : name;
        return outer.endsWith("Kt") ? outer.substring(0, outer.length() - 2) : outer;
    }

    /** The class and its nested ones, by file name. Of several with one name, the first comes first. */
    private Map<String, List<ClassFile>> filesOf(String className) {
        String folder = className.substring(0, className.lastIndexOf('/') + 1);
        Map<String, List<ClassFile>> found = new TreeMap<>();
        for (ClassFile file : byName.getOrDefault(className.substring(folder.length()), List.of())) {
            String name = file.path.substring(file.path.lastIndexOf('/') + 1);
            if (file.path.equals(folder + name)
                    || (file.path.startsWith("/") && file.path.endsWith("/" + folder + name))) {
                found.computeIfAbsent(name, key -> new ArrayList<>()).add(file);
            }
        }
        return found;
    }

    private List<ClassFile> loaded(String className) {
        return filesOf(className).values().stream().map(files -> files.get(0)).toList();
    }

    private boolean isFresh(ClassFile file) {
        return file.modified.isAfter(side.copied.minusSeconds(file.path.startsWith("/") ? 0 : ZIP_SECONDS));
    }

    /** Whether the build read another jar that has the class. Some tools give each entry that they copy a new time. */
    private boolean wasRepacked(ClassFile file) throws IOException {
        for (Path jar : side.jarsOfBuild) {
            if (!jar.equals(file.jar) && CodeFiles.isReadable(jar) && holds(jar, file.path)) {
                return true;
            }
        }
        return false;
    }

    private static boolean holds(Path jar, String entry) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.getEntry(entry) != null;
        } catch (ZipException e) {
            return false;
        }
    }

    private static Set<String> digests(List<ClassFile> files) throws IOException {
        Set<String> digests = new HashSet<>();
        for (ClassFile file : files) {
            digests.add(file.digest());
        }
        return digests;
    }

    /** The class files that lie in a side's copy. */
    private static LoadedClasses compiledIn(Side side) throws IOException {
        return new LoadedClasses(
                side,
                side.filesByName().entrySet().stream()
                        .filter(named -> named.getKey().endsWith(CLASS))
                        .flatMap(named -> named.getValue().stream().map(side.root::resolve))
                        .toList());
    }

    private Set<String> freshDigests(String className) throws IOException {
        return digests(filesOf(className).values().stream()
                .flatMap(List::stream)
                .filter(this::isFresh)
                .toList());
    }

    /**
     * @param isWholeProgram whether these classes are what is timed, and not a tool that a command uses
     * @throws InputException if a source differs in more than comments, and the classes that both sides load for it are
     *     the same ones, which their builds did not compile, or the new side's are those of a release
     */
    static void requireOwn(LoadedClasses old, LoadedClasses now, boolean isWholeProgram) throws IOException {
        if (old.byName.isEmpty() || now.byName.isEmpty()) {
            return;
        }
        Map<Path, String> changed = changedSources(old.side, now.side);
        if (changed.isEmpty()) {
            return;
        }
        LoadedClasses oldCompiled = compiledIn(old.side);
        LoadedClasses newCompiled = compiledIn(now.side);
        for (Map.Entry<Path, String> source : changed.entrySet()) {
            String className = source.getValue();
            List<ClassFile> loaded = now.loaded(className);
            Set<String> digests = digests(loaded);
            if (loaded.isEmpty()) {
                continue;
            }
            if (!digests.equals(digests(old.loaded(className)))) {
                now.requireNoRelease(source.getKey(), className, newCompiled);
                continue;
            }
            Set<String> ofOld = oldCompiled.freshDigests(className);
            Set<String> ofNew = newCompiled.freshDigests(className);
            // Not every edit changes a class, and a build may rewrite its classes as it packs them.
            boolean isOwn = ofNew.isEmpty()
                    ? loaded.stream().allMatch(now::isFresh) && !now.wasRepacked(loaded.get(0))
                    : ofOld.equals(ofNew) || (ofOld.containsAll(digests) && ofNew.containsAll(digests));
            if (!isOwn) {
                Path jar = loaded.get(0).jar;
                throw released(source.getKey() + " differs between " + old.side.name + " and " + now.side.name
                        + ", but both load the same " + className.replace('/', '.') + ", from "
                        + (jar.startsWith(now.side.root) ? now.side.root.relativize(jar) : jar));
            }
        }
        if (isWholeProgram && !now.hasClassOfProject()) {
            throw released(changed.keySet().iterator().next() + " differs between " + old.side.name + " and "
                    + now.side.name + ", but no class of the benchmarks was compiled from this project");
        }
    }

    /** The versions may depend on two releases, whose classes differ although neither has the change. */
    private void requireNoRelease(Path source, String className, LoadedClasses compiled) throws IOException {
        Set<String> digests = digests(loaded(className));
        Set<String> own = compiled.freshDigests(className);
        // A build that read the source and left no class in the copy keeps its products elsewhere, as Bazel does.
        if (own.isEmpty() ? side.ownFilesRead.contains(source) : own.containsAll(digests)) {
            return;
        }
        List<Path> jars = new ArrayList<>(side.jarsOfBuild);
        jars.add(loaded(className).get(0).jar);
        for (Path jar : jars) {
            if (CodeFiles.isReadable(jar)
                    && !jar.startsWith(side.root)
                    && digests.equals(digests(new LoadedClasses(side, List.of(jar)).loaded(className)))) {
                throw released(source + " has changed in " + side.name + ", which loads " + className.replace('/', '.')
                        + " from " + jar);
            }
        }
    }

    private boolean hasClassOfProject() throws IOException {
        for (Map.Entry<String, List<Path>> named : side.filesByName().entrySet()) {
            if (JvmSource.isOne(named.getKey()) && byName.containsKey(FileNames.stem(named.getKey()))) {
                for (Path source : named.getValue()) {
                    if (!loaded(JvmSource.read(side.root.resolve(source)).className())
                            .isEmpty()) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Each source that both sides have, and that differs in more than comments and layout, with the name of its class. */
    private static Map<Path, String> changedSources(Side old, Side now) throws IOException {
        Set<Path> sources = new TreeSet<>();
        now.filesByName().forEach((name, paths) -> sources.addAll(JvmSource.isOne(name) ? paths : List.of()));
        Map<Path, String> changed = new TreeMap<>();
        for (Path relative : sources) {
            Path before = old.root.resolve(relative);
            Path after = now.root.resolve(relative);
            if (CodeFiles.isReadable(before) && !CodeFiles.haveSameContent(before, after)) {
                JvmSource source = JvmSource.read(after);
                if (!source.equals(JvmSource.read(before))) {
                    changed.put(relative, source.className());
                }
            }
        }
        return changed;
    }

    private static InputException released(String problem) {
        return new Sides.ForeignCode(
                problem,
                "the build takes a released or installed jar in place of this project's code; make --build compile the"
                        + " library too, and make the benchmarks depend on that version, as with mvn -pl MODULE -am package");
    }
}
