package dev.assay.grader.support.files;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that were saved, added or removed since it last looked. Thread-safe.
 *
 * <p>It compares attributes, because the kernel's notifications do not arrive from network drives or from the mounts of
 * containers and WSL. Unlike commons-io's observer, it follows links without looping, and sees a file that is replaced by
 * one of the same size and time.
 */
public final class FileWatcher {
    private static final int MAX_DEPTH = 64;

    /** Hidden files, editors' backups and Python's caches. Vim tests a folder by writing a file named 4913. */
    private static final Pattern IGNORED = Pattern.compile("(?s)\\..*|.*~|#.*#|4913|__pycache__|.*___jb_(tmp|old)___");

    private final Set<Path> roots = new LinkedHashSet<>();
    private final List<Path> excluded;
    private Map<Path, Stamp> known = new HashMap<>();

    private record Stamp(
            long size, FileTime modified, @Nullable Object identity) {}

    /** Changes in the {@code excluded} files and directories do not count. */
    public FileWatcher(Collection<Path> excluded) {
        this.excluded = excluded.stream().map(FileWatcher::normal).toList();
    }

    private static Path normal(Path path) {
        return path.toAbsolutePath().normalize();
    }

    /** Watches these files and trees too, from their present state on. They need not exist. */
    public synchronized void add(Collection<Path> paths) {
        for (Path path : paths) {
            Path root = normal(path);
            if (!known.containsKey(root) && roots.add(root)) {
                Map<Path, Stamp> found = new HashMap<>();
                scan(root, found);
                found.forEach(known::putIfAbsent);
            }
        }
    }

    /** The files that differ from the last call, or from when they were added. */
    public synchronized SortedSet<Path> changes() {
        Map<Path, Stamp> now = new HashMap<>();
        roots.forEach(root -> scan(root, now));
        SortedSet<Path> changed = new TreeSet<>();
        now.forEach((file, stamp) -> {
            if (!stamp.equals(known.remove(file))) {
                changed.add(file);
            }
        });
        changed.addAll(known.keySet());
        known = now;
        return changed;
    }

    /** The files that were there when it last looked. */
    public synchronized Set<Path> present() {
        return Set.copyOf(known.keySet());
    }

    private void scan(Path root, Map<Path, Stamp> into) {
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, new SimpleFileVisitor<>() {
                private boolean counts(Path path) {
                    return !excluded.contains(path)
                            && (path.equals(root)
                                    || !IGNORED.matcher(FileNames.name(path)).matches());
                }

                @Override
                public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                    return counts(directory) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile() && counts(file)) {
                        into.put(
                                file,
                                new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey()));
                    }
                    return FileVisitResult.CONTINUE;
                }

                /** A file that has just been removed or cannot be read is absent. So is a link that loops. */
                @Override
                public FileVisitResult visitFileFailed(Path file, IOException e) {
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException e) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException e) {
            throw new IllegalStateException("the visitor passes over every failure", e);
        }
    }
}
