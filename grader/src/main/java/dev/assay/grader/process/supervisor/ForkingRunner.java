package dev.assay.grader.process.supervisor;

import dev.assay.grader.process.InteractiveOutcome;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Runner;
import dev.assay.grader.process.StopReason;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Forks the runs of Python programs from a {@link ForkServer}, and starts everything else cold. It also starts a run
 * cold whenever the two might differ. {@link PythonImports} and {@link ForkServer} have the rules.
 */
public final class ForkingRunner implements Runner {
    private static final int MOST_REMEMBERED = 10_000;
    private static final byte[] ELF = {0x7f, 'E', 'L', 'F'};

    private static final List<String> SYNTAX_CHECK = List.of("-I", "-m", "py_compile");
    private static final List<String> SYNTAX_CHECK_MODULES = List.of("py_compile", "argparse", "locale", "shutil");

    private final SupervisorRunner runner;
    private final Map<String, Script> scripts = new HashMap<>();
    private final Map<List<Object>, ServerSlot> kinds = new HashMap<>();
    private final @Nullable ServerSlot[] slots = new ServerSlot[ForkServer.SLOTS];
    private final Set<String> neverForked;
    private long pythonRuns;

    /** The last run, if it started cold although its program can be forked. */
    private @Nullable ColdRun lastCold;

    /** @param costInStarts how many starts of the interpreter take as long as it did; at least 1 */
    private record ColdRun(String main, Script script, long costInStarts) {}

    /** What is known of one program's main file. */
    private static final class Script {
        /** Null if it is never forked. */
        @Nullable
        List<String> modules;

        /**
         * How many of its next runs start cold. After a run that only a cold start could decide, another is likely. They
         * start cold until that has cost as much as running such a case twice would.
         */
        long coldRuns;

        Script(@Nullable List<String> modules) {
            this.modules = modules;
        }
    }

    /** The runs that one server can fork. */
    private static final class ServerSlot {
        @Nullable
        ForkServer server;

        boolean cannotStart;

        /** The number of its latest run; 0 if it had none since it lost its server. */
        long lastRun;
    }

    /** @param neverForked the main files whose forked and cold runs have differed; all runners share and extend it */
    public ForkingRunner(SupervisorRunner runner, Set<String> neverForked) {
        this.runner = runner;
        this.neverForked = neverForked;
    }

    @Override
    public Outcome run(Launch launch, InteractiveOutcome.@Nullable Channel channel) throws IOException {
        lastCold = null;
        // A dialogue cannot be repeated by one side alone. A single run is not worth reading its source.
        if (channel != null || !isPython(launch) || hasModulePath(launch) || ++pythonRuns == 1) {
            return runner.run(launch, channel);
        }
        String main = launch.command().get(isSyntaxCheck(launch.command()) ? 4 : 2);
        Script script = scriptOf(launch);
        List<String> modules = neverForked.contains(main) ? null : script.modules;
        ServerSlot kind = modules == null ? null : kindOf(launch, modules);
        ForkServer server = kind == null ? null : kind.server;
        return server == null ? runCold(launch) : runWith(server, launch, main, script);
    }

    /** Forks the run, unless it must start cold, and repeats it cold if that leaves doubt. */
    private Outcome runWith(ForkServer server, Launch launch, String main, Script script) throws IOException {
        Outcome forked = null;
        if (script.coldRuns == 0 && !launch.instruments().coldStart() && !runner.hasColdRunAhead()) {
            forked = server.withStartCost(runner.run(launch, null, server.slot()));
            if (forked.stop() == StopReason.NOT_STARTED) {
                script.modules = null;
                vacate(server.slot());
            } else if (!server.leavesDoubt(forked, launch.limits())) {
                return forked;
            }
            runner.announceInputs(List.of());
        }
        Outcome cold = runCold(launch);
        script.coldRuns = Math.max(0, script.coldRuns - 1);
        lastCold =
                new ColdRun(main, script, Math.max(1, cold.usage().cpuNanos() / Math.max(1, server.startCpuNanos())));
        if (server.leavesDoubt(cold, launch.limits())) {
            noteFailure();
        }
        if (forked != null && forked.stop() != StopReason.NOT_STARTED && !endAlike(forked, cold)) {
            noteForkDiffers();
        }
        return cold;
    }

    private Outcome runCold(Launch launch) throws IOException {
        if (runner.hasRunAhead() && !runner.hasColdRunAhead()) {
            runner.announceInputs(List.of());
        }
        return runner.run(launch, null);
    }

    private static boolean endAlike(Outcome a, Outcome b) {
        return a.stop() == b.stop() && (a.stop() != StopReason.ENDED || a.status() == b.status());
    }

    @Override
    public void noteFailure() {
        ColdRun run = lastCold;
        if (run != null) {
            run.script().coldRuns = Math.max(run.script().coldRuns, run.costInStarts());
        }
    }

    @Override
    public void noteForkDiffers() {
        ColdRun run = lastCold;
        if (run != null) {
            neverForked.add(run.main());
        }
    }

    /** Whether the command has a form that the language table gives to the runs and builds of Python 3 and PyPy 3. */
    private static boolean isPython(Launch launch) {
        List<String> command = launch.command();
        boolean runsFile = command.size() >= 3
                && command.get(1).equals("-B")
                && command.get(2).startsWith("/");
        if (!runsFile && !isSyntaxCheck(command)) {
            return false;
        }
        String tool = command.get(0).substring(command.get(0).lastIndexOf('/') + 1);
        return (tool.startsWith("python3") || tool.startsWith("pypy3") || tool.equals("python"))
                && launch.core() == Launch.ANY_CORE
                && !launch.measuresQueueing();
    }

    /**
     * Such a path may hold a program's own files, such as {@code sitecustomize.py} or {@code struct.py}. A server would
     * run them, and it is not in a run's sandbox.
     */
    private static boolean hasModulePath(Launch launch) {
        if (isSyntaxCheck(launch.command())) {
            return false; // -I ignores the variable.
        }
        for (String entry : launch.environment()) {
            if (entry.startsWith("PYTHONPATH=") && !entry.equals("PYTHONPATH=")) {
                return true;
            }
        }
        return false;
    }

    private static boolean isSyntaxCheck(List<String> command) {
        return command.size() == 5 && command.subList(1, 4).equals(SYNTAX_CHECK);
    }

    private Script scriptOf(Launch launch) {
        if (isSyntaxCheck(launch.command())) {
            return new Script(SYNTAX_CHECK_MODULES);
        }
        String main = launch.command().get(2);
        Script script = scripts.get(main);
        if (script == null) {
            if (scripts.size() == MOST_REMEMBERED) {
                scripts.clear();
            }
            script = new Script(PythonImports.of(main).orElse(null));
            scripts.put(main, script);
        }
        return script;
    }

    /** Starts the kind's server at its second run, since a server costs a little more than one cold start. */
    private ServerSlot kindOf(Launch launch, List<String> modules) throws IOException {
        String interpreter = launch.command().get(0);
        // The stack limit decides the layout of a process's memory when it starts.
        List<Object> key = List.of(
                interpreter, modules, launch.environment(), launch.limits().stackBytes());
        ServerSlot kind = kinds.get(key);
        if (kind == null) {
            if (kinds.size() == MOST_REMEMBERED) {
                kinds.clear();
            }
            kind = new ServerSlot();
            kind.cannotStart = !isExecutable(interpreter);
            kinds.put(key, kind);
        }
        if (kind.server == null && !kind.cannotStart && kind.lastRun > 0 && !runner.hasRunAhead()) {
            int slot = leastRecentSlot();
            vacate(slot);
            kind.server = ForkServer.start(runner, slot, launch, modules);
            kind.cannotStart = kind.server == null;
            slots[slot] = kind;
        }
        kind.lastRun = pythonRuns;
        return kind;
    }

    /** False for a wrapper script, which may choose another interpreter in each directory. */
    private static boolean isExecutable(String file) {
        try (InputStream in = new FileInputStream(file)) {
            return Arrays.equals(in.readNBytes(ELF.length), ELF);
        } catch (IOException e) {
            return false;
        }
    }

    private int leastRecentSlot() {
        int best = 0;
        long oldest = Long.MAX_VALUE;
        for (int slot = 0; slot < slots.length; slot++) {
            ServerSlot kind = slots[slot];
            long lastRun = kind == null || kind.server == null ? 0 : kind.lastRun;
            if (lastRun < oldest) {
                best = slot;
                oldest = lastRun;
            }
        }
        return best;
    }

    private void vacate(int slot) {
        ServerSlot kind = slots[slot];
        if (kind != null) {
            kind.server = null;
            kind.lastRun = 0;
        }
        slots[slot] = null;
    }

    @Override
    public void announceInputs(List<Path> inputs) {
        runner.announceInputs(inputs);
    }

    @Override
    public boolean hasRunAhead() {
        return runner.hasRunAhead();
    }

    @Override
    public void cancelCurrentRun() {
        runner.cancelCurrentRun();
    }

    @Override
    public void cancel() {
        runner.cancel();
    }

    @Override
    public void close() {
        runner.close();
    }
}
