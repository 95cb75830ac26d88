package dev.assay.grader.contest.generate;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.ExitVerdicts;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.InstalledPackages;
import dev.assay.grader.program.Program;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.suite.Generator;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.PlannedCase;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import dev.assay.grader.support.encoding.ByteSource;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A generator that is ready to run. It runs in an empty directory, and in the sandbox if it is a package's. Thread-safe. */
public final class BuiltGenerator {
    public static final Duration USUAL_TIME_LIMIT = Duration.ofSeconds(60);

    private static final long MEMORY_BYTES = 4 * Units.GIB;
    private static final long OUTPUT_BYTES = Units.GIB;

    private final Generator generator;
    private final Program program;
    private final Launch launch;

    private BuiltGenerator(Generator generator, Program program, Duration timeLimit) {
        this.generator = generator;
        this.program = program;
        this.launch = program.launch(Limits.of(timeLimit, MEMORY_BYTES, OUTPUT_BYTES));
    }

    /**
     * Builds the generator's program, or finds it built.
     *
     * @param timeLimit the CPU time for one run
     * @throws ProgramFailure if it cannot be built
     */
    public static BuiltGenerator of(
            Generator generator, Suite suite, ProgramMaker builder, Worker worker, Duration timeLimit)
            throws ProgramFailure {
        return new BuiltGenerator(
                generator, ProgramFailure.build(sourceOf(generator.program(), suite), builder, worker), timeLimit);
    }

    /** A generator may come with other sources, and then starts in its own file. */
    private static Source sourceOf(JuryProgram program, Suite suite) {
        Source source = BuiltJuryProgram.sourceOf(program, suite);
        if (program.resources().stream().allMatch(JuryProgram::isHeader) || Files.isDirectory(program.path())) {
            return source;
        }
        return source.withRecipe(source.recipe().withEntry(FileNames.name(program.path())));
    }

    public Generator generator() {
        return generator;
    }

    /**
     * Runs it, and returns the input that it made. That can be read until the worker runs its next trusted program.
     *
     * @throws ProgramFailure if it fails, is interrupted, or makes no input
     */
    public ByteSource input(Worker worker, long seed, long size) throws IOException, ProgramFailure {
        return requireNonNull(run(worker, launch, seed, size, null, List.of(PlannedCase.INPUT))
                .get(PlannedCase.INPUT));
    }

    /**
     * Runs it, and returns its files by {@linkplain PlannedCase#KINDS kind}. An input is among them. They can be read
     * until the worker runs its next trusted program.
     *
     * @param inputFile where it writes the input; null for {@link PlannedCase#NAME} or standard output
     */
    Map<String, ByteSource> run(Worker worker, long seed, long size, @Nullable String inputFile)
            throws IOException, ProgramFailure {
        return run(worker, launch, seed, size, inputFile, PlannedCase.KINDS);
    }

    /** As {@link #run}, in a new interpreter. Forked runs share a hash seed, which would hide an output that depends on it. */
    Map<String, ByteSource> runCold(Worker worker, long seed, long size, @Nullable String inputFile)
            throws IOException, ProgramFailure {
        return run(worker, launch.startingCold(), seed, size, inputFile, PlannedCase.KINDS);
    }

    private Map<String, ByteSource> run(
            Worker worker, Launch base, long seed, long size, @Nullable String inputFile, List<String> kinds)
            throws IOException, ProgramFailure {
        Outcome outcome = worker.run(base.withArguments(generator.arguments(seed, size)));
        Optional<JudgedRun> failure = ExitVerdicts.judge(outcome, launch.limits(), program);
        if (failure.isPresent()) {
            throw ProgramFailure.of(generator.describe(seed, size), failure.get());
        }
        Map<String, ByteSource> files = new TreeMap<>();
        for (String kind : kinds) {
            String name = inputFile != null && kind.equals(PlannedCase.INPUT) ? inputFile : PlannedCase.NAME + kind;
            Path file = worker.scratchOf(launch).resolve(name);
            // A link could lead out of the sandbox.
            if (Files.isRegularFile(file)
                    && (launch.sandboxPaths() == null || file.toRealPath().startsWith(worker.scratchOf(launch)))) {
                files.put(kind, ByteSource.of(file));
            }
        }
        if (inputFile == null && outcome.output().head(1).length > 0) {
            files.putIfAbsent(PlannedCase.INPUT, outcome.output());
        }
        if (!files.containsKey(PlannedCase.INPUT)) {
            throw new ProgramFailure(
                    generator.describe(seed, size)
                            + (inputFile == null ? " printed nothing" : " wrote no file " + Text.quote(inputFile)),
                    Verdict.WA);
        }
        return files;
    }

    /** Changes when the program's content, its toolchain or its libraries do. The worker's store must be on. */
    String identity(Worker worker) throws IOException {
        return program.identity() + InstalledPackages.of(program, worker);
    }
}
