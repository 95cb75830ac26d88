package dev.assay.grader.support.files;

import dev.assay.grader.support.NaturalOrder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** File operations that the JDK leaves out. */
public final class FileTrees {
    private FileTrees() {}

    /** Writes a file's content. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** The entries of a directory, in natural order. */
    public static List<Path> list(Path directory) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory)) {
            for (Path entry : stream) {
                entries.add(entry);
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        entries.sort((a, b) ->
                NaturalOrder.INSTANCE.compare(String.valueOf(a.getFileName()), String.valueOf(b.getFileName())));
        return entries;
    }

    /** The directory that holds a path; a root holds itself. */
    public static Path parent(Path path) {
        Path absolute = path.toAbsolutePath();
        return Objects.requireNonNullElse(absolute.getParent(), absolute);
    }

    /** The path without links, or just made absolute if it does not exist. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath().normalize();
        }
    }

    /** Deletes a file or a tree if it is there. It follows no link, and opens directories that were locked. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            clear(path);
        }
        Files.deleteIfExists(path);
    }

    /** Empties a directory. Subdirectories move to the top first, so no depth makes a path too long. */
    public static void clear(Path directory) throws IOException {
        unlock(directory);
        Deque<Path> pending = new ArrayDeque<>(list(directory));
        while (!pending.isEmpty()) {
            Path entry = pending.pop();
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                unlock(entry);
                for (Path child : list(entry)) {
                    if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                        unlock(child);
                        pending.push(Files.move(child, directory.resolve(uniqueName())));
                    } else {
                        Files.deleteIfExists(child);
                    }
                }
            }
            Files.deleteIfExists(entry);
        }
    }

    private static void unlock(Path directory) throws IOException {
        if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        }
    }

    /** A name that no other process picks. It avoids SecureRandom, which is slow to start. */
    public static String uniqueName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    /** Replaces a file in one step, so that readers see the old content or the new, never a part. */
    public static void writeAtomically(Path file, Content content) throws IOException {
        Path target = real(file);
        Path temporary = target.resolveSibling(".assay-" + uniqueName() + ".tmp");
        try {
            try (OutputStream out = new BufferedOutputStream(
                    Files.newOutputStream(temporary, StandardOpenOption.CREATE_NEW), 1 << 16)) {
                content.writeTo(out);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** Why a file operation failed, in words. */
    public static String reason(IOException e) {
        if (e instanceof FileSystemException failure && failure.getReason() == null) {
            String what = e instanceof NoSuchFileException
                    ? "no such file or directory"
                    : e instanceof AccessDeniedException
                            ? "permission denied"
                            : e instanceof FileAlreadyExistsException
                                    ? "a file is in the way"
                                    : e instanceof NotDirectoryException ? "not a directory" : "cannot be used";
            return failure.getFile() + ": " + what;
        }
        return Objects.requireNonNullElse(e.getMessage(), "input or output failed");
    }
}
