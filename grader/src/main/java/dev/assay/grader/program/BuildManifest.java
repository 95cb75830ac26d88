package dev.assay.grader.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** A checksum of a cached build, kept in its directory. It shows when a cleaner or a crash has damaged the build. */
public final class BuildManifest {
    private static final String NAME = ".checksum";

    private BuildManifest() {}

    public static void write(Path directory) throws IOException {
        FileTrees.delete(directory.resolve(NAME));
        Files.writeString(directory.resolve(NAME), checksum(directory));
    }

    /** Whether the directory holds exactly what it held at {@link #write}. */
    public static boolean matches(Path directory) {
        try {
            return Files.readString(directory.resolve(NAME)).equals(checksum(directory));
        } catch (IOException e) {
            return false;
        }
    }

    /** Covers the names and the content of all files below the directory, and follows no link. */
    public static String checksum(Path directory) throws IOException {
        CRC32 crc = new CRC32();
        add(directory, crc, new byte[1 << 16]);
        return Long.toHexString(crc.getValue());
    }

    private static void add(Path directory, CRC32 crc, byte[] buffer) throws IOException {
        for (Path entry : FileTrees.list(directory)) {
            String name = FileNames.name(entry);
            // A trusted Python program may leave compiled modules beside its sources.
            if (name.equals(NAME) || name.equals("__pycache__")) {
                continue;
            }
            crc.update((name + "/").getBytes(UTF_8));
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                add(entry, crc, buffer);
            } else if (Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
                crc.update(Files.isExecutable(entry) ? 1 : 0);
                try (InputStream in = Files.newInputStream(entry)) {
                    for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                        crc.update(buffer, 0, read);
                    }
                }
            }
        }
    }
}
