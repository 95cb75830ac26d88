package dev.assay.grader.process.supervisor;

import dev.assay.grader.process.WorkDirectory;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The supervisor's executable, which the build packs into the jar. */
public final class PackedSupervisor {
    private static byte @Nullable [] content;

    private PackedSupervisor() {}

    /** Reads it once, so that a second thread can do this in advance. */
    public static synchronized byte[] load() throws IOException {
        if (content == null) {
            String system = System.getProperty("os.name");
            String processor = System.getProperty("os.arch");
            try (InputStream packed =
                    PackedSupervisor.class.getResourceAsStream("/dev/assay/grader/process/supervisor-" + processor)) {
                if (packed == null || !system.equals("Linux")) {
                    throw new IOException("this build has no supervisor for " + system + " on " + processor);
                }
                content = packed.readAllBytes();
            }
        }
        return content;
    }

    public static Path unpack(WorkDirectory work) throws IOException {
        byte[] bytes = load();
        Path file = work.path().resolve("supervisor");
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            out.write(bytes);
        }
        if (!file.toFile().setExecutable(true) || !file.toFile().canExecute()) {
            throw new IOException("no temporary directory allows programs to run; set TMPDIR to one that does");
        }
        return file;
    }
}
