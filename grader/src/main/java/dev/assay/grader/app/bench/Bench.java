package dev.assay.grader.app.bench;

import dev.assay.grader.app.Invocation;
import dev.assay.grader.app.RerunCommands;
import dev.assay.grader.app.RunListener;
import dev.assay.grader.app.SessionOptions;
import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.measure.Valgrind;
import dev.assay.grader.measure.jmh.JmhClassPath;
import dev.assay.grader.measure.jmh.JmhJar;
import dev.assay.grader.measure.jmh.JmhRun;
import dev.assay.grader.measure.programs.BenchPlan;
import dev.assay.grader.measure.programs.BenchRun;
import dev.assay.grader.measure.programs.HookRunner;
import dev.assay.grader.measure.programs.InstructionCounter;
import dev.assay.grader.measure.programs.ProgramExplainer;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.session.Session;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.UniqueNames;
import dev.assay.grader.support.files.FileNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times programs or JMH benchmarks over repeated runs, and compares them. */
public final class Bench {
    private final Request request;
    private final Thresholds thresholds;
    private final Budget budget;
    private final Invocation invocation;
    private final RunListener listener;
    private boolean explains;

    /** What to time. Only the workload is required; the rest is set by chained calls, before the run starts. */
    public static final class Request {
        final BenchWorkload workload;
        SessionOptions session = SessionOptions.DEFAULT.withColdStart(true);
        ThresholdPolicy thresholds = ThresholdPolicy.DEFAULT;
        RunSettings settings = RunSettings.NONE;
        Budget budget = new Budget(null, null);
        private PairingMode pairing = PairingMode.AUTO;
        private boolean countInstructions;
        private boolean selfTimed;
        boolean explain;
        private boolean describeInputs;
        private @Nullable List<String> rerunFlags;

        public Request(BenchWorkload workload) {
            this.workload = workload;
        }

        public Request session(SessionOptions options) {
            session = options.withColdStart(true);
            return this;
        }

        public Request thresholds(ThresholdPolicy policy) {
            thresholds = policy;
            return this;
        }

        /** They apply to programs, and not to JMH jars. */
        public Request settings(RunSettings chosen) {
            settings = chosen;
            return this;
        }

        public Request budget(Budget limit) {
            budget = limit;
            return this;
        }

        public Request pairing(PairingMode mode) {
            pairing = mode;
            return this;
        }

        /** Whether to add the metric {@code instructions}. It applies to programs, and not to JMH jars. */
        public Request countInstructions(boolean wanted) {
            countInstructions = wanted;
            return this;
        }

        /** Whether the programs are harnesses, whose printed figures are compared. The workload must have no suite. */
        public Request selfTimed(boolean wanted) {
            selfTimed = wanted;
            return this;
        }

        /** Whether to profile both sides of each regression, and list the functions whose cost grew. */
        public Request explain(boolean wanted) {
            explain = wanted;
            return this;
        }

        /** Whether the results should describe each case's input, which only report files show. */
        public Request describeInputs(boolean wanted) {
            describeInputs = wanted;
            return this;
        }

        /** The flags that repeat this request's settings and session. Without them, the results suggest no rerun command. */
        public Request rerunFlags(List<String> flags) {
            rerunFlags = List.copyOf(flags);
            return this;
        }
    }

    Bench(Request request, Thresholds thresholds, Budget budget, Invocation invocation, RunListener listener) {
        this.request = request;
        this.thresholds = thresholds;
        this.budget = budget;
        this.invocation = invocation;
        this.listener = listener;
    }

    /** @throws InputException if the request is wrong, or its files cannot be read */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        BenchRules rules = request.thresholds.load(invocation);
        Bench bench = new Bench(request, rules, request.budget, invocation, listener);
        Results results = bench.explaining(true).measure(request.workload, null);
        List<Finding> unused = rules.unusedPatterns(results, false);
        listener.warnings(unused);
        return request.thresholds.apply(results.plusFindings(unused));
    }

    /** Profiling is slow. So a request for it applies only where this allows it, and not to each step of a search. */
    Bench explaining(boolean allowed) {
        explains = allowed && request.explain;
        return this;
    }

    /** Compares each program with the first, or if {@code versions} are given, with its own old version. */
    Results measure(BenchWorkload workload, @Nullable Versions versions) throws IOException {
        return workload.jmhJars().isEmpty() ? measurePrograms(workload, versions) : measureJmh(workload, versions);
    }

    private Results measurePrograms(BenchWorkload workload, @Nullable Versions versions) throws IOException {
        try (Session session = request.session.open(invocation)) {
            BenchPlanner planner = new BenchPlanner(
                    workload,
                    request.settings,
                    invocation,
                    new RerunCommands(invocation, request.rerunFlags),
                    session,
                    versions);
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
            listener.warnings(findings);
            BenchPlan plan = new BenchPlan(
                    planner.suites,
                    planner.matches,
                    planner.variants,
                    planner.withoutSuite,
                    versions != null,
                    budget,
                    request.pairing,
                    thresholds,
                    request.describeInputs);
            BenchRun run = new BenchRun(
                    session,
                    plan,
                    new HookRunner(session, invocation.environment(), versions == null ? null : versions.check()),
                    listener.progress(),
                    invocation.interruption());
            if (request.selfTimed) {
                run.readFigures();
            } else if (request.countInstructions) {
                run.countWith(
                        InstructionCounter.open(session, invocation.environment(), invocation.absoluteDirectory()));
            }
            if (explains) {
                Optional<Valgrind> valgrind = Valgrind.find(invocation.environment(), invocation.absoluteDirectory());
                run.explainWith(new ProgramExplainer(session, valgrind.orElse(null), listener.progress()));
            }
            ProgramBuilder builder = session.builder(planner.hidden, sources);
            if (versions != null) {
                builder.runCommandsWith(versions.check()::environment);
                run.checkWith(versions.check());
            }
            Results results = run.run(builder, findings);
            listener.progress().end();
            listener.warnings(results.findings()
                    .subList(findings.size(), results.findings().size()));
            boolean compares = versions != null || planner.matches.stream().anyMatch(match -> match.baseline() != null);
            if (compares && results.comparisons().isEmpty() && ExitCode.of(results) == ExitCode.OK) {
                throw new InputException(
                        BenchSettings.FILE_NAME,
                        "the settings leave nothing to compare",
                        "check the patterns under \"only\" and \"match\"");
            }
            return results;
        } finally {
            listener.progress().end();
        }
    }

    private Results measureJmh(BenchWorkload workload, @Nullable Versions versions) throws IOException {
        List<JmhJar.Source> sources = jmhSources(workload.jmhJars(), versions);
        Results results;
        try (Session session = request.session.open(invocation)) {
            JmhJar.Setup setup = new JmhJar.Setup(session, invocation.environment(), workload.jmhOptions());
            results = new JmhRun(setup, request.pairing, thresholds, listener.progress(), invocation.interruption())
                    .explaining(explains)
                    .run(sources, versions != null, budget);
        } finally {
            listener.progress().end();
        }
        listener.warnings(results.findings());
        return results;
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
            String name = UniqueNames.claim(namesClash ? first.toString() : FileNames.name(first), taken);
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
