package dev.assay.grader.bench;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.Entry;
import dev.assay.grader.batch.Workshop;
import dev.assay.grader.judge.Referee;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.process.Runners;
import dev.assay.grader.process.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Builder;
import dev.assay.grader.results.Finding;
import dev.assay.grader.results.Results;
import dev.assay.grader.results.Verdict;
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
public final class Benchmarking {
    /** Without a budget, the benchmarks share this much time, within the two bounds below. */
    private static final Duration COMPARING = Duration.ofSeconds(60);

    private static final Duration LEAST_CAP = Duration.ofSeconds(2);
    private static final Duration LARGEST_CAP = Duration.ofSeconds(15);

    /** Without a budget, the cases of a lone program share this much. */
    private static final Duration TIMING = Duration.ofSeconds(3);

    private final Workshop workshop;
    private final Plan plan;
    private final Progress progress;
    private final Interruption interruption;
    private final Map<String, Referee> referees = new HashMap<>();
    private final IdentityHashMap<Entry, Entrant> entrants = new IdentityHashMap<>();
    private final List<Entrant> inOrder = new ArrayList<>();
    private final List<Contest> contests = new ArrayList<>();
    private final List<Bout> bouts = new ArrayList<>();
    private final List<Trial> loners = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<Metric> metrics;

    public Benchmarking(Workshop workshop, Plan plan, Progress progress, Interruption interruption) {
        this.workshop = workshop;
        this.plan = plan;
        this.progress = progress;
        this.interruption = interruption;
        // The plain-Java runner's CPU times come in ticks, and it does not see memory.
        this.metrics =
                workshop.runners().kind().equals(Runners.SUPERVISOR) ? List.of(Metric.values()) : List.of(Metric.WALL);
    }

    /** {@code known} is what has been found before anything runs. */
    public Results run(Builder builder, List<Finding> known) throws IOException {
        findings.addAll(known);
        int comparisons;
        try (Duet duet = plan.schedule() == Schedule.INTERLEAVED ? null : Duet.open(workshop.runners())) {
            if (duet == null && plan.schedule() == Schedule.DUET) {
                throw new InputException(
                        "--schedule",
                        "a duet needs the supervisor, to pin programs to a core",
                        "use --schedule interleaved; assay doctor says why there is no supervisor");
            }
            enter(builder);
            comparisons = measure(duet);
        }
        return new Outcomes(plan, referees, inOrder, contests)
                .results(workshop.environment(), !interruption.isRequested(), findings, metrics, comparisons);
    }

    private void enter(Builder builder) {
        for (Suite suite : plan.suites()) {
            Referee referee = Referee.of(suite, builder, workshop.worker(0));
            referee.obstacle().ifPresent(findings::add);
            referees.put(suite.name(), referee);
        }
        progress.begin("Building", plan.matches().size());
        for (Plan.Match match : plan.matches()) {
            Entrant old = entrant(match.baseline(), builder, 0);
            Entrant now = entrant(match.candidate(), builder, 1);
            if (workshop.runners().isCancelled()) {
                return;
            }
            Contest contest = new Contest(plan, match, old, now, metrics);
            if (old != null || plan.versions()) {
                contests.add(contest);
            }
            bouts.addAll(contest.bouts);
            if (contest.bouts.isEmpty() && now != null) {
                loners.addAll(now.trials);
            }
            progress.advance(match.leading().source().name(), now != null && !now.isBuilt());
        }
    }

    /** Each side keeps its worker, whose sandbox is then not laid out anew for every run. */
    private @Nullable Entrant entrant(@Nullable Entry entry, Builder builder, int side) {
        if (entry == null || entrants.containsKey(entry)) {
            return entrants.get(entry);
        }
        Worker worker = workshop.worker(side);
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
        if (workshop.runners().isCancelled()) {
            return null;
        }
        if (oldVersion && build instanceof Build.Failed failed) {
            throw new InputException(
                    entry.source().name(),
                    "the base does not build: " + failed.message(),
                    "choose a --base that builds");
        }
        Entrant entrant = new Entrant(
                entry, build, requireNonNull(referees.get(entry.suite().name())), plan.bare(), worker);
        entrants.put(entry, entrant);
        inOrder.add(entrant);
        return entrant;
    }

    private int measure(@Nullable Duet duet) {
        Runners runners = workshop.runners();
        Scheduler scheduler = new Scheduler(plan.effort(), progress, runners::isCancelled);
        try (Deadline deadline = new Deadline(plan.effort().budget(), runners::cancel)) {
            warmUp(scheduler);
            if (duet != null) {
                probe(scheduler);
            }
            contests.forEach(contest -> contest.start(duet));
            List<Benchmark> benchmarks = new ArrayList<>(loners);
            bouts.stream().filter(bout -> !bout.questions().isEmpty()).forEach(benchmarks::add);
            int comparisons = scheduler.run(benchmarks, cap(Math.max(1, benchmarks.size())));
            if (!interruption.isRequested()) {
                deadline.overrun(scheduler).ifPresent(findings::add);
            }
            return comparisons;
        }
    }

    private Duration cap(int benchmarks) {
        if (bouts.isEmpty()) {
            return TIMING.dividedBy(benchmarks);
        }
        return Collections.min(
                List.of(LARGEST_CAP, Collections.max(List.of(LEAST_CAP, COMPARING.dividedBy(benchmarks)))));
    }

    /** One run of everything fills the file cache, and finds most wrong answers before any time is spent on them. */
    private void warmUp(Scheduler scheduler) {
        Set<Trial> trials = new LinkedHashSet<>(loners);
        for (Bout bout : bouts) {
            trials.addAll(List.of(bout.old, bout.now));
        }
        progress.begin("Warming up", trials.size());
        long passNanos = 0;
        for (Trial trial : trials) {
            scheduler.requireTime(0);
            Outcome.Usage usage = trial.runAlone(false);
            passNanos += usage == null ? 0 : usage.wallNanos();
            progress.advance(trial.name(), trial.hasFailed());
        }
        // A first run can be much slower than the rest, so it counts for half.
        scheduler.requireTime(passNanos * plan.effort().minimum() / 2);
    }

    /** Where a duet seems not to fit, that may be a burst of other work, so the probe is repeated. */
    private void probe(Scheduler scheduler) {
        progress.begin("Probing", bouts.size());
        boolean oldFirst = new Random().nextBoolean();
        for (int pass = 0; pass < plan.effort().minimum(); pass++) {
            for (Bout bout : bouts) {
                if (!bout.hasFailed()
                        && (pass == 0 || (plan.schedule() == Schedule.AUTO && bout.objection() != null))) {
                    scheduler.requireTime(0);
                    bout.probe(oldFirst == (pass % 2 == 0));
                }
                if (pass == 0) {
                    progress.advance(bout.name(), bout.hasFailed());
                }
            }
        }
    }
}
