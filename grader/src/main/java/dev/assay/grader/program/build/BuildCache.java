package dev.assay.grader.program.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.BuildManifest;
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
 * number of commands can share it. An entry is removed after 30 days without use, or when it is found damaged. It may
 * be deleted at any time.
 */
public final class BuildCache {
    private static final long KEPT_MILLIS = 30L * 24 * 3600 * 1000;

    private final Map<String, String> environment;
    private final WorkDirectory work;
    private final AtomicBoolean pruned = new AtomicBoolean();
    private @Nullable Path root;

    /** Fills a new directory. */
    public interface Filler {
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
                        && Files.isWritable(wanted)
                        && wanted.toRealPath().toString().indexOf(':') < 0; // A class path would be split there.
                root = usable ? wanted.toRealPath() : work.newDirectory();
            } catch (IOException e) {
                root = work.newDirectory();
            }
        }
        return root;
    }

    public Optional<Path> find(String key) {
        Path entry = entryOf(key);
        if (!entry.toFile().setLastModified(System.currentTimeMillis())) {
            return Optional.empty();
        }
        if (BuildManifest.matches(entry)) {
            return Optional.of(entry);
        }
        discard(key);
        return Optional.empty();
    }

    /** Whether there is an entry, which may yet prove damaged. */
    boolean has(String key) {
        return Files.exists(entryOf(key));
    }

    void discard(String key) {
        try {
            remove(entryOf(key));
        } catch (IOException e) {
            // Another command has removed it, or the new build will last only for this command.
        }
    }

    private Path entryOf(String key) {
        return root().resolve(key);
    }

    /** Under its key an entry is whole or absent, never half deleted. */
    private void remove(Path entry) throws IOException {
        FileTrees.delete(Files.move(entry, root().resolve("draft-" + FileTrees.uniqueName())));
    }

    /** If the cache cannot take it, say for lack of space, the entry lasts for this command. */
    public Path store(String key, Filler filler) throws IOException {
        Path entry = entryOf(key);
        Path temporary = root().resolve("draft-" + FileTrees.uniqueName());
        try {
            filler.fill(Files.createDirectory(temporary));
            BuildManifest.write(temporary);
            Files.move(temporary, entry, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            FileTrees.delete(temporary);
            if (!BuildManifest.matches(entry)) {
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
                    remove(entry);
                }
            }
        } catch (IOException e) {
            // Another command is pruning too.
        }
    }

    @Nullable
    String recall(String question) {
        try (InputStream in = new FileInputStream(noteOf(question).toFile())) {
            String note = new String(in.readAllBytes(), UTF_8);
            return note.startsWith(question + "\n") ? note.substring(question.length() + 1) : null;
        } catch (IOException e) {
            return null;
        }
    }

    void remember(String question, String answer) {
        try {
            FileTrees.writeAtomically(noteOf(question), out -> out.write((question + "\n" + answer).getBytes(UTF_8)));
        } catch (IOException e) {
            // The value will be computed again next time.
        }
    }

    private Path noteOf(String question) {
        return root().resolve("note-" + Integer.toHexString(question.hashCode()));
    }
}
