package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.Deadline;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.RoundScheduler;
import dev.assay.grader.model.Finding;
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
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds programs, warms them up, times them in rounds, and sums the results up. */
public final class BenchRun {
    /** Without a budget, the benchmarks share this much time, within the two bounds below. */
    private static final Duration COMPARING = Duration.ofSeconds(60);

    private static final Duration LEAST_CAP = Duration.ofSeconds(2);
    private static final Duration LARGEST_CAP = Duration.ofSeconds(15);

    /** Without a budget, the cases of a lone program share this much. */
    private static final Duration TIMING = Duration.ofSeconds(3);

    private final Session session;
    private final BenchPlan plan;
    private final Progress progress;
    private final Interruption interruption;
    private final Map<String, CaseJudge> caseJudges = new HashMap<>();
    private final IdentityHashMap<GradingJob, TimedProgram> timedPrograms = new IdentityHashMap<>();
    private final List<TimedProgram> inOrder = new ArrayList<>();
    private final List<SuitePair> suitePairs = new ArrayList<>();
    private final List<CasePair> casePairs = new ArrayList<>();
    private final List<CaseSampler> loners = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<Metric> metrics;

    public BenchRun(Session session, BenchPlan plan, Progress progress, Interruption interruption) {
        this.session = session;
        this.plan = plan;
        this.progress = progress;
        this.interruption = interruption;
        // The plain-Java runner's CPU times come in ticks, and it does not see memory.
        this.metrics =
                session.runners().kind().equals(Runners.SUPERVISOR) ? List.of(Metric.values()) : List.of(Metric.WALL);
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
            enter(builder);
            comparisons = measure(duet);
        }
        return new BenchResults(plan, caseJudges, inOrder, suitePairs)
                .results(session.environment(), !interruption.isRequested(), findings, metrics, comparisons);
    }

    private void enter(ProgramBuilder builder) {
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
                loners.addAll(now.trials);
            }
            progress.advance(match.leading().source().name(), now != null && !now.isBuilt());
        }
    }

    /** Each side keeps its worker, whose sandbox is then not laid out anew for every run. */
    private @Nullable TimedProgram timedProgram(@Nullable GradingJob entry, ProgramBuilder builder, int side) {
        if (entry == null || timedPrograms.containsKey(entry)) {
            return timedPrograms.get(entry);
        }
        Worker worker = session.worker(side);
        boolean oldVersion = plan.versions() && side == 0;
        String absence = entry.absence();
        Build build;
        try {
            build = absence != null
                    ? new Build.Failed(Verdict.SKIPPED, absence, null)
                    : builder.build(entry.source(), worker);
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
                    entry.source().name(),
                    "the base does not build: " + failed.message(),
                    "choose a --base that builds");
        }
        TimedProgram timedProgram = new TimedProgram(
                entry, build, requireNonNull(caseJudges.get(entry.suite().name())), plan.bare(), worker);
        timedPrograms.put(entry, timedProgram);
        inOrder.add(timedProgram);
        return timedProgram;
    }

    private int measure(@Nullable Duet duet) {
        Runners runners = session.runners();
        RoundScheduler scheduler = new RoundScheduler(plan.effort(), progress, runners::isCancelled);
        try (Deadline deadline = new Deadline(plan.effort().budget(), runners::cancel)) {
            warmUp(scheduler);
            if (duet != null) {
                probe(scheduler);
            }
            suitePairs.forEach(suitePair -> suitePair.start(duet));
            List<Benchmark> benchmarks = new ArrayList<>(loners);
            casePairs.stream()
                    .filter(casePair -> !casePair.sequentialTests().isEmpty())
                    .forEach(benchmarks::add);
            int comparisons = scheduler.run(benchmarks, cap(Math.max(1, benchmarks.size())));
            if (!interruption.isRequested()) {
                deadline.overrun(scheduler).ifPresent(findings::add);
            }
            return comparisons;
        }
    }

    private Duration cap(int benchmarks) {
        if (casePairs.isEmpty()) {
            return TIMING.dividedBy(benchmarks);
        }
        return Collections.min(
                List.of(LARGEST_CAP, Collections.max(List.of(LEAST_CAP, COMPARING.dividedBy(benchmarks)))));
    }

    /** One run of everything fills the file cache, and finds most wrong answers before any time is spent on them. */
    private void warmUp(RoundScheduler scheduler) {
        Set<CaseSampler> trials = new LinkedHashSet<>(loners);
        for (CasePair casePair : casePairs) {
            trials.addAll(List.of(casePair.old, casePair.now));
        }
        progress.begin("Warming up", trials.size());
        long passNanos = 0;
        for (CaseSampler trial : trials) {
            scheduler.requireTime(0);
            Outcome.Usage usage = trial.runAlone(false);
            passNanos += usage == null ? 0 : usage.wallNanos();
            progress.advance(trial.name(), trial.hasFailed());
        }
        // A first run can be much slower than the rest, so it counts for half.
        scheduler.requireTime(passNanos * plan.effort().minimum() / 2);
    }

    /** Where a duet seems not to fit, that may be a burst of other work, so the probe is repeated. */
    private void probe(RoundScheduler scheduler) {
        progress.begin("Probing", casePairs.size());
        boolean oldFirst = new Random().nextBoolean();
        for (int pass = 0; pass < plan.effort().minimum(); pass++) {
            for (CasePair casePair : casePairs) {
                if (!casePair.hasFailed()
                        && (pass == 0 || (plan.schedule() == PairingMode.AUTO && casePair.objection() != null))) {
                    scheduler.requireTime(0);
                    casePair.probe(oldFirst == (pass % 2 == 0));
                }
                if (pass == 0) {
                    progress.advance(casePair.name(), casePair.hasFailed());
                }
            }
        }
    }
}
