package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.run.Session;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.Valgrind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the instructions of one run, with the cheapest tool that can. Such a run is judged, and never timed. */
public final class InstructionCounter {
    public static final String FLAG = "--count-instructions";

    /** Why no JVM is counted. */
    public static final String JVM_VARIES =
            "a JVM compiles and collects garbage in the background, so its count does not repeat";

    /** A JVM refuses to start with this option, and names it. So one is found wherever a script starts it. */
    private static final String JVM_STOPPER = "AssayCountsNoJvm";

    /** Unless the user has set them. Go preempts its threads by signals, which come at random. */
    private static final List<String> STEADY_VARIABLES =
            List.of("PYTHONHASHSEED=0", "PERL_HASH_SEED=0", "GODEBUG=asyncpreemptoff=1");

    /** In the order in which they are tried. Counts from different tools are never compared. */
    enum Tool {
        PROCESSOR("the processor's counter"),
        CACHEGRIND("valgrind's cachegrind"),
        CALLGRIND("valgrind's callgrind");

        final String label;

        Tool(String label) {
            this.label = label;
        }
    }

    /** A run gave no count. This is never held against the program. */
    static final class NotCounted extends Exception {
        final String fix;

        /** Whether it could never be counted, so that it gets no comparison at all. */
        final boolean isJvm;

        NotCounted(String reason, String fix, boolean isJvm) {
            super(reason);
            this.fix = fix;
            this.isJvm = isJvm;
        }
    }

    private final @Nullable Valgrind valgrind;

    /** All programs share it, so that they get the same working directory and variables. */
    private final Worker worker;

    private Tool tool;

    private InstructionCounter(@Nullable Valgrind valgrind, Worker worker, Tool tool) {
        this.valgrind = valgrind;
        this.worker = worker;
        this.tool = tool;
    }

    /** @throws InputException if this machine has no way to count */
    public static InstructionCounter open(Session session, Map<String, String> environment, Path directory) {
        Worker worker = session.worker(0);
        Launch trial = Launch.of(List.of("/bin/sh", "-c", ":"), List.of(), Limits.NONE);
        boolean hasCounter = !"valgrind".equals(environment.get("ASSAY_COUNTER"))
                && worker.run(trial.countingInstructions()).usage().instructions() > 0;
        Valgrind valgrind = Valgrind.find(environment, directory).orElse(null);
        if (!hasCounter && valgrind == null && !session.runners().isCancelled()) {
            throw new InputException(
                    FLAG, "the processor's counter cannot be read here, and valgrind was not found", Valgrind.INSTALL);
        }
        return new InstructionCounter(
                valgrind, worker, hasCounter || valgrind == null ? Tool.PROCESSOR : Tool.CACHEGRIND);
    }

    /** The tool of the latest count. It changes when a run shows that it does not fit, and never changes back. */
    Tool tool() {
        return tool;
    }

    long count(TimedProgram program, CaseSampler sampler) throws NotCounted {
        Launch launch = steady(sampler.launch());
        String executable = launch.command().get(0);
        if (executable.endsWith("/java")) {
            throw jvm();
        }
        if (tool == Tool.PROCESSOR) {
            long count = run(program, sampler, launch.countingInstructions())
                    .outcome()
                    .usage()
                    .instructions();
            if (count > 0) {
                return count;
            }
            if (valgrind == null) {
                throw new NotCounted("the processor's counter missed a part of the run", Valgrind.INSTALL, false);
            }
            tool = Tool.CACHEGRIND;
        }
        if (tool == Tool.CACHEGRIND && !executable.equals("/bin/sh")) {
            ValgrindCounts counts = underValgrind(program, sampler, launch);
            if (!counts.wentBeyond(executable)) {
                return counts.instructions();
            }
        }
        tool = Tool.CALLGRIND;
        return underValgrind(program, sampler, launch).instructions();
    }

    private ValgrindCounts underValgrind(TimedProgram program, CaseSampler sampler, Launch launch) throws NotCounted {
        try {
            Path directory = worker.scratchOf(launch);
            if (launch.sandboxPaths() == null) {
                directory = Files.createDirectories(worker.privateFile("counts"));
                FileTrees.clear(directory);
            }
            Valgrind found = requireNonNull(valgrind);
            run(
                    program,
                    sampler,
                    tool == Tool.CACHEGRIND
                            ? found.wrap(launch, "cachegrind", ValgrindCounts.cachegrindOptions(directory))
                            : found.wrap(launch, "callgrind", ValgrindCounts.callgrindOptions(directory)));
            ValgrindCounts counts = ValgrindCounts.read(directory);
            if (counts.instructions() == 0) {
                throw failed("it wrote no count");
            }
            return counts;
        } catch (IOException e) {
            throw failed(FileTrees.reason(e));
        }
    }

    private JudgedRun run(TimedProgram program, CaseSampler sampler, Launch launch) throws NotCounted {
        sampler.prepare();
        JudgedRun run = program.judge(worker, launch, sampler.test);
        String stderr = run.outcome().stderr().text();
        if (stderr.contains(JVM_STOPPER)) {
            throw jvm();
        }
        int status = run.outcome().status();
        if (run.verdict() != Verdict.AC || !sampler.statuses().contains(status)) {
            String complaint = stderr.lines()
                    .filter(line -> line.matches("(==\\d+== +\\S|valgrind: |vex \\w+->IR: ).*"))
                    .findFirst()
                    .map(line -> "; " + Text.visible(Text.shorten(line.replaceFirst("^==\\d+== +", ""), 200)))
                    .orElse("");
            throw failed((run.verdict() == Verdict.AC ? "exit code " + status : run.verdict() + ", " + run.message())
                    + complaint);
        }
        return run;
    }

    private NotCounted failed(String how) {
        return new NotCounted(
                "it passes by itself, but failed with " + tool.label + ": " + how,
                "leave " + FLAG
                        + " out if it starts a JVM; valgrind cannot run sanitizers or AVX-512, so build without those",
                false);
    }

    private static NotCounted jvm() {
        return new NotCounted(
                JVM_VARIES,
                "compare it by time: leave " + FLAG + " out, or ignore its metric \"instructions\" in assay-bench.yaml",
                true);
    }

    private static Launch steady(Launch launch) {
        List<String> variables = new ArrayList<>(launch.environment());
        for (String variable : STEADY_VARIABLES) {
            String name = variable.substring(0, variable.indexOf('=') + 1);
            if (variables.stream().noneMatch(entry -> entry.startsWith(name))) {
                variables.add(variable);
            }
        }
        variables.removeIf(entry -> entry.startsWith("JAVA_TOOL_OPTIONS="));
        variables.add("JAVA_TOOL_OPTIONS=-XX:+" + JVM_STOPPER);
        return launch.withEnvironment(variables);
    }
}
