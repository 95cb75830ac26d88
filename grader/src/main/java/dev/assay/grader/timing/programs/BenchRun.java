package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import dev.assay.grader.timing.Benchmark;
import dev.assay.grader.timing.Duet;
import dev.assay.grader.timing.Lanes;
import dev.assay.grader.timing.MeasurementSession;
import dev.assay.grader.timing.MeasurementSession.DefaultTime;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Stage;
import dev.assay.grader.timing.sides.SideCheck;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds programs, warms them up, times them in rounds, and returns the results. */
public final class BenchRun {
    private static final DefaultTime TIME_TO_COMPARE =
            new DefaultTime(Duration.ofSeconds(60), Duration.ofSeconds(2), Duration.ofSeconds(15));

    static final DefaultTime TIME_FOR_ONE_PROGRAM =
            new DefaultTime(Duration.ofSeconds(3), Duration.ZERO, Duration.ofSeconds(3));

    private final Session session;
    private final BenchPlan plan;
    private final Progress progress;
    private final Interruption interruption;
    private final Map<String, CaseJudge> caseJudges = new HashMap<>();
    private final IdentityHashMap<GradingJob, TimedProgram> timedPrograms = new IdentityHashMap<>();
    private final List<TimedProgram> inOrder = new ArrayList<>();
    private final List<SuitePair> suitePairs = new ArrayList<>();
    private final List<Comparison> comparisons = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<Metric> metrics;
    private final HookRunner hooks;
    private @Nullable MeasurementSession openSession;
    private @Nullable InstructionCounts counts;
    private @Nullable ProgramExplainer explainer;
    private @Nullable SelfTimedRun selfTimed;
    private @Nullable SideCheck sides;

    // What the current stage measures.
    private final List<CasePair> casePairs = new ArrayList<>();
    private final List<TimedProgram> singles = new ArrayList<>();

    public BenchRun(Session session, BenchPlan plan, HookRunner hooks, Progress progress, Interruption interruption) {
        this.hooks = hooks;
        this.session = session;
        this.plan = plan;
        this.progress = progress;
        this.interruption = interruption;
        this.metrics = session.runners().kind().equals(Runners.SUPERVISOR)
                ? ProgramMetrics.ALL
                : ProgramMetrics.WITHOUT_SUPERVISOR;
    }

    /** Adds the metric {@link Metric#INSTRUCTIONS} to the run. */
    public void countWith(InstructionCounter counter) {
        counts = new InstructionCounts(counter, plan, session.runners()::isCancelled);
    }

    /**
     * Compares the figures that the programs print, and not their own times. The plan must have no suite.
     *
     * @param selector says which harnesses need no timing; null to time all
     */
    public void readFigures(@Nullable SideCheck selector) {
        selfTimed = new SelfTimedRun(plan, session.work(), progress, findings::add, selector);
    }

    /** Has the files that each command reads in its warm-up checked to be its own version's. */
    public void checkWith(SideCheck check) {
        sides = check;
    }

    /** Profiles each change and each program that stands alone, once all measuring has ended. */
    public void explainWith(ProgramExplainer chosen) {
        explainer = chosen;
    }

    /** {@code known} is what has been found before anything runs. */
    public Results run(ProgramMaker builder, List<Finding> known) throws IOException {
        findings.addAll(known);
        try (Duet duet = plan.schedule() == PairingMode.INTERLEAVED ? null : Duet.open(session.runners())) {
            if (duet == null && plan.schedule() == PairingMode.DUET) {
                throw new InputException(
                        "--schedule",
                        "a duet needs the supervisor, to pin programs to a core",
                        "use --schedule interleaved; assay doctor says why there is no supervisor");
            }
            buildJudges(builder);
            List<List<BenchPlan.Match>> stages = plan.stages();
            List<List<SuitePair>> pairsByStage = new ArrayList<>();
            List<List<TimedProgram>> singlesByStage = new ArrayList<>();
            for (int i = 0; i < stages.size() && !interruption.isRequested(); i++) {
                List<BenchPlan.Match> matches = stages.get(i);
                Stage stage = new Stage(i, stages.size());
                withHooks(matches, () -> {
                    pairsByStage.add(runStage(matches, stage, builder, duet));
                    singlesByStage.add(standingAlone());
                    if (pairsByStage.size() == stages.size()) {
                        explain(pairsByStage.remove(stages.size() - 1), singlesByStage.get(stages.size() - 1));
                    }
                });
            }
            // The earlier stages have been cleaned up, so they need their set-up again.
            for (int i = 0; explainer != null && i < pairsByStage.size() && !interruption.isRequested(); i++) {
                List<SuitePair> pairs = pairsByStage.get(i);
                List<TimedProgram> alone = singlesByStage.get(i);
                if (!alone.isEmpty() || ProgramExplainer.hasChange(comparisons, pairs)) {
                    withHooks(stages.get(i), () -> explain(pairs, alone));
                }
            }
        } finally {
            if (openSession != null) {
                openSession.close();
            }
        }
        findings.addAll(sides == null ? List.of() : sides.findings());
        Environment environment = session.environment();
        boolean complete = !interruption.isRequested();
        if (selfTimed != null) {
            return new BenchResults(plan, caseJudges, inOrder, List.of())
                    .results(
                            selfTimed.addTo(environment),
                            complete,
                            findings,
                            List.of(),
                            comparisons,
                            explainer == null || !comparisons.isEmpty()
                                    ? selfTimed.measurements()
                                    : selfTimed.measurements().stream()
                                            .map(one -> one.withHotspots(List.of(ProgramExplainer.OF_HARNESS)))
                                            .toList());
        }
        List<Metric> measured = new ArrayList<>(metrics);
        if (counts != null) {
            environment = counts.addTo(environment);
            findings.addAll(counts.errors());
            measured.add(Metric.INSTRUCTIONS);
        }
        return new BenchResults(plan, caseJudges, inOrder, suitePairs)
                .results(environment, complete, findings, measured, comparisons, List.of());
    }

    /** Returns the pairs that can be profiled. */
    private List<SuitePair> runStage(
            List<BenchPlan.Match> matches, Stage stage, ProgramMaker builder, @Nullable Duet duet) {
        int first = suitePairs.size();
        casePairs.clear();
        singles.clear();
        buildPrograms(matches, builder);
        List<SuitePair> pairs = suitePairs.subList(first, suitePairs.size());
        if (selfTimed != null) {
            comparisons.addAll(selfTimed.measure(pairs, singles, measuring(), duet, stage));
            return List.of();
        }
        int count = measure(pairs, duet, stage);
        for (SuitePair suitePair : pairs) {
            comparisons.addAll(suitePair.conclude(count, findings::add));
            comparisons.addAll(counts == null ? List.of() : counts.conclude(suitePair));
        }
        return List.copyOf(pairs);
    }

    /** The current stage's programs that are compared with none. One that a change adds is not of interest here. */
    private List<TimedProgram> standingAlone() {
        return plan.versions() ? List.of() : List.copyOf(singles);
    }

    private void explain(List<SuitePair> pairs, List<TimedProgram> alone) {
        if (explainer != null && selfTimed != null) {
            comparisons.replaceAll(ProgramExplainer::ofHarness);
        } else if (explainer != null && openSession != null) {
            openSession.close(); // Its deadline would stop the profiled runs.
            Collections.copy(comparisons, explainer.explain(comparisons, pairs));
            alone.forEach(explainer::profile);
        }
    }

    /** The set-up comes before the build, since it may make the program. */
    private void withHooks(List<BenchPlan.Match> matches, Runnable work) {
        List<Variant> variants = matches.stream()
                .flatMap(BenchPlan.Match::jobs)
                .map(plan::variant)
                .toList();
        try {
            hooks.setUp(variants, progress);
            work.run();
        } finally {
            findings.addAll(hooks.cleanUp(variants, progress));
        }
    }

    private void buildJudges(ProgramMaker builder) {
        for (Suite suite : plan.suites()) {
            CaseJudge caseJudge = CaseJudge.of(suite, builder, session.worker(0));
            caseJudge.obstacle().ifPresent(findings::add);
            caseJudges.put(suite.name(), caseJudge);
        }
    }

    private void buildPrograms(List<BenchPlan.Match> matches, ProgramMaker builder) {
        progress.begin("Building", matches.size());
        for (BenchPlan.Match match : matches) {
            TimedProgram old = timedProgram(match.baseline(), builder, 0);
            TimedProgram now = timedProgram(match.candidate(), builder, 1);
            if (session.runners().isCancelled()) {
                return;
            }
            SuitePair suitePair = new SuitePair(plan, match, old, now, metrics);
            if (old != null || plan.versions()) {
                suitePairs.add(suitePair);
            }
            casePairs.addAll(suitePair.casePairs);
            if (suitePair.casePairs.isEmpty() && now != null) {
                singles.add(now);
            }
            progress.advance(match.leading().source().name(), now != null && !now.isBuilt());
        }
    }

    /** Each side has a worker of its own, so that the two can run at once. */
    private @Nullable TimedProgram timedProgram(@Nullable GradingJob job, ProgramMaker builder, int side) {
        if (job == null || timedPrograms.containsKey(job)) {
            return timedPrograms.get(job);
        }
        Worker worker = session.worker(side);
        boolean oldVersion = plan.versions() && side == 0;
        String absence = job.absence();
        Variant.Hook prepare = plan.variant(job).prepare();
        if (prepare != null && job.source().command() != null && !isFound(job, builder, worker)) {
            hooks.run(prepare); // It may be what makes the program.
        }
        Build build;
        try {
            build = absence != null
                    ? new Build.Failed(Verdict.SKIPPED, absence, null)
                    : builder.build(job.source(), worker);
        } catch (InputException e) {
            if (oldVersion) {
                return null; // The old tree has no such command.
            }
            throw e;
        }
        if (session.runners().isCancelled()) {
            return null;
        }
        if (oldVersion && build instanceof Build.Failed failed) {
            throw new InputException(
                    job.source().name(),
                    "the base does not build: " + failed.message(),
                    "compare with a commit that builds");
        }
        TimedProgram timedProgram = new TimedProgram(
                job, build, requireNonNull(caseJudges.get(job.suite().name())), plan, worker, () -> hooks.run(prepare));
        String command = job.source().command();
        if (sides != null && command != null) {
            for (CaseSampler sampler : timedProgram.samplers) {
                sampler.traceWarmUp(new FirstRun(
                        session, sides, command, sampler.name(), job.source().path()));
            }
        }
        timedPrograms.put(job, timedProgram);
        inOrder.add(timedProgram);
        return timedProgram;
    }

    private static boolean isFound(GradingJob command, ProgramMaker builder, Worker worker) {
        try {
            return builder.build(command.source(), worker) instanceof Build.Ready;
        } catch (InputException e) {
            return false;
        }
    }

    /** The budget starts with the first stage's warm-up. */
    private MeasurementSession measuring() {
        if (openSession == null) {
            openSession =
                    new MeasurementSession(plan.budget(), session.runners(), progress, interruption, new Lanes(1));
        }
        return openSession;
    }

    /** Returns the number of comparisons that share the error rate. */
    private int measure(List<SuitePair> pairs, @Nullable Duet duet, Stage stage) {
        MeasurementSession measuring = measuring();
        warmUp(measuring);
        InstructionCounts counting = counts;
        if (counting != null) {
            measuring.outsideBudget(() -> counting.count(pairs, singles, progress));
        }
        if (duet != null) {
            probe(measuring);
        }
        pairs.forEach(suitePair -> suitePair.start(duet));
        List<Benchmark> benchmarks = new ArrayList<>(singleSamplers());
        casePairs.stream()
                .filter(casePair -> !casePair.sequentialTests().isEmpty())
                .forEach(benchmarks::add);
        return measuring.measure(
                benchmarks, casePairs.isEmpty() ? TIME_FOR_ONE_PROGRAM : TIME_TO_COMPARE, findings::add, stage);
    }

    private List<CaseSampler> singleSamplers() {
        return singles.stream().flatMap(program -> program.samplers.stream()).toList();
    }

    /** One run of everything fills the file cache, and finds most wrong answers before any time is spent on them. */
    private void warmUp(MeasurementSession measuring) {
        Set<CaseSampler> samplers = new LinkedHashSet<>(singleSamplers());
        for (CasePair casePair : casePairs) {
            samplers.addAll(List.of(casePair.old, casePair.now));
        }
        progress.begin("Warming up", samplers.size());
        for (CaseSampler sampler : samplers) {
            if (measuring.hasTimeToPrepare()) {
                sampler.runAlone(false);
            }
            progress.advance(sampler.name(), sampler.hasFailed());
        }
    }

    /** Other work on the machine can make a duet seem invalid, so such a probe is repeated. */
    private void probe(MeasurementSession measuring) {
        progress.begin("Probing", casePairs.size());
        boolean oldFirst = new Random().nextBoolean();
        for (int pass = 0; pass < plan.budget().minimumRounds(); pass++) {
            for (CasePair casePair : casePairs) {
                if (!casePair.hasFailed()
                        && (pass == 0 || (plan.schedule() == PairingMode.AUTO && casePair.objection() != null))
                        && measuring.hasTimeToPrepare()) {
                    casePair.probe(oldFirst == (pass % 2 == 0));
                }
                if (pass == 0) {
                    progress.advance(casePair.name(), casePair.hasFailed());
                }
            }
        }
    }
}
