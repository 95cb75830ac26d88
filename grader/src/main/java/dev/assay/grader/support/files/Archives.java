package dev.assay.grader.support.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.encoding.CleanText;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Unpacks untrusted zips. Names and sizes are checked before anything is written. */
public final class Archives {
    public static final long MAX_BYTES = 8L << 30;
    public static final int MAX_ENTRIES = 250_000;

    /** The zip format's own, in which Windows writes the names of a student's files. */
    private static final String CODE_PAGE = "IBM437";

    private static final int MAX_LINK_BYTES = 4096;
    private static final int MAX_NAME_BYTES = 255;

    /** Enough characters for any extension. */
    private static final int KEPT_END = 10;

    private static final int ZIP64_END_SIGNATURE = 0x06064b50;
    /** From the zip64 end record to the end of a zip with no comment. */
    private static final int ZIP64_TAIL_BYTES = 98;

    private static final String REPACK = "pack the folder again with a common zip tool, without a password";

    private final String where;
    private final Path into;
    private final @Nullable UnpackBudget budget;
    private final byte[] buffer = new byte[1 << 16];
    private final Set<Path> directories = new HashSet<>();

    private Archives(String where, Path into, @Nullable UnpackBudget budget) {
        this.budget = budget;
        this.where = where;
        this.into = into.toAbsolutePath();
    }

    /**
     * Unpacks a zip into a new or empty directory. Inner links and execute bits are kept.
     *
     * @throws InputException if it is damaged, past a limit, or reaches outside the directory
     */
    public static void unzip(Path zip, Path into) {
        unzip(zip, into, zip.toString());
    }

    /** Unpacks a zip that messages call {@code where}. */
    public static void unzip(Path zip, Path into, String where) {
        unzip(zip, into, where, null);
    }

    /** With a budget, it unpacks only the entries that the budget takes, and leaves out links that lead outside. */
    public static void unzip(Path zip, Path into, String where, @Nullable UnpackBudget budget) {
        Archives archives = new Archives(where, into, budget);
        try (SeekableByteChannel channel = Files.newByteChannel(zip)) {
            archives.checkCount(statedCount(channel));
            try (ZipFile file = ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setCharset(UTF_8)
                    .get()) {
                archives.unpack(file);
            }
        } catch (FileAlreadyExistsException e) {
            throw new InputException(
                    where, "two entries have the name " + Text.quote(new File(e.getFile()).getName()), REPACK);
        } catch (FileSystemException e) {
            throw new InputException(
                    where,
                    "cannot unpack it: " + FileTrees.reason(e),
                    "check permissions, free space and the names in the zip");
        } catch (IOException e) {
            IOException cause = e.getCause() instanceof IOException inner ? inner : e;
            throw new InputException(
                    where,
                    "cannot unpack it as a zip: " + FileTrees.reason(cause),
                    "check that the file is whole, or " + REPACK);
        }
    }

    /** The count in a zip64 end record, or 0. It avoids loading the directory of a zip that will be refused. */
    private static long statedCount(SeekableByteChannel channel) throws IOException {
        ByteBuffer tail = ByteBuffer.allocate(ZIP64_TAIL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        channel.position(Math.max(0, channel.size() - ZIP64_TAIL_BYTES)).read(tail);
        channel.position(0);
        return tail.getInt(0) == ZIP64_END_SIGNATURE ? tail.getLong(32) : 0;
    }

    private void checkCount(long entries) {
        if (entries > MAX_ENTRIES) {
            throw new InputException(
                    where,
                    "it has more than " + MAX_ENTRIES + " entries, the limit for a zip",
                    "unpack it yourself and give the folder");
        }
    }

    private void unpack(ZipFile file) throws IOException {
        List<ZipArchiveEntry> entries = Collections.list(file.getEntriesInPhysicalOrder());
        checkCount(entries.size());
        if (budget != null) {
            entries.removeIf(entry -> !budget.takes(name(entry), entry.getSize()));
            budget.requireRoom(
                    into, entries.stream().mapToLong(ZipArchiveEntry::getSize).sum());
        }
        long room = MAX_BYTES;
        for (ZipArchiveEntry entry : entries) {
            relativePath(entry);
            if (entry.getSize() < 0 || entry.getSize() > room) {
                throw new InputException(
                        where,
                        "it unpacks to more than 8 GiB, the limit for a zip",
                        "unpack it yourself and give the folder");
            }
            room -= entry.getSize();
            if (!file.canReadEntryData(entry)) {
                throw refused(entry, "is encrypted, or compressed in an unknown way");
            }
        }
        makeDirectory(into);
        Map<Path, Path> links = new LinkedHashMap<>();
        for (ZipArchiveEntry entry : entries) {
            if (budget != null && budget.isCancelled()) {
                return;
            }
            Path target = into.resolve(relativePath(entry));
            if (name(entry).endsWith("/") || target.equals(into)) {
                makeDirectory(target);
                continue;
            }
            makeDirectory(FileTrees.parent(target));
            if (entry.isUnixSymlink()) {
                Path linked = linkTarget(file, entry);
                if (linked != null) {
                    links.put(target, linked);
                }
            } else {
                write(file, entry, target);
            }
        }
        // Links come last, so nothing is written through one, and each lies in a real directory.
        for (Map.Entry<Path, Path> link : links.entrySet()) {
            Files.createSymbolicLink(link.getKey(), link.getValue());
        }
    }

    private void makeDirectory(Path directory) throws IOException {
        if (directories.add(directory)) {
            Files.createDirectories(directory);
        }
    }

    private void write(ZipFile file, ZipArchiveEntry entry, Path target) throws IOException {
        CRC32 checksum = new CRC32();
        try (InputStream in = open(file, entry);
                OutputStream out = Files.newOutputStream(target, StandardOpenOption.CREATE_NEW)) {
            IOUtils.copyLarge(new CheckedInputStream(in, checksum), out, 0, Math.max(0, entry.getSize()), buffer);
            if (in.read() >= 0) {
                throw refused(entry, "is larger than the zip says");
            }
        }
        if (checksum.getValue() != entry.getCrc()) {
            throw refused(entry, "is damaged: its checksum is wrong");
        }
        if ((entry.getUnixMode() & 0b001_001_001) != 0 && File.separatorChar == '/') {
            Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    private InputStream open(ZipFile file, ZipArchiveEntry entry) throws IOException {
        try {
            return file.getInputStream(entry);
        } catch (NoClassDefFoundError e) {
            // The library says that it supports xz and zstd, but their decoders are in separate jars.
            throw refused(entry, "is compressed in an unknown way");
        }
    }

    /** Normalized, so that {@code ..} stands only at its start and cannot climb out by way of another link. */
    private @Nullable Path linkTarget(ZipFile file, ZipArchiveEntry entry) throws IOException {
        String text;
        try (InputStream in = open(file, entry)) {
            text = CleanText.decode(in.readNBytes(MAX_LINK_BYTES), CODE_PAGE);
        }
        Path target = path(entry, text);
        if (leaves(relativePath(entry).resolveSibling(target).normalize())) {
            if (budget != null) {
                return null;
            }
            throw refused(entry, "is a link to " + Text.quote(text) + ", outside the zip");
        }
        return target.toString().isEmpty() ? Path.of(".") : target;
    }

    private Path relativePath(ZipArchiveEntry entry) {
        String name = budget == null ? name(entry) : shortened(name(entry));
        Path path = path(entry, name.equals("/") ? "" : name);
        if (leaves(path)) {
            throw refused(entry, "would land outside the folder that the zip is unpacked in");
        }
        return path;
    }

    /** Cuts the middle out of each name that is too long for a file system, so that one student's cannot stop the class. */
    private static String shortened(String path) {
        String[] names = path.split("/", -1);
        for (int i = 0; i < names.length; i++) {
            String name = names[i];
            if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
                String end = "~" + Integer.toHexString(name.hashCode())
                        + name.substring(name.offsetByCodePoints(name.length(), -KEPT_END));
                CharBuffer start = CharBuffer.wrap(name);
                UTF_8.newEncoder()
                        .encode(start, ByteBuffer.allocate(MAX_NAME_BYTES - end.getBytes(UTF_8).length), true);
                names[i] = name.substring(0, start.position()) + end;
            }
        }
        return String.join("/", names);
    }

    private Path path(ZipArchiveEntry entry, String text) {
        try {
            return FileNames.path(text).normalize();
        } catch (InvalidPathException e) {
            throw refused(entry, "has a name that no file can have");
        }
    }

    private static boolean leaves(Path normalized) {
        return normalized.getRoot() != null || normalized.startsWith("..");
    }

    /** Some Windows tools write backslashes between folders. */
    private static String name(ZipArchiveEntry entry) {
        boolean unicode = entry.getNameSource() == ZipArchiveEntry.NameSource.UNICODE_EXTRA_FIELD;
        return (unicode ? entry.getName() : CleanText.decode(entry.getRawName(), CODE_PAGE)).replace('\\', '/');
    }

    private InputException refused(ZipArchiveEntry entry, String problem) {
        return new InputException(where, "the entry " + Text.quote(name(entry)) + " " + problem, REPACK);
    }
}
