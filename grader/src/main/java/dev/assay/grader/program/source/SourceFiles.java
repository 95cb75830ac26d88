package dev.assay.grader.program.source;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The files that a program is made of, by their relative paths in its directory. */
public final class SourceFiles {
    static final int MAX_FILES = 5000;
    static final int MAX_DEPTH = 32;
    static final long MAX_BYTES = 200 * Units.MIB;
    public static final Set<PosixFilePermission> RUNNABLE = PosixFilePermissions.fromString("rwxr-xr-x");
    private static final long LARGEST_MEDIA = 8 * Units.MIB;
    private static final int MAX_NODE_MODULES = 8;
    private static final Set<String> MEDIA = Set.of("pdf", "docx", "pptx", "mp4", "mov", "mkv", "avi", "webm", "pdb");
    private static final Set<String> CLUTTER = Set.of("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini");

    private final SortedMap<String, Path> files = new TreeMap<>();
    private final Map<String, Path> nodeModules = new TreeMap<>();
    private final Predicate<Path> isSecret;
    private boolean followsAllLinks;
    private long bytes;
    private int folders;

    /** A source that is refused because of its own content, and not because of an I/O failure. */
    public static final class Refused extends IOException {
        Refused(String message) {
            super(message);
        }
    }

    /** A submission whose only program is in a damaged archive. */
    public static final class Unreadable extends IOException {
        Unreadable(String message) {
            super(message);
        }
    }

    /** {@code isSecret} selects real paths to leave out, such as answers that are stored beside the program. */
    public SourceFiles(Predicate<Path> isSecret) {
        this.isSecret = isSecret;
    }

    /** These files, by their relative paths. */
    public static SourceFiles of(Map<String, Path> byPlace) throws IOException {
        SourceFiles files = new SourceFiles(path -> false);
        for (Map.Entry<String, Path> file : byPlace.entrySet()) {
            files.addFile(file.getKey(), file.getValue());
        }
        return files;
    }

    /** Whether a name is that of a hidden file, or of one that an editor or an operating system leaves behind. */
    public static boolean isClutter(String name) {
        return name.startsWith(".") || name.endsWith("~") || CLUTTER.contains(name);
    }

    /** Whether an entry of an archive can be part of a program, by its path and size alone. */
    static boolean isWanted(String path, long size) {
        for (String folder : PathHints.folderNames(path)) {
            if ((isClutter(folder) && !folder.equals(".") && !folder.equals("..")) || isToolOutput(folder)) {
                return false;
            }
        }
        String framed = "/" + path;
        return !framed.contains("/target/debug/") && !framed.contains("/target/release/") && !isLargeMedia(path, size);
    }

    private static boolean isLargeMedia(String name, long size) {
        return size > LARGEST_MEDIA
                && MEDIA.contains(name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
    }

    /** No files, under the same rule for secrets. It follows all links, since it is for the suite's own files. */
    SourceFiles emptyCopy() {
        SourceFiles copy = new SourceFiles(isSecret);
        copy.followAllLinks();
        return copy;
    }

    /** For a program that comes with its suite. Contests often link one header into the programs of every problem. */
    public void followAllLinks() {
        followsAllLinks = true;
    }

    /** Adds a file, or a directory's content, over what is there. */
    public void add(Path path) throws IOException {
        add(path, "");
    }

    /** Adds it in a folder. */
    void add(Path path, String folder) throws IOException {
        Path real = path.toRealPath();
        if (Files.isDirectory(real)) {
            addEntries(real, real, folder, 0);
        } else if (Files.isRegularFile(real)) {
            addFile(folder + FileNames.name(path), real);
        } else {
            throw new Refused("it is neither a file nor a directory");
        }
    }

    /** In a submission, a link counts only if it leads to a file of the same program: it could lead to an answer. */
    private void addEntries(Path root, Path directory, String prefix, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new Refused("its folders are nested more than " + MAX_DEPTH + " deep");
        }
        for (Path entry : FileTrees.list(directory)) {
            String name = FileNames.name(entry);
            Path real = FileTrees.real(entry);
            if (isClutter(name) || !(followsAllLinks || real.startsWith(root)) || isSecret.test(real)) {
                continue;
            }
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
                    || (followsAllLinks
                            && Files.isDirectory(real)
                            && !FileTrees.real(directory).startsWith(real))) {
                addFolder(root, entry, prefix, depth);
            } else if (Files.isRegularFile(real) && !isLargeMedia(name, Files.size(real))) {
                addFile(prefix + name, real);
            }
        }
    }

    private void addFolder(Path root, Path entry, String prefix, int depth) throws IOException {
        String name = FileNames.name(entry);
        if (++folders > MAX_FILES) {
            throw new Refused("it has more than " + MAX_FILES + " folders");
        }
        if (name.equals("node_modules") && !followsAllLinks && !prefix.contains("node_modules/")) {
            if (nodeModules.size() < MAX_NODE_MODULES) {
                nodeModules.put(prefix + name + "/", FileTrees.real(entry));
            }
        } else if (!isToolOutput(entry)) {
            addEntries(root, entry, prefix + name + "/", depth + 1);
        }
    }

    /** Virtual environments, and the folders of CMake and Cargo, hold many files that the student did not write. */
    private static boolean isToolOutput(Path directory) {
        return isToolOutput(FileNames.name(directory))
                || Files.exists(directory.resolve("pyvenv.cfg"))
                || Files.exists(directory.resolve("conda-meta"))
                || (directory.endsWith("target") && Files.exists(directory.resolveSibling("Cargo.toml")));
    }

    private static boolean isToolOutput(String name) {
        return name.equals("CMakeFiles") || name.equals("site-packages") || name.startsWith("cmake-build-");
    }

    boolean hasNodeModules() {
        return !nodeModules.isEmpty();
    }

    /** Adds a package, or a scope of packages, from the {@code node_modules} that were left out. Returns its files. */
    List<String> addNodeModule(String name) throws IOException {
        List<String> added = new ArrayList<>();
        for (Map.Entry<String, Path> folder :
                name.matches("[@\\w][\\w.-]{0,200}") ? nodeModules.entrySet() : Set.<Map.Entry<String, Path>>of()) {
            Path module = folder.getValue().resolve(name);
            if (Files.isDirectory(module, LinkOption.NOFOLLOW_LINKS)) {
                String prefix = folder.getKey() + name + "/";
                add(module, prefix);
                added.addAll(files.subMap(prefix, prefix + Character.MAX_VALUE).keySet());
            }
        }
        return added;
    }

    private void addFile(String place, Path file) throws IOException {
        files.put(place, file);
        bytes += Files.size(file);
        if (files.size() > MAX_FILES || bytes > MAX_BYTES) {
            throw new Refused("it has more than " + MAX_FILES + " files or " + Units.size(MAX_BYTES));
        }
    }

    /** In alphabetical order, with {@code /} between folders. */
    public Set<String> places() {
        return files.keySet();
    }

    public Path file(String place) {
        return requireNonNull(files.get(place));
    }

    void replace(String place, Path file) {
        files.put(place, file);
    }

    Path remove(String place) {
        Path file = requireNonNull(files.remove(place));
        bytes -= file.toFile().length();
        return file;
    }

    /** Moves all files into a folder, and returns that. */
    String nest(String folder) {
        Map<String, Path> before = new TreeMap<>(files);
        files.clear();
        before.forEach((place, file) -> files.put(folder + place, file));
        return folder;
    }

    /** Gives a file another relative path, unless that is taken. Returns the path that it then has. */
    String move(String place, String wanted) {
        if (files.putIfAbsent(wanted, file(place)) != null) {
            return place;
        }
        files.remove(place);
        return wanted;
    }

    public Digest addTo(Digest digest) throws IOException {
        for (Map.Entry<String, Path> entry : files.entrySet()) {
            digest.add(entry.getKey()).addContent(entry.getValue());
        }
        return digest;
    }

    /** Copies all files. Those named in {@code texts} lose byte-order marks and CRs, which break compilers and shells. */
    public void copyTo(Path directory, Collection<String> texts) throws IOException {
        copyTo(directory, texts, null);
    }

    /** Also adds to a digest what {@link #addTo} would, from the very bytes that were copied. */
    public void copyTo(Path directory, Collection<String> texts, @Nullable Digest digest) throws IOException {
        Set<String> textPlaces = new HashSet<>(texts);
        for (Map.Entry<String, Path> entry : files.entrySet()) {
            Path copy = directory.resolve(FileNames.path(entry.getKey()));
            Files.createDirectories(FileTrees.parent(copy));
            boolean isText = textPlaces.contains(entry.getKey());
            Path original = isText ? directory.resolve(".original~") : copy;
            try (InputStream in = ByteSource.of(entry.getValue()).open()) {
                Files.copy(in, original);
            }
            if (digest != null) {
                digest.add(entry.getKey()).addContent(original);
            }
            if (isText) {
                try (InputStream in = CleanText.open(ByteSource.of(original))) {
                    Files.copy(in, copy);
                }
                Files.delete(original);
            }
            if (isText && entry.getKey().endsWith(".java")) {
                // javac refuses even a comment that is not in its one encoding.
                Files.writeString(copy, CleanText.decode(Files.readAllBytes(copy), "windows-1252"));
            }
            // Zips and some file systems lose this bit.
            Files.setPosixFilePermissions(copy, RUNNABLE);
        }
    }
}
