package dev.assay.grader.process.plain;

import dev.assay.grader.support.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A process and every descendant that sampling has seen, for the plain-Java runner. */
final class ProcessTree {
    private final Map<ProcessHandle, Long> cpuNanos = new LinkedHashMap<>();
    private final Set<ProcessHandle> live = new LinkedHashSet<>();
    private final ProcessHandle root;
    private long residentBytes;

    ProcessTree(ProcessHandle root) {
        this.root = root;
        live.add(root);
    }

    void sample() {
        discover();
        residentBytes = 0;
        Map<ProcessHandle, Long> shares = new LinkedHashMap<>();
        for (ProcessHandle process : live) {
            process.info().totalCpuDuration().ifPresent(used -> cpuNanos.put(process, used.toNanos()));
            shares.put(process, process.equals(root) ? 0 : residentBytes(process));
        }
        // When a process ends during the sum, the later shares grow. The smaller of two readings counts no page twice.
        shares.forEach((process, share) ->
                residentBytes += size() > 1 && share > 0 ? Math.min(share, residentBytes(process)) : share);
    }

    /** A handle knows its process's start time, so a reused id is never taken for it. */
    private void discover() {
        live.removeIf(process -> !process.isAlive());
        Set<ProcessHandle> covered = new HashSet<>();
        for (ProcessHandle process : List.copyOf(live)) {
            if (covered.add(process)) {
                process.descendants().forEach(covered::add);
            }
        }
        live.addAll(covered);
    }

    /** Shared pages count once. It is 0 where the system has no /proc. */
    private static long residentBytes(ProcessHandle process) {
        try {
            for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/smaps_rollup"))) {
                if (line.startsWith("Pss:")) {
                    return Long.parseLong(line.replaceAll("\\D", "")) * Units.KIB;
                }
            }
        } catch (IOException e) {
            // It has just ended, or this is not Linux.
        }
        return 0;
    }

    long residentBytes() {
        return residentBytes;
    }

    boolean knowsCpuTime() {
        return cpuNanos.values().stream().anyMatch(used -> used > 0) || Files.exists(Path.of("/proc/self/stat"));
    }

    long cpuNanos() {
        return cpuNanos.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The live processes below the root. */
    int size() {
        return live.size() - 1;
    }

    void kill() {
        discover();
        live.forEach(ProcessHandle::destroyForcibly);
        live.clear();
    }
}
