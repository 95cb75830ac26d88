package dev.assay.grader.measure.jmh;

import dev.assay.grader.measure.Duet;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings two forks onto one core at one instant. They start and warm up wherever there is room, since compiling on a
 * shared core takes several times as long. Each is then stopped in a spare last warm-up iteration, and
 * pinned. Once that iteration's time is up for both, they go on together, so their measured iterations meet
 * the same noise.
 */
final class ForkBarrier {
    private static final int PERIOD_MILLIS = 8;

    /** By this time into an iteration, its clock has started. */
    private static final long SETTLING_NANOS = 15_000_000;

    /** The side that ends last has the core to itself for this share of its measured time, at most. */
    private static final double MOST_SKEW = 0.04;

    private static final Pattern ANNOUNCEMENT = Pattern.compile("(# Warmup )?Iteration +(\\d+):");

    final Party old = new Party();
    final Party now = new Party();

    private final SharedCore sharedCore;
    private final Iterations iterations;

    private boolean released;
    private boolean spoilt;

    /** The core that duets share, and the program that pins threads to it. */
    record SharedCore(Duet duet, Path taskset) {}

    /** {@code iterations} includes the spare one. */
    ForkBarrier(SharedCore sharedCore, Iterations iterations) {
        this.sharedCore = sharedCore;
        this.iterations = iterations;
    }

    /** Whether both forks were pinned, and stayed in step until their last iteration. */
    synchronized boolean wasKept() {
        return !spoilt
                && old.lastBegan != null
                && now.lastBegan != null
                && Math.abs(old.lastBegan - now.lastBegan)
                        <= MOST_SKEW * (double) iterations.measuringNanos() + 2e6 * PERIOD_MILLIS;
    }

    private synchronized void releaseIfDue() throws IOException {
        if (released || !old.isReady() || !now.isReady()) {
            return;
        }
        released = true;
        List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", "kill -s CONT \"$@\"", "sh"));
        Stream.of(old.stopped, now.stopped)
                .filter(fork -> fork != null && fork.isAlive())
                .forEach(fork -> words.add(Long.toString(fork.pid())));
        spoilt |= !run(words);
    }

    private static boolean run(List<String> words) throws IOException {
        return new ProcessBuilder(words)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                == 0;
    }

    /** One fork's part. */
    final class Party implements ForkMonitor {
        private long logBytes;
        private String logEnd = "";
        private boolean measuring;
        private @Nullable Long spareBegan;
        private @Nullable Long lastBegan;
        private volatile @Nullable ProcessHandle stopped;
        private volatile long readyAt;
        private volatile boolean arrived;
        private volatile boolean left;

        @Override
        public int periodMillis() {
            return PERIOD_MILLIS;
        }

        @Override
        public void poll(long hostPid, Path log) throws IOException {
            follow(log);
            if (!arrived && spareBegan != null && System.nanoTime() - spareBegan >= SETTLING_NANOS) {
                boolean inTime = !measuring && stopAndPin(hostPid);
                synchronized (ForkBarrier.this) {
                    spoilt |= !inTime;
                }
                readyAt = spareBegan + SETTLING_NANOS + iterations.warmupNanos();
                arrived = true;
            }
            releaseIfDue();
        }

        /** Its fork has ended, perhaps early, and the other must not wait for it. */
        void leave() {
            left = true;
        }

        private boolean isReady() {
            return left || (arrived && System.nanoTime() - readyAt >= 0);
        }

        private void follow(Path log) throws IOException {
            if (log.toFile().length() <= logBytes) {
                return;
            }
            try (InputStream in = Files.newInputStream(log)) {
                in.skipNBytes(logBytes);
                byte[] fresh = in.readNBytes(1 << 20);
                logBytes += fresh.length;
                logEnd += new String(fresh, StandardCharsets.ISO_8859_1);
            }
            int used = Math.max(0, logEnd.length() - 40);
            for (Matcher found = ANNOUNCEMENT.matcher(logEnd); found.find(); used = Math.max(used, found.end())) {
                boolean warmup = found.group(1) != null;
                measuring |= !warmup;
                if (warmup && found.group(2).equals(Integer.toString(iterations.warmups()))) {
                    spareBegan = System.nanoTime();
                } else if (!warmup && found.group(2).equals(Integer.toString(iterations.measured()))) {
                    lastBegan = System.nanoTime();
                }
            }
            logEnd = logEnd.substring(used);
        }

        private boolean stopAndPin(long hostPid) throws IOException {
            ProcessHandle fork = ForkMonitor.forkOf(hostPid).orElse(null);
            if (fork == null) {
                return false;
            }
            stopped = fork;
            String pid = Long.toString(fork.pid());
            // All threads move, or the scheduler would count those elsewhere against this fork's share of the core.
            String mask = BigInteger.ONE.shiftLeft(sharedCore.duet().core()).toString(16);
            return run(List.of(
                    "/bin/sh",
                    "-c",
                    "kill -s STOP \"$1\" && exec \"$2\" -a -p \"$3\" \"$1\"",
                    "sh",
                    pid,
                    sharedCore.taskset().toString(),
                    mask));
        }
    }
}
