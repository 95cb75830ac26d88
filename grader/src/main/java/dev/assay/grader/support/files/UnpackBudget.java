package dev.assay.grader.support.files;

import dev.assay.grader.support.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;

/** How much some archives may unpack to, together, and which of their entries are wanted. Not thread-safe. */
public final class UnpackBudget {
    /** The files are copied twice more, for the build and for the cache. */
    private static final int COPIES = 3;

    private final long maxBytes;
    private final int maxEntries;
    private final BiPredicate<String, Long> isWanted;
    private final BooleanSupplier isCancelled;
    private long bytes;
    private int entries;

    /** The archives are larger than the budget. */
    public static final class Exceeded extends RuntimeException {
        Exceeded(String message) {
            super(message);
        }
    }

    /** {@code isWanted} gets an entry's name and size. */
    public UnpackBudget(
            long maxBytes, int maxEntries, BiPredicate<String, Long> isWanted, BooleanSupplier isCancelled) {
        this.maxBytes = maxBytes;
        this.maxEntries = maxEntries;
        this.isWanted = isWanted;
        this.isCancelled = isCancelled;
    }

    /** Whether to unpack an entry. If so, it is counted. */
    boolean takes(String name, long size) {
        if (!isWanted.test(name, size)) {
            return false;
        }
        if (++entries > maxEntries || size < 0 || size > maxBytes - bytes) {
            throw new Exceeded("it unpacks to more than " + maxEntries + " files or " + Units.size(maxBytes));
        }
        bytes += size;
        return true;
    }

    long maxBytes() {
        return maxBytes;
    }

    boolean isCancelled() {
        return isCancelled.getAsBoolean();
    }

    /** Refuses to fill the disk, which others need too. */
    void requireRoom(Path directory, long size) {
        if (size > Units.MIB && size > directory.toFile().getUsableSpace() / COPIES) {
            throw new UncheckedIOException(new IOException("the disk that holds " + directory + " has no room for "
                    + Units.size(size) + "; free some space, or set TMPDIR"));
        }
    }
}
