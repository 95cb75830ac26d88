package dev.assay.grader.contest.stress;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Adds trials to a directory as cases. It never overwrites a file. */
public final class CaseSaver {
    private final Path directory;

    /**
     * Creates nothing yet.
     *
     * @throws InputException if the directory could not be written, so that no search is wasted
     */
    public CaseSaver(Path directory) {
        this.directory = directory;
        requireWritable(directory, "--save");
    }

    /** @throws InputException if the directory, which {@code flag} names, could not be created and written */
    public static void requireWritable(Path directory, String flag) {
        Path existing = directory.toAbsolutePath();
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = FileTrees.parent(existing);
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new InputException(
                    flag, existing + " is not a directory that can be written", "name another directory");
        }
    }

    /**
     * Writes {@code PREFIX-N.in} and {@code PREFIX-N.ans} with the first free number, and returns the input's path. If
     * an earlier call or run saved the same case, that is returned.
     */
    public synchronized Path save(String prefix, Trial trial) throws IOException {
        Files.createDirectories(directory);
        for (int number = 1; ; number++) {
            Path input = directory.resolve(prefix + "-" + number + ".in");
            Path answer = directory.resolve(prefix + "-" + number + ".ans");
            if (isCopy(input, trial.test().input())
                    && isCopy(answer, trial.test().answer())) {
                return input;
            }
            if (Stream.of(input, answer, directory.resolve(prefix + "-" + number + ".out"))
                    .noneMatch(file -> Files.exists(file, LinkOption.NOFOLLOW_LINKS))) {
                Files.copy(trial.test().answer(), answer);
                Files.copy(trial.test().input(), input);
                return input;
            }
        }
    }

    private static boolean isCopy(Path file, Path original) throws IOException {
        return Files.isRegularFile(file) && Files.isReadable(file) && Files.mismatch(file, original) < 0;
    }
}
