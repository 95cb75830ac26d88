package dev.assay.grader.program.build;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.workers.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Builds many Java submissions in one JVM, in which javac starts and warms up only once. The JVM is an ordinary run in
 * the sandbox, and no code of a submission runs in it. Only successful builds are kept. Thread-safe.
 */
final class JavacBatches {
    private static final int LARGEST_BATCH = 50;

    private final Limits limits;
    private final Store store;

    /** The end of the batch that has taken a job, by the job's key. */
    private final Map<String, CompletableFuture<Void>> taken = new HashMap<>();

    /** Puts a build into the cache. */
    interface Store {
        void keep(Compiler.Job job, Path made, String key, Worker worker) throws IOException, Compiler.Failure;
    }

    private static final class Member {
        final Compiler.Job job;
        final String key;
        String copiedKey = "";

        Member(Compiler.Job job, String key) {
            this.job = job;
            this.key = key;
        }
    }

    /** {@code limits} are for each submission. */
    JavacBatches(Limits limits, Store store) {
        this.limits = limits;
        this.store = store;
    }

    /** Builds the job together with others that wait, or waits for the batch that has it. False if it is in none. */
    boolean build(Compiler.Job job, String key, PendingBuilds pendingBuilds, Worker worker) throws IOException {
        JavacCommand command = JavacCommand.of(job).orElse(null);
        if (command == null) {
            return false;
        }
        CompletableFuture<Void> end = new CompletableFuture<>();
        List<Member> batch = new ArrayList<>(List.of(new Member(job, key)));
        CompletableFuture<Void> other;
        synchronized (taken) {
            other = taken.get(key);
            if (other == null) {
                addOthers(batch, command, pendingBuilds, worker);
                if (batch.size() == 1) {
                    return false;
                }
                batch.forEach(member -> taken.put(member.key, end));
            }
        }
        if (other != null) {
            other.join();
            synchronized (taken) {
                if (taken.containsKey(key)) {
                    return true;
                }
            }
            return build(job, key, pendingBuilds, worker);
        }
        try {
            run(batch, command, worker);
        } finally {
            end.complete(null);
        }
        return true;
    }

    /** Each worker takes its share of the jobs that wait. */
    private void addOthers(List<Member> batch, JavacCommand command, PendingBuilds pendingBuilds, Worker worker)
            throws IOException {
        Map<String, Member> free = new LinkedHashMap<>();
        int waiting = 0;
        for (Compiler.Job other : pendingBuilds.uncachedJobs(1, worker)) {
            if (JavacCommand.of(other).filter(command::equals).isPresent()) {
                waiting++;
                try {
                    String key = other.key();
                    if (!taken.containsKey(key) && !key.equals(batch.get(0).key)) {
                        free.put(key, new Member(other, key));
                    }
                } catch (IOException e) {
                    // Its own build will report that.
                }
            }
        }
        // The last are taken first, so that the next worker finds the next job free, and starts a batch of its own.
        List<Member> members = new ArrayList<>(free.values());
        int share = Math.min(LARGEST_BATCH - 1, waiting / Math.max(1, pendingBuilds.workers()));
        batch.addAll(members.subList(Math.max(0, members.size() - share), members.size()));
    }

    private void run(List<Member> batch, JavacCommand command, Worker worker) {
        Compiler.Job first = batch.get(0).job;
        List<String> words = new ArrayList<>(List.of(Toolchain.JAVA_HOME + "/bin/java"));
        words.addAll(command.jvmOptions());
        words.addAll(List.of("-cp", "main", JavacBatchMain.class.getName()));
        words.addAll(List.of("" + batch.size(), "" + limits.cpuNanos() / 1_000_000));
        Limits all = Limits.of(
                Duration.ofNanos(limits.cpuNanos()).multipliedBy(4), limits.memoryBytes(), limits.outputBytes());
        Launch launch = Launch.of(words, first.environment(), all)
                .confinedTo(first.sandboxPaths())
                .after(scratch -> {
                    PackedClass.copy(JavacBatchMain.class, scratch.resolve("main"));
                    for (int i = 0; i < batch.size(); i++) {
                        Member member = batch.get(i);
                        member.copiedKey = member.job.copyTo(Files.createDirectory(scratch.resolve("" + i)));
                        Files.write(scratch.resolve(i + ".args"), command.argumentsFor(member.job, "./" + i));
                    }
                });
        worker.run(launch);
        if (batch.get(batch.size() - 1).copiedKey.isEmpty()) {
            return; // It never ran, and the directory may hold what another run left.
        }
        Path scratch = worker.scratchOf(launch);
        boolean started = Files.exists(scratch.resolve("0.started"));
        for (int i = 0; i < batch.size(); i++) {
            Member member = batch.get(i);
            try {
                if (Files.exists(scratch.resolve(i + ".built"))) {
                    store.keep(member.job, scratch.resolve("" + i), member.copiedKey, worker);
                } else if (started && !Files.exists(scratch.resolve(i + ".started"))) {
                    synchronized (taken) {
                        taken.remove(member.key); // An earlier one ended the JVM, so a later batch may take it.
                    }
                }
            } catch (IOException | Compiler.Failure e) {
                // A plain build will report that.
            }
        }
    }
}
