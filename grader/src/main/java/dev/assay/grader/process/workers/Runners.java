package dev.assay.grader.process.workers;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.process.FileTrace;
import dev.assay.grader.process.Runner;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.process.Scratch;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.plain.PlainRunner;
import dev.assay.grader.process.supervisor.ForkingRunner;
import dev.assay.grader.process.supervisor.PackedSupervisor;
import dev.assay.grader.process.supervisor.SupervisorRunner;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/** Finds the best way to run programs on this machine, and hands out {@link Worker}s that use it. Thread-safe. */
public final class Runners implements AutoCloseable {
    public static final String SUPERVISOR = "supervisor";
    public static final String PLAIN_JAVA = "plain-java";

    /** How long a signal to all processes of a job may take to reach the last of them. */
    public static final long SIGNAL_SPREAD_NANOS = 500_000_000;

    private final WorkDirectory work;
    private final Set<SandboxLayer> wanted;
    private final boolean coldStart;
    private final @Nullable Path supervisor;
    private final String whyNoSupervisor;
    private final List<Runner> runners = new ArrayList<>();
    private final Set<String> neverForked = ConcurrentHashMap.newKeySet();
    private final ReadWriteLock machine = new ReentrantReadWriteLock();
    private @Nullable Map<SandboxLayer, String> layers;
    private volatile boolean cancelled;

    /**
     * @param wanted the layers that untrusted programs get, where the kernel has them
     * @param plainOnly whether to do without the supervisor
     * @param coldStart whether to start a new interpreter for each run of a Python program
     */
    public Runners(WorkDirectory work, Set<SandboxLayer> wanted, boolean plainOnly, boolean coldStart) {
        this.coldStart = coldStart;
        this.work = work;
        this.wanted = wanted;
        Path unpacked = null;
        String why = "ASSAY_RUNNER asks for the plain-Java runner";
        try {
            unpacked = plainOnly ? null : PackedSupervisor.unpack(work);
        } catch (IOException e) {
            why = FileTrees.reason(e);
        }
        this.supervisor = unpacked;
        this.whyNoSupervisor = why;
    }

    /** {@link #SUPERVISOR} or {@link #PLAIN_JAVA}. */
    public String kind() {
        return supervisor == null ? PLAIN_JAVA : SUPERVISOR;
    }

    /** Why the plain-Java runner is in use, and what that costs; empty with the supervisor. */
    public Optional<String> shortcomings() {
        return supervisor == null
                ? Optional.of(whyNoSupervisor + ", so " + PlainRunner.SHORTCOMINGS)
                : Optional.empty();
    }

    /** The words that go before a trusted command to make a {@link FileTrace} in {@code log}; none without the supervisor. */
    public List<String> tracer(Path log) {
        return supervisor == null ? List.of() : List.of(supervisor.toString(), "--trace", log.toString());
    }

    /** Known once a runner for untrusted programs has been made. */
    synchronized Map<SandboxLayer, String> layers() {
        return requireNonNull(layers);
    }

    /** A worker holds the read lock while it has a program running, and the write lock to run one alone. */
    ReadWriteLock machine() {
        return machine;
    }

    boolean hasSandbox() {
        return supervisor != null && !wanted.isEmpty();
    }

    public Worker newWorker() {
        return new Worker(this, work.newPath("worker"));
    }

    synchronized Runner newRunner(Scratch scratch, boolean confines) throws IOException {
        Runner runner;
        if (supervisor == null) {
            runner = new PlainRunner(scratch);
            layers = new LinkedHashMap<>();
            for (SandboxLayer layer : SandboxLayer.values()) {
                layers.put(layer, "needs the supervisor");
            }
        } else {
            SupervisorRunner supervised = new SupervisorRunner(supervisor, confines ? wanted : Set.of(), scratch);
            if (confines && layers == null) {
                layers = supervised.start();
            } else if (confines && layers != null) {
                supervised.expect(layers);
            }
            runner = coldStart ? supervised : new ForkingRunner(supervised, neverForked);
        }
        runners.add(runner);
        return runner;
    }

    /** Ends every run. They, and all later ones, end as {@link StopReason#CANCELLED}. */
    public synchronized void cancel() {
        cancelled = true;
        notifyAll();
        for (Runner runner : runners) {
            runner.cancel();
        }
    }

    /** Waits a moment for a cancellation that may be on its way. */
    public synchronized void awaitCancellation() {
        long deadline = System.nanoTime() + SIGNAL_SPREAD_NANOS;
        try {
            for (long left = SIGNAL_SPREAD_NANOS; !cancelled && left > 0; left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public boolean isCancelled() {
        return cancelled;
    }

    @Override
    public synchronized void close() {
        for (Runner runner : runners) {
            runner.close();
        }
    }
}
