package dev.assay.grader.timing.bench;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SessionOptions;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.UniqueNames;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.Valgrind;
import dev.assay.grader.timing.jmh.JmhClassPath;
import dev.assay.grader.timing.jmh.JmhJar;
import dev.assay.grader.timing.jmh.JmhRun;
import dev.assay.grader.timing.programs.BenchPlan;
import dev.assay.grader.timing.programs.BenchRun;
import dev.assay.grader.timing.programs.HookRunner;
import dev.assay.grader.timing.programs.InstructionCounter;
import dev.assay.grader.timing.programs.ProgramExplainer;
import dev.assay.grader.timing.settings.BenchSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times workloads, one after the other. It keeps one session for programs, so a search does not start its workers anew for each step. */
public final class BenchRunner implements AutoCloseable {
    private final SessionOptions options;
    private final Invocation invocation;
    private final RunListener listener;
    private @Nullable Session kept;

    public BenchRunner(SessionOptions options, Invocation invocation, RunListener listener) {
        this.options = options.withColdStart(true);
        this.invocation = invocation;
        this.listener = listener;
    }

    /** Pairs the programs of a run whose suites have been found. */
    public interface Matcher {
        void match(BenchPlanner planner) throws IOException;
    }

    /** Compares each JMH jar with the first, or else the programs that {@code matcher} pairs. */
    public Results measure(BenchRequest request, Thresholds thresholds, Matcher matcher) throws IOException {
        return measure(request, thresholds, null, matcher, listener::warnings);
    }

    /**
     * Compares each program or jar with its own old version.
     *
     * @param warnings shows findings as soon as they are known; the results have them too
     */
    public Results measure(
            BenchRequest request, Thresholds thresholds, Versions versions, Consumer<List<Finding>> warnings)
            throws IOException {
        return measure(request, thresholds, versions, planner -> planner.matchVersions(versions), warnings);
    }

    private Results measure(
            BenchRequest request,
            Thresholds thresholds,
            @Nullable Versions versions,
            Matcher matcher,
            Consumer<List<Finding>> warnings)
            throws IOException {
        // A run that outlasts its budget cancels the session for good.
        if (kept != null && kept.runners().isCancelled()) {
            close();
        }
        try {
            Results results = request.workload().jmhJars().isEmpty()
                    ? measurePrograms(request, thresholds, versions, matcher, warnings)
                    : measureJmh(request, thresholds, versions, warnings);
            return thresholds.withoutSmallChanges(results);
        } finally {
            listener.progress().end();
        }
    }

    /** Removes the programs that were built so far. It can measure again afterwards. */
    @Override
    public void close() {
        if (kept != null) {
            kept.close();
            kept = null;
        }
    }

    private Results measurePrograms(
            BenchRequest request,
            Thresholds thresholds,
            @Nullable Versions versions,
            Matcher matcher,
            Consumer<List<Finding>> warnings)
            throws IOException {
        if (kept == null) {
            kept = invocation.open(options);
        }
        Session session = kept;
        BenchPlanner planner = new BenchPlanner(request, invocation, session, versions);
        matcher.match(planner);
        List<String> work = new ArrayList<>(planner.keepOnly(request.budget().shard()));
        work.add(request.pairing().label() + " " + request.thresholds().threshold());
        listener.suitesFound(planner.withoutSuite ? List.of() : planner.suites);
        List<Source> sources = planner.sources();
        if (versions != null) {
            listener.originalsFound(Stream.concat(
                            planner.suites.stream()
                                    .flatMap(suite -> suite.files().stream())
                                    .map(file -> versions.originalOfSuite(file.toAbsolutePath())),
                            sources.stream()
                                    .map(source ->
                                            versions.original(source.path().toAbsolutePath())))
                    .toList());
        }
        List<Finding> findings =
                new ArrayList<>(session.checkMachine(sources.stream().anyMatch(source -> !source.isTrusted())));
        findings.addAll(planner.findings);
        warnings.accept(findings);
        BenchPlan plan = new BenchPlan(
                planner.suites,
                planner.matches,
                planner.variants,
                planner.withoutSuite,
                versions != null,
                request.budget(),
                request.pairing(),
                thresholds,
                request.describeInputs());
        BenchRun run = new BenchRun(
                session,
                plan,
                new HookRunner(session, invocation.environment(), versions == null ? null : versions.check()),
                listener.progress(),
                invocation.interruption());
        if (request.selfTimed()) {
            run.readFigures(versions == null || request.measuresAll() ? null : versions.check());
        } else if (request.countInstructions()) {
            run.countWith(InstructionCounter.open(session, invocation.environment(), invocation.absoluteDirectory()));
        }
        if (request.explain()) {
            Optional<Valgrind> valgrind = Valgrind.find(invocation.environment(), invocation.absoluteDirectory());
            run.explainWith(new ProgramExplainer(session, valgrind.orElse(null), listener.progress()));
        }
        ProgramMaker builder = session.builder(planner.hidden, sources);
        if (versions != null) {
            builder.runCommandsWith(versions.check()::environment);
            run.checkWith(versions.check());
        }
        Results results = run.run(builder, findings);
        listener.progress().end();
        warnings.accept(
                results.findings().subList(findings.size(), results.findings().size()));
        boolean compares = planner.matches.stream().anyMatch(match -> versions != null || match.baseline() != null);
        if (compares && results.comparisons().isEmpty() && ExitCode.of(results) == ExitCode.OK) {
            throw new InputException(
                    BenchSettings.FILE_NAME,
                    "the settings leave nothing to compare",
                    "check the patterns under \"only\" and \"match\"");
        }
        return request.budget().asShard(results, work);
    }

    /** Each run has a session of its own, since only closing that is sure to end all forks. */
    private Results measureJmh(
            BenchRequest request, Thresholds thresholds, @Nullable Versions versions, Consumer<List<Finding>> warnings)
            throws IOException {
        List<JmhJar.Source> sources = jmhSources(request.workload().jmhJars(), versions);
        try (Session session = invocation.open(options)) {
            JmhJar.Setup setup = new JmhJar.Setup(
                    session, invocation.environment(), request.workload().jmhOptions());
            Results results = new JmhRun(
                            setup, request.pairing(), thresholds, listener.progress(), invocation.interruption())
                    .selectingBy(
                            versions == null || request.measuresAll()
                                    ? null
                                    : versions.check().projectFiles())
                    .run(sources, versions != null, request.budget(), request.explain());
            listener.progress().end();
            warnings.accept(results.findings());
            return results;
        }
    }

    private List<JmhJar.Source> jmhSources(List<Path> jars, @Nullable Versions versions) throws IOException {
        Path directory = versions == null ? invocation.absoluteDirectory() : versions.newDirectory();
        List<JmhClassPath> classPaths =
                jars.stream().map(jar -> JmhClassPath.of(jar, directory)).toList();
        boolean namesClash = classPaths.stream()
                        .map(path -> FileNames.name(path.entries().get(0)))
                        .distinct()
                        .count()
                < jars.size();
        Set<String> taken = new HashSet<>();
        List<JmhJar.Source> sources = new ArrayList<>();
        for (JmhClassPath classPath : classPaths) {
            classPath.missing(directory).ifPresent(entry -> {
                throw new InputException(
                        "--jmh",
                        entry + " is not a file or a folder"
                                + (versions == null ? "" : " in the copy of " + versions.newName()),
                        versions == null
                                ? "check the path, and build it first"
                                : "give a --build that makes it; files that git ignores are not copied");
            });
            Path first = classPath.entries().get(0);
            String name = UniqueNames.claim(namesClash ? first.toString() : classPath.shortName(), taken);
            if (versions != null) {
                Path old = versions.oldDirectory();
                versions.check().checkClassPaths(classPath.files(old), classPath.files(directory));
                sources.add(new JmhJar.Source(
                        name + " at " + versions.oldName(),
                        classPath,
                        old,
                        versions.check().environment(old)));
            }
            sources.add(new JmhJar.Source(
                    name,
                    classPath,
                    directory,
                    versions == null
                            ? invocation.environment()
                            : versions.check().environment(directory)));
        }
        return sources;
    }
}
