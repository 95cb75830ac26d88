package dev.assay.grader.program.source;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.encoding.CleanText;
import dev.assay.grader.support.files.Archives;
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
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The files that a program is made of, by their relative paths in its directory. */
public final class SourceFiles {
    static final int MAX_FILES = 5000;
    static final int MAX_DEPTH = 32;
    static final long MAX_BYTES = 200 * Units.MIB;
    public static final Set<PosixFilePermission> RUNNABLE = PosixFilePermissions.fromString("rwxr-xr-x");
    private static final Set<String> CLUTTER = Set.of("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini");

    private final SortedMap<String, Path> files = new TreeMap<>();
    private final Predicate<Path> isSecret;
    private boolean followsAllLinks;
    private long bytes;

    /** A source that is refused because of its own content, and not because of an I/O failure. */
    public static final class Refused extends IOException {
        Refused(String message) {
            super(message);
        }
    }

    /** {@code isSecret} selects real paths to leave out, such as answers that are stored beside the program. */
    public SourceFiles(Predicate<Path> isSecret) {
        this.isSecret = isSecret;
    }

    /** Whether a name is that of a hidden file, or of one that an editor or an operating system leaves behind. */
    public static boolean isClutter(String name) {
        return name.startsWith(".") || name.endsWith("~") || CLUTTER.contains(name);
    }

    public static boolean isZip(Path path) {
        return FileNames.name(path).toLowerCase(Locale.ROOT).endsWith(".zip") && Files.isRegularFile(path);
    }

    public static Path unpack(Path zip, Path into) throws IOException {
        Archives.unzip(zip, into);
        return into;
    }

    /** For a program that comes with its suite. Contests often link one header into the programs of every problem. */
    public void followAllLinks() {
        followsAllLinks = true;
    }

    /** Adds a file, or a directory's content, over what is there. */
    public void add(Path path) throws IOException {
        Path real = path.toRealPath();
        if (Files.isDirectory(real)) {
            addEntries(real, real, "", 0);
        } else if (Files.isRegularFile(real)) {
            addFile(FileNames.name(path), real);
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
                if (!isToolOutput(entry)) {
                    addEntries(root, entry, prefix + name + "/", depth + 1);
                }
            } else if (Files.isRegularFile(real)) {
                addFile(prefix + name, real);
            }
        }
    }

    /** A virtual environment and CMake's folder hold many sources that the student did not write. */
    public static boolean isToolOutput(Path directory) {
        return directory.endsWith("CMakeFiles") || Files.exists(directory.resolve("pyvenv.cfg"));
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
        for (Map.Entry<String, Path> entry : files.entrySet()) {
            Path copy = directory.resolve(FileNames.path(entry.getKey()));
            Files.createDirectories(FileTrees.parent(copy));
            ByteSource source = ByteSource.of(entry.getValue());
            boolean isText = texts.contains(entry.getKey());
            try (InputStream in = isText ? CleanText.open(source) : source.open()) {
                Files.copy(in, copy);
            }
            if (isText && entry.getKey().endsWith(".java")) {
                JavaSources.recode(copy);
            }
            // Zips and some file systems lose this bit.
            Files.setPosixFilePermissions(copy, RUNNABLE);
        }
    }
}
