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
import java.util.function.Supplier;

/**
 * Builds many Java submissions in one JVM, in which javac starts and warms up only once. The JVM is an ordinary run in
 * the sandbox, and no code of a submission runs in it. Only successful builds are kept. Thread-safe.
 */
final class JavacBatches {
    /** The folder that the JVM must have on its class path. */
    static final String CLASS_PATH = "main";

    private static final int LARGEST_BATCH = 50;

    private final Limits limits;

    /** The end of the batch that has taken a task, by the task's key. */
    private final Map<String, CompletableFuture<Void>> taken = new HashMap<>();

    /** One submission's build. */
    interface Task extends PendingBuilds.Planned {
        String key() throws IOException;

        /** Equal for tasks that may share a JVM. */
        Object kind();

        /** Starts that JVM. The command lacks only the main class and its arguments. */
        Launch jvm();

        /** The compiler: "javac", or the name of a class that is a {@link java.util.spi.ToolProvider}. */
        String tool();

        /** Copies the sources, and returns the key of what was copied. */
        String copyTo(Path folder) throws IOException;

        List<String> arguments(String folder);

        /** Puts what was built in the folder into the cache. */
        void keep(Path folder, String key, Worker worker) throws IOException, Compiler.Failure;
    }

    private static final class Member {
        final Task task;
        final String key;
        String copiedKey = "";

        Member(Task task, String key) {
            this.task = task;
            this.key = key;
        }
    }

    /** {@code limits} are for each submission. */
    JavacBatches(Limits limits) {
        this.limits = limits;
    }

    /** Builds the task together with others that wait, or waits for the batch that has it. False if it is in none. */
    boolean build(Task task, String key, Supplier<List<Task>> pending, int workers, Worker worker) {
        CompletableFuture<Void> end = new CompletableFuture<>();
        List<Member> batch = new ArrayList<>(List.of(new Member(task, key)));
        CompletableFuture<Void> other;
        synchronized (taken) {
            other = taken.get(key);
            if (other == null) {
                addOthers(batch, pending.get(), workers);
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
            return build(task, key, pending, workers, worker);
        }
        try {
            run(batch, worker);
        } finally {
            end.complete(null);
        }
        return true;
    }

    /** Each worker takes its share of the tasks that wait. */
    private void addOthers(List<Member> batch, List<Task> pending, int workers) {
        Map<String, Member> free = new LinkedHashMap<>();
        int waiting = 0;
        for (Task other : pending) {
            if (other.kind().equals(batch.get(0).task.kind())) {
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
        // The last are taken first, so that the next worker finds the next task free, and starts a batch of its own.
        List<Member> members = new ArrayList<>(free.values());
        int share = Math.min(LARGEST_BATCH - 1, waiting / Math.max(1, workers));
        batch.addAll(members.subList(Math.max(0, members.size() - share), members.size()));
    }

    private void run(List<Member> batch, Worker worker) {
        Task first = batch.get(0).task;
        Launch jvm = first.jvm();
        List<String> words = new ArrayList<>(jvm.command());
        words.addAll(List.of(
                JavacBatchMain.class.getName(), "" + batch.size(), "" + limits.cpuNanos() / 1_000_000, first.tool()));
        Limits all = Limits.of(
                Duration.ofNanos(limits.cpuNanos()).multipliedBy(4), limits.memoryBytes(), limits.outputBytes());
        Launch launch = jvm.withCommand(words).under(all).after(scratch -> {
            PackedClass.copy(JavacBatchMain.class, scratch.resolve(CLASS_PATH));
            for (int i = 0; i < batch.size(); i++) {
                Member member = batch.get(i);
                member.copiedKey = member.task.copyTo(Files.createDirectory(scratch.resolve("" + i)));
                Files.write(scratch.resolve(i + ".args"), member.task.arguments("./" + i));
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
                    member.task.keep(scratch.resolve("" + i), member.copiedKey, worker);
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
