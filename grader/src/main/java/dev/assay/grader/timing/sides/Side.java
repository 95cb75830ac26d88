package dev.assay.grader.timing.sides;

import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One version's copy of the project, and when its build and its hooks ran. */
public final class Side {
    /** The clock of file times lags by up to a tick of the kernel, which is at most this long. */
    private static final long TICK_NANOS = 10_000_000;

    final String name;

    /** Without links. */
    final Path root;

    /** When the copy was complete. A later file was made by its build or its programs. */
    final Instant copied = Instant.now();

    /** The jars that its build read. */
    List<Path> jarsOfBuild = List.of();

    /** The files of its copy that its build and its programs have read, as relative paths. */
    final Set<Path> ownFilesRead = new HashSet<>();

    private final Map<String, Period> steps = new HashMap<>();
    private @Nullable Map<String, List<Path>> filesByName;

    private record Period(Instant start, Instant end) {}

    Side(String name, Path root) {
        this.name = name;
        this.root = root;
    }

    /** Call it before a step. It waits a moment, so that no file from before has a later time than the one returned. */
    public static Instant startOfStep() {
        Instant start = Instant.now();
        while (Instant.now().isBefore(start.plusNanos(TICK_NANOS))) {
            LockSupport.parkNanos(TICK_NANOS);
        }
        return start;
    }

    /** Notes that the command of a flag, such as {@code --build}, has just ended in this copy. */
    public void ran(String flag, Instant start) {
        steps.put(flag, new Period(start, Instant.now()));
        changed();
    }

    /** Notes that files of the copy have been added or removed. */
    public void changed() {
        filesByName = null;
    }

    /** The flag of a step that this side ran at that time, after {@code earlier} had run the same step. */
    Optional<String> stepAfter(Side earlier, Instant time) {
        return steps.keySet().stream()
                .filter(flag -> {
                    Period own = steps.get(flag);
                    Period other = earlier.steps.get(flag);
                    return own != null
                            && other != null
                            && other.start.isBefore(own.start)
                            && time.isAfter(own.start)
                            && !time.isAfter(own.end);
                })
                .findFirst();
    }

    /** The files of the copy, without those of its dependencies, as relative paths. */
    Map<String, List<Path>> filesByName() throws IOException {
        if (filesByName == null) {
            Map<String, List<Path>> found = new HashMap<>();
            Files.walkFileTree(root, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                    return !folder.equals(root) && (folder.endsWith(".git") || CodeFiles.holdsDependencies(folder))
                            ? FileVisitResult.SKIP_SUBTREE
                            : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile() || Files.isRegularFile(file)) {
                        found.computeIfAbsent(FileNames.name(file), key -> new ArrayList<>())
                                .add(root.relativize(file));
                    }
                    return FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) {
                    return FileVisitResult.CONTINUE;
                }
            });
            filesByName = found;
        }
        return filesByName;
    }

    List<Path> filesNamed(String fileName) throws IOException {
        return filesByName().getOrDefault(fileName, List.of());
    }
}
