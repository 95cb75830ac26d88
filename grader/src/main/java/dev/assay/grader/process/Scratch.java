package dev.assay.grader.process;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A runner's files: the directory that its programs run in, and the output that is too large for memory. */
public final class Scratch {
    /** With less than this free, a program's failure may be the disk's. */
    private static final long FULL_BYTES = 64 * Units.KIB;

    private final Path home;
    private final Path directory;
    private boolean used = true;

    public Scratch(Path home) {
        this.home = home;
        this.directory = home.resolve("run");
    }

    /** It stays the same directory, since the sandbox has mounted it. */
    public Path directory() {
        return directory;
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
        Launch.Setup setup = launch.setup();
        if (setup != null) {
            used = true;
            setup.fill(directory);
        }
    }

    public void requireRoom() throws IOException {
        if (directory.toFile().getUsableSpace() < FULL_BYTES) {
            throw new IOException("the disk that holds " + home + " is full; free some space, or set TMPDIR");
        }
    }
}
