package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.MeasurementSession;
import dev.assay.grader.measure.MeasurementSession.DefaultTime;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.session.Session;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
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

    private static final DefaultTime TIME_FOR_ONE_PROGRAM =
            new DefaultTime(Duration.ofSeconds(3), Duration.ZERO, Duration.ofSeconds(3));

    private final Session session;
    private final BenchPlan plan;
    private final Progress progress;
    private final Interruption interruption;
    private final Map<String, CaseJudge> caseJudges = new HashMap<>();
    private final IdentityHashMap<GradingJob, TimedProgram> timedPrograms = new IdentityHashMap<>();
    private final List<TimedProgram> inOrder = new ArrayList<>();
    private final List<SuitePair> suitePairs = new ArrayList<>();
    private final List<CasePair> casePairs = new ArrayList<>();
    private final List<CaseSampler> singles = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<Metric> metrics;

    public BenchRun(Session session, BenchPlan plan, Progress progress, Interruption interruption) {
        this.session = session;
        this.plan = plan;
        this.progress = progress;
        this.interruption = interruption;
        this.metrics = session.runners().kind().equals(Runners.SUPERVISOR)
                ? ProgramMetrics.ALL
                : ProgramMetrics.WITHOUT_SUPERVISOR;
    }

    /** {@code known} is what has been found before anything runs. */
    public Results run(ProgramBuilder builder, List<Finding> known) throws IOException {
        findings.addAll(known);
        int comparisons;
        try (Duet duet = plan.schedule() == PairingMode.INTERLEAVED ? null : Duet.open(session.runners())) {
            if (duet == null && plan.schedule() == PairingMode.DUET) {
                throw new InputException(
                        "--schedule",
                        "a duet needs the supervisor, to pin programs to a core",
                        "use --schedule interleaved; assay doctor says why there is no supervisor");
            }
            buildPrograms(builder);
            comparisons = measure(duet);
        }
        return new BenchResults(plan, caseJudges, inOrder, suitePairs)
                .results(session.environment(), !interruption.isRequested(), findings, metrics, comparisons);
    }

    private void buildPrograms(ProgramBuilder builder) {
        for (Suite suite : plan.suites()) {
            CaseJudge caseJudge = CaseJudge.of(suite, builder, session.worker(0));
            caseJudge.obstacle().ifPresent(findings::add);
            caseJudges.put(suite.name(), caseJudge);
        }
        progress.begin("Building", plan.matches().size());
        for (BenchPlan.Match match : plan.matches()) {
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
                singles.addAll(now.samplers);
            }
            progress.advance(match.leading().source().name(), now != null && !now.isBuilt());
        }
    }

    /** Each side always uses the same worker, so that its sandbox is not set up again for every run. */
    private @Nullable TimedProgram timedProgram(@Nullable GradingJob job, ProgramBuilder builder, int side) {
        if (job == null || timedPrograms.containsKey(job)) {
            return timedPrograms.get(job);
        }
        Worker worker = session.worker(side);
        boolean oldVersion = plan.versions() && side == 0;
        String absence = job.absence();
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
                    job.source().name(), "the base does not build: " + failed.message(), "choose a --base that builds");
        }
        TimedProgram timedProgram = new TimedProgram(
                job, build, requireNonNull(caseJudges.get(job.suite().name())), plan.bare(), worker);
        timedPrograms.put(job, timedProgram);
        inOrder.add(timedProgram);
        return timedProgram;
    }

    private int measure(@Nullable Duet duet) {
        try (MeasurementSession measuring =
                new MeasurementSession(plan.budget(), session.runners(), progress, interruption)) {
            warmUp(measuring);
            if (duet != null) {
                probe(measuring);
            }
            suitePairs.forEach(suitePair -> suitePair.start(duet));
            List<Benchmark> benchmarks = new ArrayList<>(singles);
            casePairs.stream()
                    .filter(casePair -> !casePair.sequentialTests().isEmpty())
                    .forEach(benchmarks::add);
            return measuring.measure(
                    benchmarks, casePairs.isEmpty() ? TIME_FOR_ONE_PROGRAM : TIME_TO_COMPARE, findings::add);
        }
    }

    /** One run of everything fills the file cache, and finds most wrong answers before any time is spent on them. */
    private void warmUp(MeasurementSession measuring) {
        Set<CaseSampler> samplers = new LinkedHashSet<>(singles);
        for (CasePair casePair : casePairs) {
            samplers.addAll(List.of(casePair.old, casePair.now));
        }
        progress.begin("Warming up", samplers.size());
        long roundNanos = 0;
        for (CaseSampler sampler : samplers) {
            measuring.requireTimeLeft();
            Outcome.Usage usage = sampler.runAlone(false);
            roundNanos += usage == null ? 0 : usage.wallNanos();
            progress.advance(sampler.name(), sampler.hasFailed());
        }
        // A first run can be much slower than the rest, so it counts for half.
        measuring.requireTimeForMinimum(roundNanos / 2);
    }

    /** Other work on the machine can make a duet seem invalid, so such a probe is repeated. */
    private void probe(MeasurementSession measuring) {
        progress.begin("Probing", casePairs.size());
        boolean oldFirst = new Random().nextBoolean();
        for (int pass = 0; pass < plan.budget().minimumRounds(); pass++) {
            for (CasePair casePair : casePairs) {
                if (!casePair.hasFailed()
                        && (pass == 0 || (plan.schedule() == PairingMode.AUTO && casePair.objection() != null))) {
                    measuring.requireTimeLeft();
                    casePair.probe(oldFirst == (pass % 2 == 0));
                }
                if (pass == 0) {
                    progress.advance(casePair.name(), casePair.hasFailed());
                }
            }
        }
    }
}
