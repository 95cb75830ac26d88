package dev.assay.grader.process;

import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.encoding.ByteSource;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended, before anyone judges it.
 *
 * @param signal the signal that ended it, or 0
 * @param output readable until its runner's next run
 * @param fault what went wrong, after {@link StopReason#FAULT} or {@link StopReason#NOT_STARTED}. Else it is
 *     empty, or names a file that the run could not create because the sandbox lacks its namespaces.
 * @param refusedBytes its largest request for more memory than the machine has, or 0
 */
@Buildable
public record Outcome(
        StopReason stop,
        int exitCode,
        int signal,
        Usage usage,
        ByteSource output,
        Stderr stderr,
        String fault,
        long refusedBytes)
        implements OutcomeBuilder.With {

    /**
     * What all of a run's processes used. A value that was not measured is {@link #UNKNOWN}.
     *
     * @param queuedNanos how long it was ready to run without a core. At the wall limit, this is the longest of any
     *     thread. After a run that ended by itself under {@link Launch#measuresQueueing}, it is a lower bound of the sum
     *     over all threads. Otherwise it is not measured.
     * @param endedAtNanos on a clock that the runners of one kind share
     * @param sparedNanos the part of the wall time that stands for an interpreter's start, which a forked run is spared
     * @param instructions from the processor's counter, under {@link Launch#countingInstructions} and where it can be read
     */
    public record Usage(
            long cpuNanos,
            long wallNanos,
            long peakBytes,
            long outputBytes,
            long queuedNanos,
            long endedAtNanos,
            long sparedNanos,
            long instructions) {
        public static final long UNKNOWN = -1;
        static final Usage NONE = new Usage(UNKNOWN, UNKNOWN, UNKNOWN, 0, UNKNOWN, UNKNOWN);

        public Usage(
                long cpuNanos, long wallNanos, long peakBytes, long outputBytes, long queuedNanos, long endedAtNanos) {
            this(cpuNanos, wallNanos, peakBytes, outputBytes, queuedNanos, endedAtNanos, 0, UNKNOWN);
        }

        public @Nullable Double cpuSeconds() {
            return cpuNanos < 0 ? null : (double) cpuNanos / 1e9;
        }

        public @Nullable Double wallSeconds() {
            return wallNanos < 0 ? null : (double) wallNanos / 1e9;
        }

        public @Nullable Long peakMemoryBytes() {
            return peakBytes < 0 ? null : peakBytes;
        }
    }

    /** A run that never took place. */
    public static Outcome without(StopReason stop, String fault) {
        return new Outcome(stop, 0, 0, Usage.NONE, ByteSource.of(new byte[0]), Stderr.EMPTY, fault, 0);
    }

    /** Whether it was so short that the cost of starting it matters. The supervisor uses the same threshold. */
    public boolean isTiny() {
        return stop == StopReason.ENDED && usage.wallNanos() - usage.sparedNanos() < 10_000_000;
    }

    /** Whether it was forked from a started interpreter. */
    public boolean wasForked() {
        return usage.sparedNanos() > 0;
    }

    /**
     * Whether it was ended by SIGHUP, SIGINT, SIGKILL or SIGTERM. A scheduler or a shutdown sends those to every
     * process of a job, and may reach the program before us. That must not be recorded as its crash.
     */
    public boolean wasToldToEnd() {
        int number = status() - 128;
        return stop == StopReason.ENDED && (number == 1 || number == 2 || number == 9 || number == 15);
    }

    /** The exit status, as a shell would report it. */
    public int status() {
        return signal == 0 ? exitCode : 128 + signal;
    }

    /** Whether it ended by itself with this exit code. */
    public boolean exitedWith(int code) {
        return stop == StopReason.ENDED && signal == 0 && exitCode == code;
    }
}
