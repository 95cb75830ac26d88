package dev.assay.grader.process;

import dev.assay.grader.support.Buildable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program.
 *
 * @param command its first word is an absolute path
 * @param environment entries of the form {@code NAME=value}
 * @param directory null to run in the runner's scratch directory, which is then capped in size
 * @param sandboxPaths what an untrusted program may read; null for a trusted one, which is not confined
 * @param input null for an empty input
 * @param setup fills the scratch directory, which is otherwise empty
 * @param core the one core to run on, or {@link #ANY_CORE}
 */
@Buildable
public record Launch(
        List<String> command,
        List<String> environment,
        Limits limits,
        @Nullable Path directory,
        @Nullable SandboxPaths sandboxPaths,
        @Nullable Path input,
        @Nullable Setup setup,
        int core,
        Instruments instruments)
        implements LaunchBuilder.With {
    public static final int ANY_CORE = -1;

    /**
     * Fixed seeds give sets and maps the same order in every run. A sanitizer's leak check needs ptrace, which the
     * sandbox refuses.
     */
    private static final List<String> DEFAULT_VARIABLES = List.of(
            "PYTHONHASHSEED=0", "PERL_HASH_SEED=0", "ASAN_OPTIONS=detect_leaks=0", "LSAN_OPTIONS=detect_leaks=0");

    /**
     * What observes a run, besides the usual measuring.
     *
     * @param queueing whether to measure {@link Outcome.Usage#queuedNanos} in full, which costs a little time
     * @param instructions whether to read the processor's counter into {@link Outcome.Usage#instructions}
     * @param background see {@link Launch#awaitingBackground}
     * @param wrapper a tool and its options, which go before the command; its first word is an absolute path
     * @param coldStart whether it must have an interpreter of its own, and not be forked from a started one
     * @param leastCutoffNanos the CPU time before which it is not stopped, even past its limit
     * @param ignoresPeak see {@link Launch#ignoringPeak}
     */
    @Buildable
    public record Instruments(
            boolean queueing,
            boolean instructions,
            boolean background,
            List<String> wrapper,
            boolean coldStart,
            long leastCutoffNanos,
            boolean ignoresPeak)
            implements LaunchInstrumentsBuilder.With {
        static final Instruments NONE = new Instruments(false, false, false, List.of(), false, 0, false);
    }

    /** Puts files into a scratch directory. */
    @FunctionalInterface
    public interface Setup {
        void fill(Path scratch) throws IOException;
    }

    /** A trusted run in a scratch directory, with an empty input. */
    public static Launch of(List<String> command, List<String> environment, Limits limits) {
        return new Launch(command, environment, limits, null, null, null, null, ANY_CORE, Instruments.NONE);
    }

    public Launch withArguments(List<String> more) {
        List<String> all = new ArrayList<>(command);
        all.addAll(more);
        return withCommand(all);
    }

    public Launch under(Limits other) {
        return withLimits(other);
    }

    public Launch in(@Nullable Path where) {
        return withDirectory(where);
    }

    public Launch confinedTo(@Nullable SandboxPaths readable) {
        return withSandboxPaths(readable);
    }

    /** Adds a step, after any earlier one. */
    public Launch after(Setup step) {
        Setup earlier = setup;
        Setup both = earlier == null
                ? step
                : scratch -> {
                    earlier.fill(scratch);
                    step.fill(scratch);
                };
        return withSetup(both);
    }

    public Launch pinnedTo(int only) {
        return withCore(only);
    }

    public Launch measuringQueueing() {
        return withInstruments(instruments.withQueueing(true));
    }

    public boolean measuresQueueing() {
        return instruments.queueing();
    }

    public Launch countingInstructions() {
        return withInstruments(instruments.withInstructions(true));
    }

    /** Whether processes that outlive the program count into its time, and end it as {@link StopReason#LEFT_RUNNING} if they last. */
    public Launch awaitingBackground(boolean awaits) {
        return withInstruments(instruments.withBackground(awaits));
    }

    /** The same run under a tool, such as a profiler, that takes the command as its last arguments. */
    public Launch wrappedIn(List<String> tool) {
        return withInstruments(instruments.withWrapper(List.copyOf(tool)));
    }

    public Launch startingCold() {
        return withInstruments(instruments.withColdStart(true));
    }

    /**
     * The same run, whose memory is held to the limit but not measured exactly below it. Adding up the pages of a compiler's
     * processes at each sample costs a sixth of a build.
     */
    public Launch ignoringPeak() {
        return withInstruments(instruments.withIgnoresPeak(true));
    }

    /** The same run, which is stopped only at this many times its limit of CPU time. The limit still decides its verdict. */
    public Launch stoppingAt(double factor) {
        return withInstruments(instruments.withLeastCutoffNanos(Math.round((double) limits.cpuNanos() * factor)));
    }

    /** The CPU time at which the supervisor stops it. */
    public long cpuCutoffNanos() {
        return Math.max(limits.cpuCutoffNanos(), instruments.leastCutoffNanos());
    }

    /** What a runner starts: the wrapper, if there is one, and the command. */
    public List<String> wrappedCommand() {
        if (instruments.wrapper().isEmpty()) {
            return command;
        }
        List<String> all = new ArrayList<>(instruments.wrapper());
        all.addAll(command);
        return all;
    }

    /** An untrusted program's home and temporary directory are its scratch directory. */
    public List<String> environmentIn(Path scratch) {
        if (sandboxPaths == null) {
            return environment;
        }
        List<String> all = new ArrayList<>(environment);
        for (String variable : DEFAULT_VARIABLES) {
            // A fixed seed would hide that a generator's output depends on it.
            boolean isSet = sandboxPaths.isJury() && variable.contains("HASH");
            for (String entry : environment) {
                isSet |= entry.regionMatches(0, variable, 0, variable.indexOf('=') + 1);
            }
            if (!isSet) {
                all.add(variable);
            }
        }
        all.add("HOME=" + scratch);
        all.add("TMPDIR=" + scratch);
        return all;
    }
}
