package dev.assay.grader.grade.slurm;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.json.ResultsFile;
import dev.assay.grader.run.merge.ShardMerger;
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
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs the shards of one run as a Slurm job array, and submits lost tasks again. Tasks save their results in shared files. */
public final class SlurmRun {
    /** The most times that one task is submitted. */
    static final int ATTEMPTS = 3;

    private static final long FIRST_POLL_MILLIS = 300;
    private static final long LONGEST_POLL_MILLIS = 10_000;

    /** A file from another machine can take a moment to become visible. */
    private static final long FILE_DELAY_MILLIS = 2000;

    private static final int LOG_LINES = 4;
    private static final long CANCEL_WAIT_MILLIS = 15_000;
    private static final long MAX_SQUEUE_OUTAGE_MILLIS = 600_000;

    private final Plan plan;
    private final Slurm slurm;
    private final Progress progress;
    private final Consumer<String> notes;
    private final CountDownLatch interrupted = new CountDownLatch(1);
    private final SortedMap<Integer, Task> unfinished = new TreeMap<>();
    private final SortedMap<Integer, ShardMerger.Part> parts = new TreeMap<>();
    private final List<Finding> findings = new ArrayList<>();

    /**
     * @param directory new, and on a file system that every node shares
     * @param script shell lines that run shard {@code $SLURM_ARRAY_TASK_ID}, and save it as {@code "$results"}
     */
    public record Plan(int shards, Path directory, String script, List<String> sbatchOptions) {}

    private static final class Task {
        Slurm.Job job = new Slurm.Job("", "");
        int attempts;
        long endedAtMillis;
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
        // A gate would otherwise take these files for a change to the working tree.
        Files.writeString(plan.directory().resolve(".gitignore"), "*\n");
        IntStream.rangeClosed(1, plan.shards()).forEach(index -> unfinished.put(index, new Task()));
        try {
            submit(script, List.copyOf(unfinished.keySet()));
        } catch (InputException e) {
            FileTrees.delete(plan.directory());
            throw e;
        }
        try {
            progress.begin("Shards", plan.shards());
            watch(script);
        } finally {
            cancelUnfinishedTasks();
            progress.end();
        }
        Results results = parts.isEmpty()
                ? ResultsBuilder.builder()
                        .command(RunKind.GRADE.command())
                        .complete(false)
                        .environment(Environment.UNKNOWN)
                        .build()
                : ShardMerger.ofShards(List.copyOf(parts.values()));
        if (results.complete()) {
            FileTrees.delete(plan.directory());
        } else {
            notes.accept("the tasks' logs and results are in " + plan.directory());
        }
        return results.plusFindings(findings);
    }

    private void submit(Path script, List<Integer> indexes) throws IOException {
        Slurm.Job job = slurm.submit(script, indexes, plan.directory(), plan.sbatchOptions());
        for (int index : indexes) {
            Task task = requireNonNull(unfinished.get(index));
            task.job = job;
            task.attempts++;
            task.endedAtMillis = 0;
        }
        notes.accept("submitted job " + job + " with " + Text.count(indexes.size(), "task"));
    }

    private void watch(Path script) throws IOException {
        long started = System.currentTimeMillis();
        long answered = started;
        // A long job is polled less often, to reduce the load on Slurm's controller.
        while (!unfinished.isEmpty()
                && !pause(Math.min(
                        LONGEST_POLL_MILLIS, FIRST_POLL_MILLIS + (System.currentTimeMillis() - started) / 30))) {
            Optional<Set<Integer>> ended = endedTasks();
            answered = ended.isPresent() ? System.currentTimeMillis() : answered;
            if (System.currentTimeMillis() - answered > MAX_SQUEUE_OUTAGE_MILLIS) {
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
                handleEndedTask(index, lost);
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
        Set<Integer> ended = new TreeSet<>(unfinished.keySet());
        for (Slurm.Job job : jobs()) {
            Optional<Set<Integer>> live = slurm.liveTasks(job);
            if (live.isEmpty()) {
                return Optional.empty();
            }
            ended.removeAll(live.get());
        }
        return Optional.of(ended);
    }

    private Set<Slurm.Job> jobs() {
        return unfinished.values().stream().map(task -> task.job).collect(Collectors.toSet());
    }

    private void handleEndedTask(int index, List<Integer> lost) throws IOException {
        Task task = requireNonNull(unfinished.get(index));
        if (collect(index)) {
            unfinished.remove(index);
            progress.advance("shard " + index, false);
            notes.accept("shard " + index + "/" + plan.shards() + " finished; " + unfinished.size() + " to go");
        } else if (task.endedAtMillis == 0) {
            task.endedAtMillis = System.currentTimeMillis();
        } else if (System.currentTimeMillis() - task.endedAtMillis >= FILE_DELAY_MILLIS * task.attempts) {
            if (task.attempts < ATTEMPTS) {
                notes.accept("shard " + index + "/" + plan.shards() + " was lost, and is submitted again");
                lost.add(index);
            } else {
                giveUp(index, logTail(index));
            }
        }
    }

    private void giveUp(int index, String why) {
        Task task = requireNonNull(unfinished.remove(index));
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

    /** Reads the results that a task saved, and returns whether they are complete. */
    private boolean collect(int index) throws IOException {
        Path file = plan.directory().resolve("shard-" + index + ".json");
        try {
            // Listing the directory makes a network file system refresh its cache.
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

    /** Cancelled tasks save what they have finished, so this waits a short time for them. */
    private void cancelUnfinishedTasks() throws IOException {
        for (Slurm.Job job : jobs()) {
            notes.accept(
                    slurm.cancel(job)
                            ? "cancelled job " + job
                            : "job " + job + " could not be cancelled: run " + Shell.join(job.cancelCommand()));
        }
        long deadline = System.currentTimeMillis() + CANCEL_WAIT_MILLIS;
        while (System.currentTimeMillis() < deadline
                && endedTasks().map(ended -> ended.size() < unfinished.size()).orElse(false)) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(FIRST_POLL_MILLIS));
        }
        for (int index : unfinished.keySet()) {
            collect(index);
        }
    }

    /** Sleeps, and returns true if an interruption ended the sleep. */
    private boolean pause(long millis) {
        try {
            return interrupted.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
