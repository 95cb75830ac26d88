package dev.assay.grader.batch.slurm;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.shard.ShardMerger;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.support.files.LogTail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs the shards of one run as a Slurm job array, and sees each through. The tasks report through shared files. */
public final class SlurmRun {
    /** How often a task may be submitted in all. */
    static final int ATTEMPTS = 3;

    private static final long FIRST_POLL_MILLIS = 300;
    private static final long LONGEST_POLL_MILLIS = 10_000;

    /** A file from another machine can take a moment to show. */
    private static final long FILE_DELAY_MILLIS = 2000;

    private static final int LOG_LINES = 4;
    private static final long WIND_UP_MILLIS = 15_000;
    private static final long SILENCE_MILLIS = 600_000;

    private final Plan plan;
    private final Slurm slurm;
    private final Progress progress;
    private final Consumer<String> notes;
    private final CountDownLatch interrupted = new CountDownLatch(1);
    private final SortedMap<Integer, Task> open = new TreeMap<>();
    private final SortedMap<Integer, ShardMerger.Part> parts = new TreeMap<>();
    private final List<Finding> findings = new ArrayList<>();

    /**
     * @param directory new, and on a file system that every node shares
     * @param script shell lines that run shard {@code $SLURM_ARRAY_TASK_ID}, and save it as {@code "$results"}
     */
    public record Plan(int shards, Path directory, String script, List<String> sbatchOptions) {}

    private static final class Task {
        String job = "";
        int attempts;
        long goneSince;
    }

    /** {@code notes} receives a line for each event that the user should know of. */
    public SlurmRun(Plan plan, Slurm slurm, Progress progress, Consumer<String> notes) {
        this.plan = plan;
        this.slurm = slurm;
        this.progress = progress;
        this.notes = notes;
    }

    /** Returns the merged results. The directory is removed if every shard finished, and else keeps the logs. */
    public Results run(Interruption interruption) throws IOException {
        interruption.onRequest(interrupted::countDown);
        Path script = Files.writeString(
                Files.createDirectories(plan.directory()).resolve("task.sh"),
                "#!/bin/sh\nresults=" + Shell.quoteLiterally(plan.directory() + "/shard-")
                        + "$SLURM_ARRAY_TASK_ID.json\n" + plan.script());
        IntStream.rangeClosed(1, plan.shards()).forEach(index -> open.put(index, new Task()));
        try {
            submit(script, List.copyOf(open.keySet()));
        } catch (InputException e) {
            FileTrees.delete(plan.directory());
            throw e;
        }
        try {
            progress.begin("Shards", plan.shards());
            watch(script);
        } finally {
            cancelOpenTasks();
            progress.end();
        }
        Results results = parts.isEmpty()
                ? Results.graded("grade", false, Environment.UNKNOWN, List.of(), List.of(), List.of(), List.of())
                : ShardMerger.ofShards(List.copyOf(parts.values()));
        if (results.complete()) {
            FileTrees.delete(plan.directory());
        } else {
            notes.accept("the tasks' logs and results are in " + plan.directory());
        }
        return results.withFindings(findings);
    }

    private void submit(Path script, List<Integer> indexes) throws IOException {
        String job = slurm.submit(script, indexes, plan.directory(), plan.sbatchOptions());
        for (int index : indexes) {
            Task task = requireNonNull(open.get(index));
            task.job = job;
            task.attempts++;
            task.goneSince = 0;
        }
        notes.accept("submitted job " + job + " with " + Text.count(indexes.size(), "task"));
    }

    private void watch(Path script) throws IOException {
        long started = System.currentTimeMillis();
        long answered = started;
        // A long job is asked about less often, which spares the controller.
        while (!open.isEmpty()
                && !pause(Math.min(
                        LONGEST_POLL_MILLIS, FIRST_POLL_MILLIS + (System.currentTimeMillis() - started) / 30))) {
            Optional<Set<Integer>> ended = endedTasks();
            answered = ended.isPresent() ? System.currentTimeMillis() : answered;
            if (System.currentTimeMillis() - answered > SILENCE_MILLIS) {
                findings.add(Finding.error(
                        FindingCode.LOST_TASK,
                        null,
                        null,
                        "squeue has failed for 10 minutes",
                        "check the controller with sinfo; --resume keeps finished work"));
                return;
            }
            List<Integer> lost = new ArrayList<>();
            for (int index : ended.orElse(Set.of())) {
                settle(index, lost);
            }
            try {
                if (!lost.isEmpty()) {
                    submit(script, lost);
                }
            } catch (InputException e) {
                lost.forEach(index -> giveUp(index, e.diagnostics().get(0).problem()));
            }
        }
    }

    private Optional<Set<Integer>> endedTasks() throws IOException {
        Set<Integer> ended = new TreeSet<>(open.keySet());
        for (String job : jobs()) {
            Optional<Set<Integer>> live = slurm.liveTasks(job);
            if (live.isEmpty()) {
                return Optional.empty();
            }
            ended.removeAll(live.get());
        }
        return Optional.of(ended);
    }

    private Set<String> jobs() {
        return open.values().stream().map(task -> task.job).collect(Collectors.toSet());
    }

    private void settle(int index, List<Integer> lost) throws IOException {
        Task task = requireNonNull(open.get(index));
        if (collect(index)) {
            open.remove(index);
            progress.advance("shard " + index, false);
            notes.accept("shard " + index + "/" + plan.shards() + " finished; " + open.size() + " to go");
        } else if (task.goneSince == 0) {
            task.goneSince = System.currentTimeMillis();
        } else if (System.currentTimeMillis() - task.goneSince >= FILE_DELAY_MILLIS * task.attempts) {
            if (task.attempts < ATTEMPTS) {
                notes.accept("shard " + index + "/" + plan.shards() + " was lost, and is submitted again");
                lost.add(index);
            } else {
                giveUp(index, logTail(index));
            }
        }
    }

    private void giveUp(int index, String why) {
        Task task = requireNonNull(open.remove(index));
        progress.advance("shard " + index, true);
        findings.add(Finding.error(
                FindingCode.LOST_TASK,
                null,
                null,
                "shard " + index + "/" + plan.shards() + " did not finish in " + Text.count(task.attempts, "attempt")
                        + ": " + why,
                "check the job's time and memory, and that every node sees Java, Assay, the suites and "
                        + plan.directory()));
    }

    private String logTail(int index) throws IOException {
        Path log = plan.directory().resolve("task-" + index + ".log");
        return Files.exists(log) ? String.join("\n", LogTail.read(log, LOG_LINES)) : "it left no log";
    }

    /** Takes what a task saved, and says whether that is all of it. */
    private boolean collect(int index) throws IOException {
        Path file = plan.directory().resolve("shard-" + index + ".json");
        try {
            // Listing the directory makes a network file system look again.
            if (FileTrees.list(plan.directory()).contains(file)) {
                Results results = ResultsFile.read(file);
                parts.put(index, new ShardMerger.Part(file.toString(), results));
                return results.complete();
            }
        } catch (InputException e) {
            notes.accept(e.diagnostics().get(0).where() + ": "
                    + e.diagnostics().get(0).problem());
        }
        return false;
    }

    /** Cancelled tasks save what they have finished, so they get a moment for that. */
    private void cancelOpenTasks() throws IOException {
        for (String job : jobs()) {
            notes.accept(
                    slurm.cancel(job)
                            ? "cancelled job " + job
                            : "job " + job + " could not be cancelled: run scancel " + job);
        }
        long deadline = System.currentTimeMillis() + WIND_UP_MILLIS;
        while (System.currentTimeMillis() < deadline
                && endedTasks().map(ended -> ended.size() < open.size()).orElse(false)) {
            java.util.concurrent.locks.LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(FIRST_POLL_MILLIS));
        }
        for (int index : open.keySet()) {
            collect(index);
        }
    }

    /** True if it was cut short by an interruption. */
    private boolean pause(long millis) {
        try {
            return interrupted.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
