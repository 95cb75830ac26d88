package dev.assay.grader.process.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.support.files.FileTrees;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps runs, and facts about files, between commands. A key is made of content and never of names, and covers the
 * kind of machine. Whoever finds a run decides whether it can stand for a new one. Thread-safe.
 */
public final class RunStore {
    /** Keeps nothing, and finds nothing. */
    public static final RunStore NONE = new RunStore(null, false);

    /** A larger output is known only by its digest, so a new checker needs a new run. */
    public static final int LARGEST_OUTPUT = (int) (16 * Units.MIB);

    /** Raise this when an entry is encoded differently. */
    private static final int FORMAT = 1;

    /** Reading a smaller file takes no longer than finding its digest. */
    private static final long SMALL_FILE = 64 * Units.KIB;

    private final @Nullable Shared shared;
    private final boolean reuses;

    private static final class Shared {
        final Entries entries;
        final String machine;
        final Map<String, String> digests = new ConcurrentHashMap<>();
        final Map<String, String> computed = new ConcurrentHashMap<>();
        final Set<String> ownRuns = ConcurrentHashMap.newKeySet();
        final Set<String> keptOutputs = ConcurrentHashMap.newKeySet();
        final AtomicLong reused = new AtomicLong();
        final AtomicLong ran = new AtomicLong();

        Shared(Entries entries, String machine) {
            this.entries = entries;
            this.machine = machine;
        }
    }

    /** An output whose digest is known. */
    private record Known(String digest, ByteSource content) implements ByteSource {
        @Override
        public InputStream open() throws IOException {
            return content.open();
        }
    }

    private RunStore(@Nullable Shared shared, boolean reuses) {
        this.shared = shared;
        this.reuses = reuses;
    }

    /** {@code machine} describes all that a run depends on besides its program and its input. */
    public static RunStore at(Path directory, long maxBytes, String machine) {
        return new RunStore(new Shared(new Entries(directory, maxBytes), FORMAT + " " + machine), true);
    }

    /** The same store, which takes new runs but gives none back. */
    public RunStore fresh() {
        return new RunStore(shared, false);
    }

    public boolean isOn() {
        return shared != null;
    }

    public boolean reuses() {
        return reuses;
    }

    private Shared shared() {
        return requireNonNull(shared);
    }

    /** Starts the key of one kind of entry. The store must be on. */
    public Digest key(String kind) {
        return new Digest().add(shared().machine).add(kind);
    }

    public @Nullable StoredRun findRun(String key) throws IOException {
        byte[] bytes = reuses ? shared().entries.find(key) : null;
        return bytes == null ? null : StoredRun.decode(bytes, this);
    }

    public void put(String key, StoredRun run) throws IOException {
        shared().ownRuns.add(key);
        shared().entries.put(key, run.encode(this));
    }

    /** Drops a run that a newer one has contradicted. */
    public void forget(String key) {
        shared().entries.remove(key);
    }

    /** Whether this command stored the run. */
    public boolean isOwn(String key) {
        return shared().ownRuns.contains(key);
    }

    public @Nullable String findFact(String key) {
        byte[] bytes = reuses ? shared().entries.find(key) : null;
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    public void put(String key, String fact) {
        shared().entries.put(key, fact.getBytes(UTF_8));
    }

    /** Work that may fail. */
    @FunctionalInterface
    public interface Work<T> {
        T get() throws IOException;
    }

    /** The digest of a part of many keys, which is computed once in a command. */
    public String once(String name, Work<String> part) throws IOException {
        String known = shared().computed.get(name);
        if (known == null) {
            known = new Digest().add(part.get()).hex();
            shared().computed.put(name, known);
        }
        return known;
    }

    /**
     * A fact about a file's content, which is computed only if it is not stored.
     *
     * @param about all else that the fact depends on
     * @param isLasting whether a fact may be stored, and stand for a new one
     */
    public String factOf(Path file, String about, Work<String> compute, Predicate<String> isLasting)
            throws IOException {
        if (shared == null) {
            return compute.get();
        }
        String content = digest(file);
        String key = key("fact").add(about).add(content).hex();
        String fact = findFact(key);
        if (fact == null) {
            fact = compute.get();
            if (isLasting.test(fact) && content.equals(digest(file))) {
                put(key, fact);
            }
        }
        return fact;
    }

    /** The same bytes, which need not be read again for their digest. */
    public ByteSource known(ByteSource output) throws IOException {
        return output instanceof Known ? output : new Known(digest(output), output);
    }

    public String digest(ByteSource output) throws IOException {
        return output instanceof Known known
                ? known.digest()
                : new Digest().addContent(output).hex();
    }

    /** A file is read only if its size, its times or its place on the disk are new. */
    public String digest(Path file) throws IOException {
        String stamp = stampOf(file);
        String known = stamp == null ? null : shared().digests.get(stamp);
        if (known != null) {
            return known;
        }
        String key = stamp == null || Files.size(file) < SMALL_FILE
                ? null
                : key("digest").add(stamp).hex();
        String stored = key == null ? null : findFact(key);
        String digest = stored != null ? stored : new Digest().addContent(file).hex();
        if (stamp != null && stamp.equals(stampOf(file))) {
            shared().digests.put(stamp, digest);
            if (key != null && stored == null) {
                put(key, digest);
            }
        }
        return digest;
    }

    /**
     * Changes with the file's content, since no program can set its ctime. Null if it changed so lately that a further
     * change could get the same time.
     */
    private static @Nullable String stampOf(Path file) throws IOException {
        Map<String, Object> facts = Files.readAttributes(file, "unix:ctime,size,ino,dev");
        Instant changed = ((FileTime) requireNonNull(facts.get("ctime"))).toInstant();
        long tickMillis = changed.getNano() == 0 ? 2000 : 50;
        return changed.toEpochMilli() + tickMillis > System.currentTimeMillis()
                ? null
                : changed.getEpochSecond() + "." + changed.getNano() + " " + facts.get("size") + " " + facts.get("ino")
                        + " " + facts.get("dev") + " " + file;
    }

    /** Keeps an output if it is small enough, and returns its digest. Equal outputs are kept once. */
    public String keep(ByteSource output) throws IOException {
        String digest = digest(output);
        if (shared().keptOutputs.add(digest)) {
            byte[] bytes = output.head(LARGEST_OUTPUT + 1);
            if (bytes.length <= LARGEST_OUTPUT) {
                shared().entries.put(digest, bytes);
            }
        }
        return digest;
    }

    /** Opening it throws {@link NotStored} if it was too large, or has been dropped. */
    public ByteSource output(String digest) {
        return new Known(digest, () -> {
            byte[] bytes = shared().entries.find(digest);
            if (bytes == null) {
                throw new NotStored();
            }
            return new ByteArrayInputStream(bytes);
        });
    }

    /** The files below a directory, by relative path; null if they are too large to keep. */
    public static @Nullable Map<String, byte[]> filesIn(Path directory) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        return addFiles(directory, directory, files, LARGEST_OUTPUT) < 0 ? null : files;
    }

    private static long addFiles(Path top, Path folder, Map<String, byte[]> files, long room) throws IOException {
        long left = room;
        for (Path entry : FileTrees.list(folder)) {
            left = Files.isDirectory(entry) ? addFiles(top, entry, files, left) : left - Files.size(entry);
            if (left < 0) {
                break;
            } else if (Files.isRegularFile(entry)) {
                files.put(top.relativize(entry).toString(), Files.readAllBytes(entry));
            }
        }
        return left;
    }

    /** Counts a run of a program for {@link #summary}. A reused one is from an earlier command. */
    public void count(boolean wasReused) {
        if (shared != null) {
            (wasReused ? shared.reused : shared.ran).incrementAndGet();
        }
    }

    /** How much was reused, in words; empty if nothing was. */
    public Optional<String> summary() {
        long reused = shared == null ? 0 : shared.reused.get();
        return reused == 0
                ? Optional.empty()
                : Optional.of("reused " + reused + " of "
                        + (reused + shared().ran.get()) + " runs; --fresh runs them all again");
    }

    /** Brings the store within its size. Call it when the command ends. */
    public void settle() {
        if (shared != null) {
            shared.entries.settle();
        }
    }
}
