package dev.assay.grader.support.files;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** Unpacks untrusted tar files, plain or compressed with gzip or bzip2. Links and devices are left out. */
public final class TarArchives {
    /** Entries that are not wanted must be read too, up to this many times the budget. */
    private static final int READ_FACTOR = 4;

    /** The library holds an entry's headers in memory. */
    private static final long MAX_HEADER_BYTES = 1 << 16;

    private static final long MAX_PADDING_BYTES = 16 * Units.MIB;

    private static final String REPACK = "pack the folder again, as a zip";

    private TarArchives() {}

    /** Stops a stream at a limit that can be moved. */
    private static final class Limited extends ProxyInputStream {
        private long position;
        private long limit;

        Limited(InputStream in) {
            super(in);
        }

        @Override
        protected void afterRead(int count) throws IOException {
            position += Math.max(0, count);
            if (position > limit) {
                throw new IOException("an entry's header, or the padding at its end, is too long");
            }
        }

        @Override
        public long skip(long count) throws IOException {
            return Math.max(0, read(new byte[(int) Math.min(count, 1 << 16)]));
        }
    }

    /** The library takes a stream that is cut off between two entries, or inside a header, for one that has ended. */
    private static final class Entries extends TarArchiveInputStream {
        private boolean sawEnd;

        Entries(InputStream in) {
            super(in, "UTF-8");
        }

        @Override
        protected boolean isEOFRecord(byte @Nullable [] record) {
            boolean isEnd = super.isEOFRecord(record);
            sawEnd |= isEnd && record != null;
            return isEnd;
        }
    }

    /** @throws InputException if it is damaged, or reaches outside the directory */
    public static void untar(Path tar, Path into, String where, UnpackBudget budget) {
        try (InputStream file = new BufferedInputStream(Files.newInputStream(tar));
                Limited limited = new Limited(decompressed(file));
                Entries in = new Entries(limited)) {
            limited.limit = MAX_HEADER_BYTES;
            for (TarArchiveEntry entry = in.getNextEntry();
                    entry != null && !budget.isCancelled();
                    entry = in.getNextEntry()) {
                if (!entry.isCheckSumOK()) {
                    throw new IOException("an entry's header has a wrong checksum");
                }
                long size = Math.max(entry.getSize(), entry.getRealSize());
                if (size > READ_FACTOR * budget.maxBytes() - limited.position) {
                    throw new UnpackBudget.Exceeded("it unpacks to more than " + Units.size(budget.maxBytes()));
                }
                limited.limit = limited.position + size + MAX_HEADER_BYTES;
                if (isRegular(entry) && budget.takes(entry.getName(), size)) {
                    budget.requireRoom(into, size);
                    Path target = into.resolve(relativePath(entry, where));
                    Files.createDirectories(FileTrees.parent(target));
                    Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
                }
            }
            if (!budget.isCancelled()) {
                if (!in.sawEnd) {
                    throw new IOException("it is cut off");
                }
                // The checksum of a compressed stream is at its end.
                limited.limit = limited.position + MAX_PADDING_BYTES;
                limited.transferTo(OutputStream.nullOutputStream());
            }
        } catch (IOException | IllegalArgumentException e) {
            String reason = e instanceof IOException failure ? FileTrees.reason(failure) : "it is damaged";
            throw new InputException(where, "cannot unpack it as a tar file: " + reason, REPACK);
        }
    }

    private static boolean isRegular(TarArchiveEntry entry) {
        return !(entry.isDirectory()
                || entry.isSymbolicLink()
                || entry.isLink()
                || entry.isFIFO()
                || entry.isBlockDevice()
                || entry.isCharacterDevice());
    }

    private static InputStream decompressed(InputStream in) throws IOException {
        in.mark(3);
        byte[] magic = in.readNBytes(3);
        in.reset();
        if (magic.length == 3 && magic[0] == 0x1f && magic[1] == (byte) 0x8b) {
            return new GZIPInputStream(in, 1 << 16);
        }
        return BZip2CompressorInputStream.matches(magic, magic.length) ? new BZip2CompressorInputStream(in, true) : in;
    }

    /** @throws InvalidPathException if no file can have its name */
    private static Path relativePath(TarArchiveEntry entry, String where) {
        Path path = FileNames.path(entry.getName().replaceFirst("^/++", "")).normalize();
        if (path.startsWith("..") || path.toString().isEmpty()) {
            throw new InputException(
                    where, "the entry " + Text.quote(entry.getName()) + " would land outside its folder", REPACK);
        }
        return path;
    }
}
