package dev.assay.grader.measure.jmh;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.support.encoding.ByteSource;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Watches a fork's threads through Linux's scheduler statistics, to tell whether a duet fits it. A duet would hide
 * waiting and parallel work. Time spent ready but without a core counts as busy, so other load does not mislead it.
 */
final class ThreadProfiler implements ForkMonitor {

    static final String TOO_SHORT = "its threads could not be watched for long enough";

    private static final long SHORTEST_NANOS = 200_000_000;
    private static final long TICK_NANOS = 10_000_000;
    private static final double MOST_WAITING = 0.2;

    /** Linux counts a thread's time in steps, so two alike forks can seem this far apart. */
    private static final double WAITING_SLACK = 0.02;

    private static final double MOST_BESIDE = 0.15;

    /** The benchmark stands still while these run. */
    private static final Pattern PAUSING = Pattern.compile("VM Thread|(Par)?GC Thread.*");

    /** The JVM's other helpers. Linux cuts names to 15 characters. */
    private static final Pattern HELPING =
            Pattern.compile("C[12] Compiler.*|G1 .*|Z[A-Z].*|Shenandoah.*|Sweeper.*|JVMCI.*");

    private final List<Snapshot> snapshots = new ArrayList<>();
    private long fork;

    /** What a thread has had so far. */
    record Use(String name, long ranNanos, long queuedNanos) {}

    /**
     * The fork at one moment.
     *
     * @param cpuNanos the whole process's, with threads that have ended
     * @param stolenNanos what a hypervisor has taken from the machine, which counts as neither running nor queued
     */
    record Snapshot(long atNanos, long cpuNanos, long stolenNanos, Map<String, Use> threads) {}

    /**
     * How a fork spent its measured time, in shares of it.
     *
     * @param beside the work of threads other than the busiest one and the JVM's own
     */
    record ThreadProfile(double beside, double waiting) {}

    @Override
    public int periodMillis() {
        return 50;
    }

    /** A host's earlier child was only JMH trying out the JVM. */
    @Override
    public void poll(long hostPid, Path log) {
        long child = fork != 0 && new File("/proc/" + fork).exists()
                ? fork
                : ForkMonitor.forkOf(hostPid).map(ProcessHandle::pid).orElse(0L);
        if (child == 0) {
            return;
        }
        if (child != fork) {
            fork = child;
            snapshots.clear();
        }
        try {
            Path process = Path.of("/proc", Long.toString(child));
            Map<String, Use> threads = new HashMap<>();
            for (String id : requireNonNullElse(process.resolve("task").toFile().list(), new String[0])) {
                Path task = process.resolve("task").resolve(id);
                String[] times = read(task.resolve("schedstat")).split(" ");
                threads.put(
                        id, new Use(read(task.resolve("comm")), Long.parseLong(times[0]), Long.parseLong(times[1])));
            }
            String stat = read(process.resolve("stat"));
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
            long stolen = Long.parseLong(read(Path.of("/proc/stat")).split("\\s+")[8]) * TICK_NANOS;
            snapshots.add(new Snapshot(
                    System.nanoTime(),
                    (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * TICK_NANOS,
                    stolen,
                    threads));
        } catch (IOException | NumberFormatException | IndexOutOfBoundsException e) {
            // A thread or the fork ended while it was read. The next sample will do.
        }
    }

    private static String read(Path file) throws IOException {
        return new String(ByteSource.of(file).head(1024), StandardCharsets.ISO_8859_1).strip();
    }

    /** Why a duet does not fit two forks; empty if it does. */
    static Optional<String> objection(Optional<ThreadProfile> old, Optional<ThreadProfile> now, double threshold) {
        List<ThreadProfile> seen = Stream.concat(old.stream(), now.stream()).toList();
        if (seen.stream().anyMatch(threadProfile -> threadProfile.beside() > MOST_BESIDE)) {
            return Optional.of(Workload.THREADED);
        }
        if (seen.stream().anyMatch(threadProfile -> threadProfile.waiting() > MOST_WAITING)) {
            return Optional.of("it spends time waiting");
        }
        if (seen.size() < 2) {
            return Optional.of(TOO_SHORT);
        }
        return Math.abs(seen.get(0).waiting() - seen.get(1).waiting()) > Math.max(WAITING_SLACK, threshold / 2)
                ? Optional.of("one side waits more")
                : Optional.empty();
    }

    /** That of the fork that has just ended; empty if it was too short to tell. */
    Optional<ThreadProfile> threadProfile(long measuredNanos) {
        return threadProfile(snapshots, measuredNanos);
    }

    static Optional<ThreadProfile> threadProfile(List<Snapshot> snapshots, long measuredNanos) {
        // The last samples may show the fork winding up.
        int last = snapshots.size() - 3;
        int first = last;
        while (first > 0
                && snapshots.get(last).atNanos() - snapshots.get(first).atNanos()
                        < Math.max(SHORTEST_NANOS, measuredNanos * 2 / 3)) {
            first--;
        }
        if (last < 1 || snapshots.get(last).atNanos() - snapshots.get(first).atNanos() < SHORTEST_NANOS) {
            return Optional.empty();
        }
        return Optional.of(threadProfile(snapshots.get(first), snapshots.get(last)));
    }

    private static ThreadProfile threadProfile(Snapshot from, Snapshot to) {
        Use busiest = new Use("", 0, 0);
        long paused = 0;
        long own = to.cpuNanos() - from.cpuNanos();
        for (Map.Entry<String, Use> thread : to.threads().entrySet()) {
            Use end = thread.getValue();
            Use start = from.threads().getOrDefault(thread.getKey(), new Use("", 0, 0));
            Use use = new Use(end.name(), end.ranNanos() - start.ranNanos(), end.queuedNanos() - start.queuedNanos());
            if (PAUSING.matcher(use.name()).matches()) {
                paused = Math.max(paused, use.ranNanos() + use.queuedNanos());
                own -= use.ranNanos();
            } else if (HELPING.matcher(use.name()).matches()) {
                own -= use.ranNanos();
            } else if (use.ranNanos() > busiest.ranNanos()) {
                busiest = use;
            }
        }
        double span = (double) (to.atNanos() - from.atNanos());
        long busy = busiest.ranNanos() + busiest.queuedNanos() + paused + to.stolenNanos() - from.stolenNanos();
        return new ThreadProfile((double) (own - busiest.ranNanos()) / span, Math.max(0, 1 - (double) busy / span));
    }
}
