package dev.assay.grader.batch;

import dev.assay.grader.judge.Referee;
import dev.assay.grader.judge.Summary;
import dev.assay.grader.process.Launch;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Builder;
import dev.assay.grader.program.Language;
import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.Finding;
import dev.assay.grader.results.SolutionResult;
import dev.assay.grader.results.Verdict;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds solutions and judges them on their suites, on several workers at once. */
public final class Batch {
    private final Workshop workshop;
    private final Builder builder;
    private final int jobs;
    private final Progress progress;
    private final Journal journal;

    /**
     * What came of one entry.
     *
     * @param planned the solution's row, before {@link Summary} has summed its cases up
     * @param results in the suite's order; after an interruption some are absent
     */
    public record Judged(Entry entry, SolutionResult planned, List<CaseResult> results) {}

    public Batch(Workshop workshop, Builder builder, int jobs, Progress progress, Journal journal) {
        this.workshop = workshop;
        this.builder = builder;
        this.jobs = jobs;
        this.progress = progress;
        this.journal = journal;
    }

    /** A referee for each suite, by its name, with its checker built. */
    public Map<String, Referee> referees(List<Suite> suites) {
        Map<String, Referee> referees = new HashMap<>();
        List<Suite> withTools = new ArrayList<>();
        for (Suite suite : suites) {
            if (suite.judging().hasTools()) {
                withTools.add(suite);
            }
        }
        if (!withTools.isEmpty()) {
            progress.begin("Building checkers", withTools.size());
            workshop.parallel(jobs, withTools.size(), (index, worker) -> {
                Suite suite = withTools.get(index);
                progress.advance(
                        suite.name(),
                        Referee.of(suite, builder, worker).obstacle().isPresent());
            });
        }
        // The builder keeps what it has built, so nothing is built twice.
        for (Suite suite : suites) {
            referees.put(suite.name(), Referee.of(suite, builder, workshop.worker(0)));
        }
        return referees;
    }

    private static Build unjudged(Finding obstacle) {
        return new Build.Failed(
                obstacle.severity() == Finding.Severity.ERROR ? Verdict.JE : Verdict.SKIPPED,
                obstacle.message().lines().findFirst().orElse(""),
                null);
    }

    /** Returns what came of each entry, in their order. {@code referees} gives the same referee for the same suite. */
    public List<Judged> run(List<Entry> entries, Function<Suite, Referee> referees) throws IOException {
        // All builds come first, so that no compiler competes with a timed run.
        @Nullable Build[] builds = new Build[entries.size()];
        progress.begin("Building", entries.size());
        workshop.parallel(jobs, entries.size(), (index, worker) -> {
            Entry entry = entries.get(index);
            String absence = entry.absence();
            Finding obstacle = referees.apply(entry.suite()).obstacle().orElse(null);
            Build build = absence != null
                    ? new Build.Failed(Verdict.SKIPPED, absence, null)
                    : obstacle != null ? unjudged(obstacle) : builder.build(entry.source(), worker);
            builds[index] = workshop.runners().isCancelled() ? null : build;
            progress.advance(entry.source().name(), build instanceof Build.Failed);
        });
        List<Lane> lanes = new ArrayList<>();
        List<SolutionResult> rows = new ArrayList<>();
        List<Contender> contenders = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            Referee referee = referees.apply(entry.suite());
            Lane lane = new Lane(entry);
            Language language = null;
            String message = null;
            if (builds[i] instanceof Build.Ready ready) {
                language = ready.program().language();
                Launch launch = ready.program().launch(referee.limits(language));
                contenders.add(new Contender(
                        entry,
                        lane,
                        referee,
                        ready.program(),
                        launch,
                        journal.identity(entry, ready.program(), referee, launch.limits()),
                        new SharedRuns()));
            } else if (builds[i] instanceof Build.Failed failed) {
                language = failed.language();
                message = failed.message();
                lane.fill(failed.verdict(), failed.headline());
            }
            lanes.add(lane);
            rows.add(SolutionResult.planned(
                    entry.suite().name(),
                    entry.source().name(),
                    language == null ? null : language.id(),
                    (double) referee.limits(language).cpuNanos() / 1e9,
                    message,
                    entry.rerun()));
        }
        runAll(contenders);
        List<Judged> judged = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            judged.add(new Judged(entries.get(i), rows.get(i), lanes.get(i).finished()));
        }
        return judged;
    }

    private void runAll(List<Contender> contenders) {
        long runs = 0;
        for (Contender contender : contenders) {
            BitSet share = contender.entry().share();
            runs += share == null ? contender.cases().size() : share.cardinality();
        }
        progress.begin("Running", runs);
        Backlog backlog = new Backlog(contenders, jobs);
        ReadWriteLock machine = new ReentrantReadWriteLock();
        workshop.parallel(
                jobs,
                (int) Math.min(jobs, runs),
                (number, worker) ->
                        new Shift(worker, workshop.runners(), journal, progress, machine).workThrough(backlog));
        progress.end();
    }
}
