package dev.assay.grader.run;

import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.process.SystemLimits;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.store.RunStore;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.HiddenPaths;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.BuildCache;
import dev.assay.grader.program.build.Compiler;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.program.build.Toolchains;
import dev.assay.grader.program.language.Languages;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.BadValueException;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The temporary files, runners and toolchains of one command. Closing it leaves no process and no file behind. */
public final class Session implements AutoCloseable {
    private static final long USUAL_STORE_BYTES = Units.GIB;

    private final SessionOptions options;
    private final Path directory;
    private final Map<String, String> environment;
    private final WorkDirectory work;
    private final Runners runners;
    private final BuildCache cache;
    private final Languages languages;
    private final Toolchains toolchains;
    private final HeadCommit head;
    private final List<Worker> workers = new ArrayList<>();
    private final long startedMillis = System.currentTimeMillis();
    private boolean runsSolutions;
    private volatile RunStore store = RunStore.NONE;
    private @Nullable Path storeDirectory;

    /** How much of the sandbox solutions must have. */
    public enum Sandbox {
        OFF,
        WHERE_POSSIBLE,
        REQUIRED
    }

    /**
     * @param directory the user's working directory, as an absolute path
     * @param environment the user's variables
     */
    public Session(SessionOptions options, Path directory, Map<String, String> environment, Interruption interruption) {
        this.options = options;
        this.directory = directory;
        this.environment = environment;
        head = new HeadCommit(directory);
        languages = Languages.of(environment, options.languageFiles());
        work = WorkDirectory.create(environment);
        Set<SandboxLayer> layers =
                options.sandbox() == Sandbox.OFF ? Set.of() : new LinkedHashSet<>(List.of(SandboxLayer.values()));
        runners = new Runners(
                work, layers, Runners.PLAIN_JAVA.equals(environment.get("ASSAY_RUNNER")), options.coldStart());
        cache = new BuildCache(environment, work);
        toolchains = new Toolchains(environment, directory, cache);
        interruption.onRequest(runners::cancel);
    }

    public WorkDirectory work() {
        return work;
    }

    public Runners runners() {
        return runners;
    }

    public Languages languages() {
        return languages;
    }

    public Toolchains toolchains() {
        return toolchains;
    }

    public BuildCache cache() {
        return cache;
    }

    /** Where this command keeps its runs; nowhere until {@link #openStore}. */
    public RunStore store() {
        return store;
    }

    /**
     * Keeps runs from now on, if the sandbox limits what they can read.
     *
     * @param parent the folder that holds the store; null for the cache
     */
    public void openStore(@Nullable Path parent) throws IOException {
        long maxBytes = USUAL_STORE_BYTES;
        String size = environment.getOrDefault("ASSAY_STORE_SIZE", "");
        try {
            maxBytes = size.isEmpty() ? maxBytes : Units.parseSize(size);
        } catch (BadValueException e) {
            throw new InputException(
                    "ASSAY_STORE_SIZE", Text.quote(size) + " is not a size", "write it like 500MB, or unset it");
        }
        if (protectsFiles()) {
            // If the cache cannot be used, its root is in the work directory.
            Path folder = parent != null ? parent : FileTrees.parent(cache.root());
            storeDirectory = folder.resolve("runs");
            RunStore opened = RunStore.at(
                    storeDirectory, maxBytes, Machine.kind() + worker(0).layers() + options.coldStart());
            store = options.fresh() ? opened.fresh() : opened;
        }
    }

    /** Returns the same worker for the same number. Each may be used by one thread at a time. */
    public synchronized Worker worker(int number) {
        while (workers.size() <= number) {
            workers.add(runners.newWorker());
        }
        return workers.get(number);
    }

    /** A builder whose untrusted programs can read none of these suites and sources. */
    public ProgramMaker builder(List<Suite> suites, List<Source> sources) {
        List<Path> hidden = new ArrayList<>(List.of(work.path(), BuildCache.location(environment)));
        if (storeDirectory != null) {
            hidden.add(storeDirectory);
        }
        for (Source source : sources) {
            if (!source.isTrusted()) {
                hidden.add(source.path());
            }
        }
        Compiler compiler = new Compiler(cache, work, options.buildTimeLimit(), options.coldStart());
        return new ProgramMaker(
                languages, toolchains, compiler, work, new HiddenPaths(directory, suites, hidden), environment);
    }

    /**
     * Returns warnings about what this machine lacks for a run. Call it before anything runs.
     *
     * @param untrusted whether any solution will run, and not just commands
     * @throws InputException if the sandbox is required, and a layer is missing
     */
    public List<Finding> checkMachine(boolean untrusted) throws IOException {
        runsSolutions |= untrusted;
        List<Finding> findings = new ArrayList<>();
        Optional<String> shortcomings = runners.shortcomings();
        if (shortcomings.isPresent()) {
            findings.add(Finding.warning(
                    FindingCode.NO_SUPERVISOR,
                    null,
                    null,
                    shortcomings.get(),
                    "build Assay on Linux with a C compiler; assay doctor has the details"));
        } else if (untrusted && options.sandbox() != Sandbox.OFF) {
            for (Map.Entry<SandboxLayer, String> layer : worker(0).layers().entrySet()) {
                if (!layer.getValue().equals(SandboxLayer.ON)) {
                    findings.add(Finding.warning(
                            FindingCode.SANDBOX_LAYER_MISSING,
                            null,
                            null,
                            "the sandbox lacks its " + layer.getKey().label() + " layer: " + layer.getValue()
                                    + (layer.getKey() == SandboxLayer.NAMESPACES
                                            ? "; a solution that uses /dev/shm or names a file in /tmp gets JE if it fails"
                                            : ""),
                            layer.getKey().fix()));
                }
            }
        }
        if (untrusted && options.sandbox() == Sandbox.REQUIRED && !findings.isEmpty()) {
            throw new InputException(findings.stream()
                    .map(finding -> new Diagnostic(
                            "--require-sandbox", finding.message(), finding.fix() + "; or leave the flag out"))
                    .toList());
        }
        for (String limit : SystemLimits.INHERITED.low()) {
            findings.add(Finding.warning(
                    FindingCode.INHERITED_LIMIT,
                    null,
                    null,
                    limit + ", and Assay cannot raise that; a run that may have failed because of it gets JE",
                    "start Assay from a shell without that limit; ulimit -S sets one that Assay can raise"));
        }
        return findings;
    }

    /** Whether solutions get this layer of the sandbox. */
    public boolean hasLayer(SandboxLayer layer) throws IOException {
        return SandboxLayer.ON.equals(worker(0).layers().get(layer));
    }

    /** Whether solutions are kept from reading the suites and each other. */
    public boolean protectsFiles() throws IOException {
        return hasLayer(SandboxLayer.NAMESPACES) || hasLayer(SandboxLayer.LANDLOCK);
    }

    /**
     * Call it before students' submissions run.
     *
     * @throws InputException if they could read the answers, unless the user has turned the sandbox off
     */
    public void requireProtectedFiles() throws IOException {
        if (options.sandbox() != Sandbox.OFF && !protectsFiles()) {
            throw new InputException(
                    "--solutions",
                    "submissions could read the answers and change your files here, since the sandbox has "
                            + (runners.shortcomings().isPresent()
                                    ? "no supervisor"
                                    : "neither namespaces nor Landlock"),
                    "grade on Linux with one of those two layers (assay doctor says how), or add --no-sandbox if you"
                            + " trust every submission");
        }
    }

    /** The user's environment variables. */
    Map<String, String> variables() {
        return environment;
    }

    /** Whether this process is part of a Slurm job, which may end any of its processes. */
    public boolean isSlurmJob() {
        return environment.containsKey("SLURM_JOB_ID");
    }

    /** Passes after the given time, or when the command is interrupted. */
    public Deadline deadlineAfter(Duration time) {
        return Deadline.after(time, runners::isCancelled);
    }

    /** Describes the machine, and the sandbox and toolchains that were used so far. */
    public Environment environment() throws IOException {
        Map<String, String> sandbox = new LinkedHashMap<>();
        if (runsSolutions) {
            for (Map.Entry<SandboxLayer, String> layer : worker(0).layers().entrySet()) {
                sandbox.put(layer.getKey().label(), layer.getValue());
            }
        }
        return Machine.environment(startedMillis, runners.kind(), sandbox, toolchains.versions())
                .withCommit(head.get());
    }

    @Override
    public void close() {
        store.settle();
        runners.close();
        work.close();
    }
}
