package dev.assay.grader.grade;

import dev.assay.grader.model.Results;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.build.ShellPrograms;
import dev.assay.grader.program.build.Toolchains;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.ProgramSelection;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.batch.Journal;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.files.FileWatcher;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a request again whenever one of its files is saved, until it is interrupted. Results that still hold are reused. */
public final class Watch {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    /** An editor may write a file in several steps, so a run starts only when nothing has changed for this long. */
    private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(15);

    private final BatchRequest request;
    private final Runner runner;
    private final Invocation invocation;
    private final WatchListener listener;
    private final FileWatcher files;
    private final Set<List<String>> failed = new HashSet<>();
    private @Nullable Toolchains toolchains;
    private volatile Interruption current = new Interruption();

    /** Grades or validates. */
    @FunctionalInterface
    public interface Runner {
        Results run(BatchRequest request, Invocation invocation, RunListener listener) throws IOException;
    }

    /**
     * @param outputs the files and directories that the listener writes, whose changes must not start a run
     */
    public Watch(
            BatchRequest request, Runner runner, List<Path> outputs, Invocation invocation, WatchListener listener) {
        if (request.distribution().shard() != null || request.distribution().slurm() != null) {
            throw new InputException(
                    "--watch", "a part of a large run cannot be watched", "leave out --shard and --slurm");
        }
        this.request = request;
        this.runner = runner;
        this.invocation = invocation;
        this.listener = listener;
        List<Path> excluded = new ArrayList<>(outputs);
        Path resume = request.distribution().resumeDirectory();
        if (resume != null) {
            excluded.add(resume);
        }
        files = new FileWatcher(invocation.resolve(excluded));
    }

    /** @throws InputException if the first run cannot start */
    public void run() throws IOException {
        invocation.interruption().onRequest(() -> current.request());
        try (WorkDirectory work = WorkDirectory.create(invocation.environment())) {
            Distribution given = request.distribution();
            BatchRequest watched = request.withWatch(this)
                    .withDistribution(
                            given.resumeDirectory() == null ? given.withResumeDirectory(work.newDirectory()) : given);
            boolean hasCommands = watchRequest();

            SortedSet<Path> changed = new TreeSet<>();
            Set<Path> writtenLastTime = Set.of();
            boolean followsAtOnce = false;
            for (boolean first = true; ; first = false) {
                current = new Interruption();
                if (invocation.interruption().isRequested()) {
                    return;
                }
                Set<Path> before = followsAtOnce ? files.present() : Set.of();
                SortedSet<Path> during = runOnce(watched, changed, first, !hasCommands);
                changed = new TreeSet<>(during);
                if (hasCommands) {
                    // A command is not sandboxed. A file that changes in two runs in a row is taken for its own output.
                    changed.removeAll(writtenLastTime);
                    writtenLastTime = during;
                    if (followsAtOnce) {
                        // So is one that comes or goes in the second run, since the output may have a new name each
                        // time.
                        changed.retainAll(before);
                        changed.retainAll(files.present());
                    }
                    followsAtOnce = !changed.isEmpty();
                }
                if (changed.isEmpty()) {
                    changed = awaitChanges(new AtomicBoolean());
                }
            }
        }
    }

    /** Joins a run's session to the earlier ones, and returns the run's journal. */
    Journal join(Session session, Journal store) {
        if (toolchains != null) {
            session.toolchains().reuse(toolchains);
        }
        toolchains = session.toolchains();
        return new WatchJournal(store, failed, listener);
    }

    /** Returns whether any program is a command. */
    private boolean watchRequest() {
        List<Path> paths = new ArrayList<>(request.suites().paths());
        paths.addAll(request.session().languageFiles());
        paths.addAll(request.programs().paths());
        boolean hasCommands = false;
        for (ProgramSelection.Choice program : request.programs().programs()) {
            if (program.isCommand()) {
                hasCommands = true;
                paths.addAll(ShellPrograms.namedFiles(
                        program.text(), invocation.absoluteDirectory(), invocation.environment()));
            }
        }
        files.add(invocation.resolve(paths));
        return hasCommands;
    }

    /** A suite may name programs outside its own folder. */
    void watchSuites(List<Suite> suites) {
        for (Suite suite : suites) {
            List<Path> paths = new ArrayList<>();
            suite.referenceSolutions().forEach(solution -> paths.add(solution.path()));
            suite.checkerConfig().juryPrograms().stream().map(JuryProgram::path).forEach(paths::add);
            suite.settings().get(Setting.INCLUDE).ifPresent(paths::add);
            paths.removeIf(WorkDirectory::holds);
            files.add(invocation.resolve(paths));
        }
    }

    /** Returns the files that changed meanwhile. With {@code stopsOnChange}, such a change ends the run early. */
    private SortedSet<Path> runOnce(BatchRequest watched, SortedSet<Path> cause, boolean first, boolean stopsOnChange)
            throws IOException {
        Interruption interruption = current;
        AtomicBoolean ended = new AtomicBoolean(!stopsOnChange);
        CompletableFuture<SortedSet<Path>> meanwhile = CompletableFuture.supplyAsync(
                () -> {
                    SortedSet<Path> changed = awaitChanges(ended);
                    if (!changed.isEmpty()) {
                        interruption.request();
                    }
                    return changed;
                },
                task -> new Thread(task, "watch").start());
        try {
            Results results = runner.run(
                    watched, invocation.withInterruption(interruption), listener.runStarts(List.copyOf(cause)));
            if (!interruption.isRequested()) {
                listener.runFinished(results);
            }
        } catch (InputException e) {
            if (first) {
                throw e;
            }
            listener.runRefused(e);
        } catch (NoSuchFileException e) {
            listener.runRefused(new InputException(
                    String.valueOf(e.getFile()), "it was removed during the run", "save a file to run again"));
        } finally {
            ended.set(true);
        }
        SortedSet<Path> changed = meanwhile.join();
        changed.addAll(files.changes());
        return changed;
    }

    /** Empty if the watch is interrupted, or {@code ended} is set, before anything changes. */
    private SortedSet<Path> awaitChanges(AtomicBoolean ended) {
        SortedSet<Path> changed = new TreeSet<>();
        long pause = POLL_NANOS;
        for (long next = System.nanoTime();
                !ended.get() && !invocation.interruption().isRequested(); ) {
            LockSupport.parkNanos(Math.min(pause, POLL_NANOS));
            long start = System.nanoTime();
            if (start - next < 0) {
                continue;
            }
            SortedSet<Path> latest = files.changes();
            if (latest.isEmpty() && !changed.isEmpty()) {
                break;
            }
            changed.addAll(latest);
            // In a large tree, scanning takes at most a tenth of one core.
            pause = changed.isEmpty() ? Math.max(POLL_NANOS, 9 * (System.nanoTime() - start)) : QUIET_NANOS;
            next = System.nanoTime() + pause;
        }
        return changed;
    }
}
