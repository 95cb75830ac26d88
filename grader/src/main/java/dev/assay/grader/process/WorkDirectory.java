package dev.assay.grader.process;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileTrees;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The one temporary directory of a command. Its owner holds a lock on a file inside, which the system drops however the
 * owner ends. So a later command can tell what a {@code kill -9} left behind, and removes it.
 */
public final class WorkDirectory implements AutoCloseable {
    private static final String PREFIX = "assay-run-";
    private static final String LOCK = "lock";

    /** Closing any channel to a file drops this JVM's lock on it, so our own are never probed. */
    private static final Set<String> OURS = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lock;
    private final AtomicInteger counter = new AtomicInteger();

    private WorkDirectory(Path parent) throws IOException {
        String name = PREFIX + FileTrees.uniqueName();
        OURS.add(name);
        path = Files.createDirectory(
                parent.toRealPath().resolve(name),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        // The lock gets its name only once it is held, or another command could take the directory for abandoned.
        Path draft = path.resolve("new-lock");
        try {
            lock = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            tryLock(lock);
            Files.move(draft, path.resolve(LOCK));
        } catch (IOException e) {
            FileTrees.delete(path);
            throw e;
        }
    }

    /** Makes one in the first temporary directory where programs can be written and run, or else just written. */
    public static WorkDirectory create(Map<String, String> environment) {
        Set<String> parents = new LinkedHashSet<>(List.of(
                environment.getOrDefault("TMPDIR", ""),
                System.getProperty("java.io.tmpdir"),
                "/var/tmp",
                environment.getOrDefault("XDG_RUNTIME_DIR", ""),
                "/dev/shm",
                environment.getOrDefault("HOME", ""),
                "."));
        // A class path would be split at a colon.
        parents.removeIf(parent -> parent.isEmpty() || parent.contains(":"));
        String failure = "";
        for (boolean mustRun : new boolean[] {true, false}) {
            for (String parent : parents) {
                try {
                    WorkDirectory work = new WorkDirectory(Path.of(parent));
                    File probe = work.path.resolve(LOCK).toFile();
                    if (!mustRun || (probe.setExecutable(true) && probe.canExecute())) {
                        work.removeAbandoned();
                        return work;
                    }
                    work.close();
                } catch (IOException e) {
                    failure = failure.isEmpty() ? FileTrees.reason(e) : failure;
                }
            }
        }
        throw new InputException(
                "TMPDIR",
                "no temporary directory can be written: " + failure,
                "set TMPDIR to a directory with free space");
    }

    /** False if another process or thread holds it, or if the file system has no locks. */
    private static boolean tryLock(FileChannel file) {
        try {
            return file.tryLock() != null;
        } catch (IOException | OverlappingFileLockException e) {
            return false;
        }
    }

    private void removeAbandoned() {
        Path parent = FileTrees.parent(path);
        for (String name : requireNonNullElse(parent.toFile().list(), new String[0])) {
            if (name.startsWith(PREFIX) && !OURS.contains(name)) {
                removeIfAbandoned(parent.resolve(name));
            }
        }
    }

    private void removeIfAbandoned(Path other) {
        try {
            if (Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(other).equals(Files.getOwner(path))) {
                try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
                    if (tryLock(theirs)) {
                        // Moving it here first means that nothing is left untracked if this command is killed too.
                        FileTrees.delete(Files.move(other, newPath("abandoned")));
                    }
                }
            }
        } catch (IOException e) {
            // It is just being made, or another command is removing it.
        }
    }

    /** Whether a path lies in a work directory of this process, where no user edits files. */
    public static boolean holds(Path file) {
        for (Path name : file) {
            if (OURS.contains(name.toString())) {
                return true;
            }
        }
        return false;
    }

    public Path path() {
        return path;
    }

    /** A name inside that nothing has used. */
    public Path newPath(String purpose) {
        return path.resolve(purpose + "-" + counter.incrementAndGet());
    }

    /** A new empty directory inside. */
    public Path newDirectory() {
        try {
            return Files.createDirectory(newPath("files"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try (lock) {
            for (Path entry : FileTrees.list(path)) {
                if (!entry.endsWith(LOCK)) {
                    FileTrees.delete(entry);
                }
            }
            FileTrees.delete(path);
        } catch (IOException e) {
            // The lock file goes last, so the next command will try again.
        }
    }
}
