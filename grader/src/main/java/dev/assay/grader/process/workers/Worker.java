package dev.assay.grader.process.workers;

import dev.assay.grader.process.InteractiveOutcome;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.MachineFaults;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Runner;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.process.SandboxPaths;
import dev.assay.grader.process.Scratch;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.store.RunStore;
import dev.assay.grader.process.supervisor.SupervisorRunner;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs programs for one thread. It keeps three runners, each started when first needed: for solutions, for a package's
 * own programs, and for trusted ones. So a checker need not wait for a new sandbox, and leaves the output that it judges alone.
 */
public final class Worker {
    private static final int SIGKILL = 9;

    private final Runners runners;
    private final Path home;
    private final Side confined;
    private final Side trusted;
    private final Side jury;
    private RunStore store = RunStore.NONE;
    private long reusedRuns;
    private @Nullable Side partner;
    private boolean sharesMachine;

    private final class Side {
        private final Scratch scratch;
        private final boolean confines;
        private volatile @Nullable Runner runner;

        Side(String name, boolean confines) {
            this.scratch = new Scratch(home.resolve(name));
            this.confines = confines;
        }

        Runner runner() throws IOException {
            if (runner == null) {
                runner = runners.newRunner(scratch, confines);
            }
            return runner;
        }

        Outcome run(Launch launch, InteractiveOutcome.@Nullable Channel channel) {
            try {
                Runner ready = runner();
                Outcome outcome = runners.isCancelled() ? null : ready.run(launch, channel);
                if (outcome != null && outcome.wasToldToEnd()) {
                    runners.awaitCancellation();
                }
                if (outcome == null || runners.isCancelled()) {
                    return Outcome.without(StopReason.CANCELLED, "");
                }
                MachineFaults.checkFiles(outcome, launch);
                MachineFaults.checkLimits(outcome, launch.limits());
                return outcome;
            } catch (IOException e) {
                if (e instanceof SupervisorRunner.Lost) {
                    runners.awaitCancellation();
                }
                return Outcome.without(
                        runners.isCancelled() ? StopReason.CANCELLED : StopReason.FAULT, FileTrees.reason(e));
            }
        }
    }

    Worker(Runners runners, Path home) {
        this.runners = runners;
        this.home = home;
        this.confined = new Side("confined", true);
        this.trusted = new Side("trusted", false);
        this.jury = new Side("jury", true);
    }

    /** Where its runs are kept. That is nowhere, except within {@link #storing}. */
    public RunStore store() {
        return store;
    }

    /** Does work whose runs are worth keeping, which those on random inputs are not. */
    public <T> T storing(RunStore into, RunStore.Work<T> work) throws IOException {
        RunStore before = store;
        store = into;
        try {
            return work.get();
        } finally {
            store = before;
        }
    }

    /** Does some work, and does it again without the store if that gave a result that is not as expected. */
    public <T> T expecting(Predicate<T> isAsExpected, RunStore.Work<T> work) throws IOException {
        long before = reusedRuns;
        T result = work.get();
        return reusedRuns == before || isAsExpected.test(result) ? result : storing(store.fresh(), work);
    }

    /** Counts a run that took place, or was taken from the store. */
    public void countRun(boolean wasReused) {
        reusedRuns += wasReused ? 1 : 0;
        store.count(wasReused);
    }

    /** The folder for the files that a checker, an interactor or a validator is given. */
    public Path juryReads() throws IOException {
        return jury.scratch.juryReads();
    }

    /** The folder for the files in which such a program replies. Follow no link in it. */
    public Path juryWrites() throws IOException {
        return jury.scratch.juryWrites();
    }

    /** Runs a program to its end. Its output and files stay until the next run with the same trust. */
    public Outcome run(Launch launch) {
        shareMachine();
        try {
            return sideFor(launch).run(launch, null);
        } finally {
            leaveMachineIfIdle();
        }
    }

    /** Waits for the other workers' programs to end, and lets them start no more until {@code work} is done. */
    public <T> T alone(Supplier<T> work) {
        announceInputs(List.of());
        runners.machine().writeLock().lock();
        try {
            return work.get();
        } finally {
            runners.machine().writeLock().unlock();
        }
    }

    private void shareMachine() {
        if (!sharesMachine) {
            runners.machine().readLock().lock();
            sharesMachine = true;
        }
    }

    private void leaveMachineIfIdle() {
        if (sharesMachine && !hasRunAhead()) {
            sharesMachine = false;
            runners.machine().readLock().unlock();
        }
    }

    /**
     * Hints that the next untrusted runs are one launch on these inputs in turn, and that nobody will look at their
     * scratch directory. While they are tiny, they then follow each other without waiting for {@link #run}. The same thread must end them, by announcing no inputs.
     */
    public void announceInputs(List<Path> inputs) {
        if (confined.runner != null) {
            confined.runner.announceInputs(inputs);
        }
        leaveMachineIfIdle();
    }

    /** Whether the next announced run has already started, so that {@link #run} should collect it. */
    public boolean hasRunAhead() {
        return confined.runner != null && confined.runner.hasRunAhead();
    }

    /**
     * Says that the last run of a launch was a cold start, and was judged. This decides how its next runs start.
     *
     * @param failed whether its verdict was a failure
     * @param forkDiffers whether a forked run on the same case had another verdict
     */
    public void noteVerdict(Launch launch, boolean failed, boolean forkDiffers) {
        Runner runner = sideFor(launch).runner;
        if (runner != null && failed) {
            runner.noteFailure();
        }
        if (runner != null && forkDiffers) {
            runner.noteForkDiffers();
        }
    }

    /** Where a launch's files are after its run. An untrusted program may have left links there: follow none. */
    public Path scratchOf(Launch launch) {
        return sideFor(launch).scratch.directory();
    }

    /** A place for the caller's own file or directory, which untrusted programs cannot reach. */
    public Path privateFile(String name) throws IOException {
        return Files.createDirectories(home).resolve(name);
    }

    /** For each layer of the sandbox, {@link SandboxLayer#ON} or why it is not. */
    public Map<SandboxLayer, String> layers() throws IOException {
        confined.runner();
        return runners.layers();
    }

    /** False if the sandbox was turned off, or if there is no supervisor. */
    public boolean hasSandbox() {
        return runners.hasSandbox();
    }

    private Side sideFor(Launch launch) {
        SandboxPaths paths = launch.sandboxPaths();
        return paths == null ? trusted : paths.isJury() ? jury : confined;
    }

    /**
     * Runs two programs at once, each one's output being the other's input. The interactor must be trusted, or a package's own.
     *
     * @param decides whether the way that the interactor ended decides the verdict; the solution is then killed
     */
    public InteractiveOutcome runInteractive(Launch solution, Launch interactor, Predicate<Outcome> decides)
            throws IOException {
        shareMachine();
        try {
            return runConnected(solution, interactor, decides);
        } finally {
            leaveMachineIfIdle();
        }
    }

    /** Makes named pipes, each at the place of a {@link #privateFile}. */
    public void makePipes(List<Path> pipes) throws IOException {
        Launch mkfifo = Launch.of(
                List.of("/bin/sh", "-c", "exec mkfifo \"$@\"", "sh"), List.of("PATH=/usr/bin:/bin"), Limits.NONE);
        Outcome made = trusted.run(
                mkfifo.withArguments(pipes.stream().map(Path::toString).toList())
                        .in(home),
                null);
        if (!made.exitedWith(0)) {
            throw new IOException("cannot make named pipes in " + home + ": " + made.fault()
                    + made.stderr().text());
        }
    }

    private InteractiveOutcome runConnected(Launch solution, Launch interactor, Predicate<Outcome> decides)
            throws IOException {
        Path fromSolution = privateFile("said");
        Path toSolution = privateFile("heard");
        Path transcript = privateFile("transcript");
        if (!Files.exists(toSolution)) {
            makePipes(List.of(fromSolution, toSolution));
        }
        Files.deleteIfExists(transcript);
        if (partner == null) {
            partner = new Side("partner", false);
        }
        Side own = solution.sandboxPaths() == null ? partner : confined;
        var other = CompletableFuture.supplyAsync(
                () -> {
                    Outcome ended = sideFor(interactor)
                            .run(
                                    interactor,
                                    new InteractiveOutcome.Channel(
                                            fromSolution, toSolution, transcript, InteractiveOutcome.INTERACTOR));
                    Runner runner = own.runner;
                    if (ended.stop() == StopReason.ENDED && decides.test(ended) && runner != null) {
                        runner.cancelCurrentRun();
                    }
                    return ended;
                },
                work -> new Thread(work, "interactor").start());
        Outcome outcome = own.run(
                solution,
                new InteractiveOutcome.Channel(toSolution, fromSolution, transcript, InteractiveOutcome.SOLUTION));
        if (outcome.stop() == StopReason.CANCELLED && !runners.isCancelled()) {
            own.scratch.markUsed();
            outcome = new Outcome(
                    StopReason.ENDED, 0, SIGKILL, outcome.usage(), outcome.output(), outcome.stderr(), "", 0);
        }
        return new InteractiveOutcome(outcome, other.join(), InteractiveOutcome.readTranscript(transcript));
    }
}
