package dev.assay.grader.report;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.files.FileTrees;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** Where a report goes: a file that is replaced in one step, standard output, or a pipe or device. */
record Destination(Path path, Kind kind) {
    private static final Set<String> STDOUT_NAMES = Set.of("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1");

    enum Kind {
        FILE,
        STDOUT,
        STREAM
    }

    static Destination of(Path path) {
        if (STDOUT_NAMES.contains(path.toString())) {
            return new Destination(path, Kind.STDOUT);
        }
        // A descriptor may stand for a regular file, which the shell has open and which must not be replaced.
        boolean descriptor =
                path.startsWith("/dev/fd") || path.startsWith("/proc/self/fd") || path.startsWith("/dev/stderr");
        boolean special = Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
        return new Destination(path, descriptor || special ? Kind.STREAM : Kind.FILE);
    }

    /** The same path for all names of one file. Call {@link #prepare} first. */
    Path identity() {
        return switch (kind) {
            case STDOUT -> Path.of("-");
            case STREAM -> path;
            case FILE ->
                Files.exists(path)
                        ? FileTrees.real(path)
                        : FileTrees.real(FileTrees.parent(path)).resolve(requireNonNull(path.getFileName()));
        };
    }

    /** Makes missing folders and proves that writing can work. It leaves an existing file alone, and opens no pipe. */
    void prepare() throws IOException {
        if (kind == Kind.STDOUT) {
            return;
        }
        if (Files.isDirectory(path)) {
            throw new IOException("it is a directory");
        }
        if (kind == Kind.STREAM || Files.exists(path)) {
            path.getFileSystem().provider().checkAccess(path, java.nio.file.AccessMode.WRITE);
        }
        if (kind == Kind.FILE) {
            Path folder = FileTrees.parent(FileTrees.real(path));
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            // Only creating a file reveals a read-only mount, or a name that the file system refuses.
            boolean taken = Files.exists(path, LinkOption.NOFOLLOW_LINKS);
            Files.delete(Files.createFile(taken ? folder.resolve(".assay-" + FileTrees.uniqueName()) : path));
        }
    }

    void write(FileTrees.Content content, PrintStream stdout) throws IOException {
        switch (kind) {
            case FILE -> FileTrees.writeAtomically(path, content);
            case STDOUT -> {
                content.writeTo(stdout);
                if (stdout.checkError()) {
                    throw new IOException("standard output is closed or full");
                }
            }
            case STREAM -> {
                try (OutputStream out =
                        new BufferedOutputStream(Files.newOutputStream(path, StandardOpenOption.APPEND))) {
                    content.writeTo(out);
                }
            }
        }
    }
}
