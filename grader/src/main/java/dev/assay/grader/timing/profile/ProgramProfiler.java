package dev.assay.grader.timing.profile;

import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.StopReason;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import dev.assay.grader.timing.Valgrind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Profiles one or two programs on one case. A command does not say what it will start. So it first runs with variables that
 * make any JVM and any Python profile themselves. If neither leaves a file, it is native, and runs under callgrind.
 */
public final class ProgramProfiler implements Explainer.Profiler {
    /** Callgrind would show only the interpreter of these languages. */
    private static final Set<String> UNSUPPORTED =
            Set.of("python2", "pypy2", "javascript", "bash", "perl", "ruby", "csharp");

    private static final Set<String> PYTHON = Set.of("python", "pypy3");
    private static final Set<String> JVM = Set.of("java", "jar", "kotlin");

    /** Few programs are slowed down less than this by callgrind. */
    private static final int LEAST_SLOWDOWN = 10;

    private final @Nullable Side old;
    private final Side now;
    private final Quantity quantity;
    private final @Nullable Valgrind valgrind;
    private final WorkDirectory work;

    /** Null until a run has shown which one fits. */
    private @Nullable Tool tool;

    private enum Tool {
        CALLGRIND,
        FLIGHT_RECORDER,
        PYTHON_SAMPLER
    }

    /**
     * One program on the case.
     *
     * @param scratch where an untrusted program may write
     * @param statuses the exit statuses of its measured runs
     * @param run runs a changed {@code launch} with the case's input, arguments and files
     */
    public record Side(
            String name,
            @Nullable Language language,
            Launch launch,
            Path scratch,
            double cpuSeconds,
            Set<Integer> statuses,
            Function<Launch, Outcome> run) {}

    /**
     * @param old null if there is only one program
     * @param valgrind null if it is not installed
     */
    public ProgramProfiler(
            @Nullable Side old, Side now, Quantity quantity, @Nullable Valgrind valgrind, WorkDirectory work) {
        this.old = old;
        this.now = now;
        this.quantity = quantity;
        this.valgrind = valgrind;
        this.work = work;
    }

    @Override
    public Round round(boolean oldFirst) throws NoProfile, IOException {
        Tool chosen = tool != null ? tool : choose();
        tool = chosen;
        Profile first = profile(oldFirst ? old : now, chosen);
        Profile second = profile(oldFirst ? now : old, chosen);
        Profile before = oldFirst ? first : second;
        Profile after = oldFirst ? second : first;
        return switch (chosen) {
            case CALLGRIND -> new Round(Callgrind.NAME, Quantity.INSTRUCTIONS, before, after);
            case FLIGHT_RECORDER ->
                new Round(FlightRecorder.NAME, quantity.isTime() ? Quantity.CPU_TIME : quantity, before, after);
            case PYTHON_SAMPLER -> new Round(PythonProfiler.NAME, quantity, before, after);
        };
    }

    private Tool choose() throws NoProfile, IOException {
        Tool chosen = toolFor(now);
        if (quantity == Quantity.ALLOCATION && chosen != Tool.FLIGHT_RECORDER) {
            throw new NoProfile("memory can be profiled only in JVM programs");
        }
        if (old != null && toolFor(old) != chosen) {
            throw new NoProfile("the two sides need different profilers, so their functions cannot be compared");
        }
        return chosen;
    }

    private Tool toolFor(Side side) throws NoProfile, IOException {
        Language language = side.language();
        String id = language == null ? "" : language.id();
        if (UNSUPPORTED.contains(id)) {
            throw new NoProfile("Assay has no profiler for " + id + "; it profiles native, JVM and Python 3 programs");
        }
        if (PYTHON.contains(id) || JVM.contains(id)) {
            return JVM.contains(id) ? Tool.FLIGHT_RECORDER : Tool.PYTHON_SAMPLER;
        }
        Path directory = directory(side);
        run(side, withPython(withRecorder(side.launch(), directory), directory), "a trial of the profilers");
        if (!ProfileFiles.in(directory, FlightRecorder.EXTENSION).isEmpty()) {
            return Tool.FLIGHT_RECORDER;
        }
        return ProfileFiles.in(directory, PythonProfiler.EXTENSION).isEmpty() ? Tool.CALLGRIND : Tool.PYTHON_SAMPLER;
    }

    private Profile profile(@Nullable Side side, Tool chosen) throws NoProfile, IOException {
        if (side == null) {
            return new Profile();
        }
        Path directory = directory(side);
        try {
            return switch (chosen) {
                case CALLGRIND -> {
                    run(side, withCallgrind(side, directory), Callgrind.NAME);
                    yield Callgrind.read(directory);
                }
                case FLIGHT_RECORDER -> {
                    run(side, withRecorder(side.launch(), directory), FlightRecorder.NAME);
                    yield withScope(FlightRecorder.readProgram(directory), side, "JVMs");
                }
                case PYTHON_SAMPLER -> {
                    run(side, withPython(side.launch(), directory), PythonProfiler.NAME);
                    yield withScope(PythonProfiler.read(directory), side, "Python interpreters");
                }
            };
        } finally {
            if (side.launch().sandboxPaths() == null) {
                FileTrees.delete(directory);
            }
        }
    }

    private static Profile withScope(Profile profile, Side side, String profiled) {
        String program = side.launch().command().get(0);
        if (side.language() == null && !program.matches(".*/(java|python[\\d.]*|pypy[\\d.]*)")) {
            profile.notes.add("Only the " + profiled + " that the command starts were profiled.");
        }
        return profile;
    }

    private Path directory(Side side) {
        return side.launch().sandboxPaths() == null
                ? work.newPath("profile")
                : side.scratch().resolve(".profile");
    }

    private Launch withCallgrind(Side side, Path directory) throws NoProfile, IOException {
        if (valgrind == null) {
            throw new NoProfile("a native program needs callgrind; " + Valgrind.INSTALL);
        }
        if (side.cpuSeconds() * LEAST_SLOWDOWN > Units.seconds(Explainer.RUN_LIMIT)) {
            throw tooSlow(side, Callgrind.NAME);
        }
        Launch launch = prepared(side.launch(), directory, Files::createDirectories);
        // The signals with which Go interrupts its own threads make callgrind fail.
        return Callgrind.wrap(valgrind, withVariable(launch, "GODEBUG", "asyncpreemptoff=1", ","), directory);
    }

    private Launch withRecorder(Launch launch, Path directory) throws IOException {
        String options = FlightRecorder.options(directory, quantity).stream()
                .map(option -> '"' + option + '"')
                .collect(Collectors.joining(" "));
        return withVariable(
                prepared(launch, directory, place -> FlightRecorder.prepare(place, quantity)),
                "JAVA_TOOL_OPTIONS",
                options,
                " ");
    }

    private Launch withPython(Launch launch, Path directory) throws IOException {
        Launch found = withVariable(
                prepared(launch, directory, PythonProfiler::prepare), "PYTHONPATH", directory.toString(), ":");
        return quantity == Quantity.WALL_TIME ? withVariable(found, PythonProfiler.CLOCK_VARIABLE, "wall", "") : found;
    }

    /** A scratch directory is emptied before each run, so it must be filled after that. */
    private static Launch prepared(Launch launch, Path directory, Launch.Setup step) throws IOException {
        if (launch.sandboxPaths() != null) {
            return launch.after(scratch -> step.fill(directory));
        }
        step.fill(directory);
        return launch;
    }

    /** Puts a value before the one that the variable has. */
    private static Launch withVariable(Launch launch, String name, String value, String separator) {
        List<String> entries = new ArrayList<>();
        String rest = "";
        for (String entry : launch.environment()) {
            if (!entry.startsWith(name + "=")) {
                entries.add(entry);
            } else if (entry.length() > name.length() + 1) {
                rest = separator + entry.substring(name.length() + 1);
            }
        }
        entries.add(name + "=" + value + rest);
        return launch.withEnvironment(entries);
    }

    /** A profile of a run that ended early would describe other work than was measured. */
    private static void run(Side side, Launch launch, String profiler) throws NoProfile {
        Limits usual = side.launch().limits();
        long nanos = Explainer.RUN_LIMIT.toNanos();
        long memory = usual.memoryBytes() == 0 ? 0 : 2 * usual.memoryBytes() + Units.GIB;
        Outcome outcome = side.run().apply(launch.under(new Limits(0, nanos, memory, usual.outputBytes())));
        if (outcome.stop() == StopReason.WALL_LIMIT) {
            throw tooSlow(side, profiler);
        }
        if (outcome.stop() != StopReason.ENDED || !side.statuses().contains(outcome.status())) {
            String said = (outcome.fault() + " " + outcome.stderr().text())
                    .lines()
                    .filter(line -> !line.isBlank() && !line.contains("Picked up JAVA_TOOL_OPTIONS"))
                    .findFirst()
                    .orElse(
                            outcome.stop() == StopReason.ENDED
                                    ? "exit status " + outcome.status()
                                    : "it passed a limit");
            throw new NoProfile(side.name() + " failed under " + profiler + ": " + Text.shorten(said.strip(), 200));
        }
    }

    private static NoProfile tooSlow(Side side, String profiler) {
        return new NoProfile(side.name() + " needs more than " + Units.time(Explainer.RUN_LIMIT) + " under " + profiler
                + "; use a smaller input");
    }
}
