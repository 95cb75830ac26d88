package dev.assay.grader.timing.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds what the profiled processes of a run wrote. An untrusted program could write there too, so no link is followed. */
final class ProfileFiles {
    static final long MAX_BYTES = 128 * Units.MIB;

    private ProfileFiles() {}

    /** Those that are not empty. */
    static List<Path> in(Path directory, String extension) throws IOException, NoProfile {
        List<Path> files = new ArrayList<>();
        long bytes = 0;
        if (Files.isDirectory(directory, LinkOption.NOFOLLOW_LINKS)) {
            for (Path file : FileTrees.list(directory)) {
                if (FileNames.name(file).endsWith(extension)
                        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                        && Files.size(file) > 0) {
                    files.add(file);
                    bytes += Files.size(file);
                }
            }
        }
        if (bytes > MAX_BYTES) {
            throw new NoProfile("the profile is larger than " + Units.size(MAX_BYTES) + "; use a smaller input");
        }
        return files;
    }

    /** Bytes that are not UTF-8 are replaced. */
    static BufferedReader open(Path file) throws IOException {
        return new BufferedReader(new InputStreamReader(Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS), UTF_8));
    }
}
