package dev.assay.grader.process.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A folder with one file for each key, of a bounded size. Thread-safe.
 *
 * <p>A file starts with a CRC-32 of its key and content. One that is damaged, cut short or being written by another
 * command fails that check and is a miss, so commands share the folder without a lock.
 */
final class Entries {
    /** Each command appends the bytes that it added, so that the folder is listed only when it may be too large. */
    private static final String LEDGER = "assay-size";

    /** Starts the name of each folder of entries. The directory may be the user's, and nothing else in it is touched. */
    private static final String FOLDER = "assay-";

    private static final int BLOCK = 4096;

    private final Path directory;
    private final long maxBytes;
    private long unlisted;

    Entries(Path directory, long maxBytes) {
        this.directory = directory;
        this.maxBytes = maxBytes;
    }

    byte @Nullable [] find(String key) {
        File file = fileOf(key);
        try (InputStream in = new FileInputStream(file)) {
            byte[] head = in.readNBytes(Integer.BYTES);
            byte[] content = file.length() > maxBytes ? null : in.readAllBytes();
            if (content == null
                    || head.length < Integer.BYTES
                    || ByteBuffer.wrap(head).getInt() != checksum(key, content)) {
                return null;
            }
            file.setLastModified(System.currentTimeMillis());
            return content;
        } catch (IOException e) {
            return null;
        }
    }

    /** An entry that cannot be written, or would take over an eighth of the room, is left out. */
    void put(String key, byte[] content) {
        if (content.length > maxBytes / 8) {
            return;
        }
        File file = fileOf(key);
        try {
            makeFolder(FileTrees.parent(file.toPath()));
        } catch (IOException e) {
            return;
        }
        try (OutputStream out = new FileOutputStream(file)) {
            out.write(ByteBuffer.allocate(Integer.BYTES)
                    .putInt(checksum(key, content))
                    .array());
            out.write(content);
        } catch (IOException e) {
            // Its run is repeated next time.
        }
        added(onDisk(Integer.BYTES + content.length));
    }

    void remove(String key) {
        fileOf(key).delete();
    }

    /** Only its owner may enter it, since outputs show what secret cases hold. */
    private static void makeFolder(Path folder) throws IOException {
        if (!folder.toFile().exists()) {
            Files.createDirectories(FileTrees.parent(folder));
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
    }

    private File fileOf(String key) {
        return new File(directory.toFile(), FOLDER + key.charAt(0) + "/" + key);
    }

    private static int checksum(String key, byte[] content) {
        CRC32 crc = new CRC32();
        crc.update(key.getBytes(UTF_8));
        crc.update(content);
        return (int) crc.getValue();
    }

    private static long onDisk(long bytes) {
        return (bytes + BLOCK - 1) / BLOCK * BLOCK;
    }

    private synchronized void added(long bytes) {
        unlisted += bytes;
        if (unlisted > maxBytes / 32) {
            settle();
        }
    }

    /** Enters what was added in the ledger, and drops the entries that were used longest ago if there are too many. */
    synchronized void settle() {
        Path ledger = directory.resolve(LEDGER);
        try {
            boolean isNew = !Files.exists(ledger);
            if (unlisted > 0) {
                try (OutputStream out = new FileOutputStream(ledger.toFile(), true)) {
                    out.write((unlisted + "\n").getBytes(UTF_8));
                }
                unlisted = 0;
            }
            if (sumOf(ledger) > maxBytes || isNew) {
                Files.writeString(ledger, shrink() + "\n");
            }
        } catch (IOException e) {
            // There is no folder yet, or it cannot be written.
        }
    }

    private static long sumOf(Path ledger) throws IOException {
        long sum = 0;
        try {
            for (String line : new String(Files.readAllBytes(ledger), UTF_8).split("\n", 0)) {
                sum += Long.parseLong(line);
            }
        } catch (NumberFormatException e) {
            return Long.MAX_VALUE;
        }
        return sum;
    }

    /** Leaves a quarter of the room free, so that this is rare. Returns the size that remains. */
    private long shrink() throws IOException {
        record Entry(Path file, long bytes, long usedAt) {}
        List<Entry> all = new ArrayList<>();
        for (Path folder : FileTrees.list(directory)) {
            boolean isOwn = FileNames.name(folder).matches(FOLDER + "[0-9a-f]") && Files.isDirectory(folder);
            for (Path file : isOwn ? FileTrees.list(folder) : List.<Path>of()) {
                try {
                    BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
                    all.add(new Entry(
                            file, onDisk(facts.size()), facts.lastModifiedTime().toMillis()));
                } catch (IOException e) {
                    // Another command has dropped it.
                }
            }
        }
        all.sort(Comparator.comparingLong(Entry::usedAt));
        long total = all.stream().mapToLong(Entry::bytes).sum();
        for (Entry entry : all) {
            if (total > maxBytes / 4 * 3) {
                Files.deleteIfExists(entry.file());
                total -= entry.bytes();
            }
        }
        return total;
    }
}
