package dev.assay.grader.process;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A runner's files: the directory that its programs run in, and the output that is too large for memory. */
public final class Scratch {
    /** With less than this free, a program's failure may be the disk's. */
    private static final long FULL_BYTES = 64 * Units.KIB;

    private final Path home;
    private final Path directory;
    private final Path temporary;
    private boolean used = true;
    private long givenBytes;
    private long givenFiles;

    public Scratch(Path home) {
        this.home = home;
        this.directory = home.resolve("run");
        this.temporary = home.resolve("tmp");
    }

    /** It stays the same directory, since the sandbox has mounted it. */
    public Path directory() {
        return directory;
    }

    /** What the sandbox shows as /tmp. It shares the caps of {@link #directory}. */
    public Path temporary() {
        return temporary;
    }

    /** What a package's own program may read besides its files. The sandbox mounts it, so it is never replaced. */
    public Path juryReads() throws IOException {
        return directory(home.resolve("given"));
    }

    /** What such a program may write besides its directory. It lasts from run to run, and is never replaced. */
    public Path juryWrites() throws IOException {
        return directory(home.resolve("written"));
    }

    private static Path directory(Path path) throws IOException {
        return Files.isDirectory(path) ? path : Files.createDirectories(path);
    }

    public void clearTemporary() throws IOException {
        FileTrees.clear(Files.createDirectories(temporary));
    }

    /** The cap on the size of the files. Those that the run was given are not charged to it. */
    public long maxBytes(Limits limits) {
        return limits.fileBytes() + givenBytes;
    }

    public long maxFiles() {
        return Limits.MAX_FILES + givenFiles;
    }

    /** A place beside the directory, out of the programs' reach. */
    public Path privateFile(String name) {
        return home.resolve(name);
    }

    public void markUsed() {
        used = true;
    }

    /** Empties the directory, and fills it as the launch asks. */
    public void prepare(Launch launch) throws IOException {
        if (used) {
            Files.createDirectories(directory);
            FileTrees.clear(directory);
            used = false;
        }
        givenBytes = 0;
        givenFiles = 0;
        Launch.Setup setup = launch.setup();
        if (setup != null) {
            used = true;
            FreshExecutable.fill(setup, directory);
            countGiven(directory);
        }
    }

    private void countGiven(Path folder) throws IOException {
        for (Path entry : FileTrees.list(folder)) {
            var file = Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            givenBytes += file.size();
            givenFiles++;
            if (file.isDirectory()) {
                countGiven(entry);
            }
        }
    }

    public void requireRoom() throws IOException {
        if (directory.toFile().getUsableSpace() < FULL_BYTES) {
            throw new IOException("the disk that holds " + home + " is full; free some space, or set TMPDIR");
        }
    }
}
