package dev.assay.grader.process;

import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.Units;
import java.time.Duration;

/**
 * What one run may use. A limit of 0 is no limit.
 *
 * @param memoryBytes peak resident memory of all its processes together
 */
@Buildable
public record Limits(long cpuNanos, long wallNanos, long memoryBytes, long outputBytes) implements LimitsBuilder.With {
    public static final Limits NONE = new Limits(0, 0, 0, 0);

    public static final int MAX_PROCESSES = 128;
    public static final int MAX_THREADS = 1024;
    public static final int MAX_FILES = 10_000;

    private static final long SECOND = 1_000_000_000L;
    private static final long LONGEST_GRACE = 80_000_000L;

    /** Limits whose wall time is twice the CPU time, plus a second. */
    public static Limits of(Duration cpu, long memoryBytes, long outputBytes) {
        return new Limits(cpu.toNanos(), cpu.isZero() ? 0 : 2 * cpu.toNanos() + SECOND, memoryBytes, outputBytes);
    }

    public Limits withWallScaled(double factor) {
        return withWallNanos(Math.round((double) wallNanos * factor));
    }

    /** How much a run may keep in its scratch directory. An output file of the largest size fits. */
    public long fileBytes() {
        return Math.max(256 * Units.MIB, 2 * outputBytes);
    }

    /** When a run is stopped. It is a little past the limit, so that a near miss can be told from an endless loop. */
    public long cpuCutoffNanos() {
        return cpuNanos + Math.min(LONGEST_GRACE, cpuNanos / 5);
    }

    /**
     * More than the memory limit, so that deep recursion meets that limit first. Each new thread reserves this much,
     * and the kernel refuses a reservation that is larger than the machine's memory.
     */
    public long stackBytes() {
        return memoryBytes == 0 ? 0 : Math.min(memoryBytes + 64 * Units.MIB, SystemLimits.largestReservation());
    }
}
