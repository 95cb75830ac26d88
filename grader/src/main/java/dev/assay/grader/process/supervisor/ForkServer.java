package dev.assay.grader.process.supervisor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A started Python interpreter in one of a supervisor's slots, and what its start cost.
 *
 * @param startBytes its resident memory once the modules were loaded
 * @param untouchedBytes the part of that which a forked child does not show: pages of libraries that only the start uses
 */
record ForkServer(int slot, long startCpuNanos, long startWallNanos, long startBytes, long untouchedBytes) {
    /** {@code FORK_SERVERS} in {@code supervisor.h}. */
    static final int SLOTS = 4;

    /** The share of a limit from which a cold start decides. */
    private static final double NEAR = 0.7;

    /** Replaces the slot's server by one for launches like this. Null if it cannot start, or prints anything of its own. */
    static @Nullable ForkServer start(SupervisorRunner runner, int slot, Launch like, List<String> modules)
            throws IOException {
        List<String> command =
                new ArrayList<>(List.of(like.command().get(0), like.command().get(1), "-c", source()));
        command.addAll(modules);
        Outcome outcome = runner.startServer(
                slot, Launch.of(command, like.environment(), like.limits()).confinedTo(like.sandboxPaths()));
        String[] costs = new String(outcome.output().head(100), UTF_8).split(" ");
        if (!outcome.exitedWith(0) || !outcome.stderr().text().isEmpty() || costs.length != 3) {
            return null;
        }
        try {
            long cpu = Long.parseLong(costs[0]);
            long bytes = Long.parseLong(costs[1]);
            long untouched = Math.max(0, bytes - Long.parseLong(costs[2]));
            return new ForkServer(slot, cpu, Math.min(cpu, outcome.usage().wallNanos()), bytes, untouched);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static String source() throws IOException {
        try (InputStream in = ForkServer.class.getResourceAsStream("/dev/assay/grader/process/fork_server.py")) {
            return new String(requireNonNull(in).readAllBytes(), UTF_8);
        }
    }

    /** A forked run's outcome, with the time and memory that a start of its own would have added. */
    Outcome withStartCost(Outcome forked) {
        Outcome.Usage own = forked.usage();
        if (own.cpuNanos() == Outcome.Usage.UNKNOWN) {
            return forked;
        }
        var usage = new Outcome.Usage(
                own.cpuNanos() + startCpuNanos,
                own.wallNanos() + startWallNanos,
                Math.max(startBytes, own.peakBytes() + untouchedBytes),
                own.outputBytes(),
                own.queuedNanos(),
                own.endedAtNanos(),
                startWallNanos,
                Outcome.Usage.UNKNOWN);
        return forked.withUsage(usage);
    }

    /** Whether a forked run and a cold one might differ on a case that ends like this, whatever its output. */
    boolean leavesDoubt(Outcome outcome, Limits limits) {
        Outcome.Usage usage = outcome.usage();
        if (outcome.stop() != StopReason.ENDED) {
            return outcome.stop() == StopReason.CPU_LIMIT
                    || outcome.stop() == StopReason.WALL_LIMIT
                    || outcome.stop() == StopReason.MEMORY_LIMIT;
        }
        return isNear(usage.cpuNanos(), limits.cpuNanos())
                || isNear(usage.wallNanos(), limits.wallNanos())
                || isNear(usage.peakBytes(), limits.memoryBytes())
                // A run of several processes shares some of its pages with the server.
                || (limits.memoryBytes() > 0 && usage.peakBytes() + startBytes > limits.memoryBytes())
                || outcome.signal() != 0
                || outcome.stderr().text().contains("RecursionError");
    }

    private static boolean isNear(long used, long limit) {
        return limit > 0 && (double) used > NEAR * (double) limit;
    }
}
