package dev.assay.grader.program.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.support.files.FileTrees;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Keeps builds, and facts that are slow to learn, between commands. Entries appear in one step and never change, so any
 * number of commands can share it. An entry is removed after 30 days without use. It may be deleted at any time.
 */
public final class BuildCache {
    private static final long KEPT_MILLIS = 30L * 24 * 3600 * 1000;

    private final Map<String, String> environment;
    private final WorkDirectory work;
    private final AtomicBoolean pruned = new AtomicBoolean();
    private @Nullable Path root;

    /** Fills a new directory. */
    interface Filler {
        void fill(Path directory) throws IOException;
    }

    public BuildCache(Map<String, String> environment, WorkDirectory work) {
        this.environment = environment;
        this.work = work;
    }

    /** Where the user's cache is, whether or not it exists. */
    public static Path location(Map<String, String> environment) {
        String own = environment.getOrDefault("ASSAY_CACHE", "");
        String shared = environment.getOrDefault("XDG_CACHE_HOME", "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return Path.of(!own.isEmpty() ? own : (!shared.isEmpty() ? shared : home + "/.cache") + "/assay")
                .toAbsolutePath();
    }

    /** The user's cache if programs can be stored and run there; else one that lasts for this command. */
    public synchronized Path root() {
        if (root == null) {
            Path wanted = location(environment).resolve("builds");
            File probe = wanted.resolve(".runnable").toFile();
            try {
                if (!probe.exists() && wanted.toFile().mkdirs()) {
                    Files.setPosixFilePermissions(wanted, PosixFilePermissions.fromString("rwx------"));
                }
                boolean usable = (probe.exists() || (probe.createNewFile() && probe.setExecutable(true)))
                        && probe.canExecute()
                        && Files.isWritable(wanted);
                root = usable ? wanted.toRealPath() : work.newDirectory();
            } catch (IOException e) {
                root = work.newDirectory();
            }
        }
        return root;
    }

    Optional<Path> find(String key) {
        Path entry = root().resolve(key);
        return entry.toFile().setLastModified(System.currentTimeMillis()) ? Optional.of(entry) : Optional.empty();
    }

    /** If the cache cannot take it, say for lack of space, the entry lasts for this command. */
    Path store(String key, Filler filler) throws IOException {
        Path entry = root().resolve(key);
        Path temporary = root().resolve("draft-" + FileTrees.uniqueName());
        try {
            filler.fill(Files.createDirectory(temporary));
            Files.move(temporary, entry, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            FileTrees.delete(temporary);
            if (!Files.isDirectory(entry)) {
                entry = work.newDirectory();
                filler.fill(entry);
            }
        }
        if (!pruned.getAndSet(true)) {
            prune();
        }
        return entry;
    }

    private void prune() {
        try {
            for (Path entry : FileTrees.list(root())) {
                if (!entry.endsWith(".runnable")
                        && entry.toFile().lastModified() < System.currentTimeMillis() - KEPT_MILLIS) {
                    // Under its key an entry is whole or absent, never half deleted.
                    FileTrees.delete(Files.move(entry, root().resolve("draft-" + FileTrees.uniqueName())));
                }
            }
        } catch (IOException e) {
            // Another command is pruning too.
        }
    }

    @Nullable
    String recall(String sequentialTest) {
        try (InputStream in = new FileInputStream(noteOf(sequentialTest).toFile())) {
            String note = new String(in.readAllBytes(), UTF_8);
            return note.startsWith(sequentialTest + "\n") ? note.substring(sequentialTest.length() + 1) : null;
        } catch (IOException e) {
            return null;
        }
    }

    void remember(String sequentialTest, String answer) {
        try {
            FileTrees.writeAtomically(
                    noteOf(sequentialTest), out -> out.write((sequentialTest + "\n" + answer).getBytes(UTF_8)));
        } catch (IOException e) {
            // The value will be computed again next time.
        }
    }

    private Path noteOf(String sequentialTest) {
        return root().resolve("note-" + Integer.toHexString(sequentialTest.hashCode()));
    }
}
