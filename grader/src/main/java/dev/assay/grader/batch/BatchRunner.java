package dev.assay.grader.batch;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.process.Launch;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.session.Session;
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
public final class BatchRunner {
    private final Session session;
    private final ProgramBuilder builder;
    private final int jobs;
    private final Progress progress;
    private final Journal journal;
    private final CaseListener listener;

    /**
     * What came of one entry.
     *
     * @param planned the solution's row, before {@link SolutionScorer} has summed its cases up
     * @param results in the suite's order; after an interruption some are absent
     */
    public record Judged(GradingJob entry, SolutionResult planned, List<CaseResult> results) {}

    public BatchRunner(Session session, ProgramBuilder builder, int jobs, Progress progress, Journal journal) {
        this(session, builder, jobs, progress, journal, CaseListener.NONE);
    }

    public BatchRunner(
            Session session,
            ProgramBuilder builder,
            int jobs,
            Progress progress,
            Journal journal,
            CaseListener listener) {
        this.listener = listener;
        this.session = session;
        this.builder = builder;
        this.jobs = jobs;
        this.progress = progress;
        this.journal = journal;
    }

    /** A referee for each suite, by its name, with its checker built. */
    public Map<String, CaseJudge> caseJudges(List<Suite> suites) {
        Map<String, CaseJudge> caseJudges = new HashMap<>();
        List<Suite> withTools = new ArrayList<>();
        for (Suite suite : suites) {
            if (suite.judging().hasTools()) {
                withTools.add(suite);
            }
        }
        if (!withTools.isEmpty()) {
            progress.begin("Building checkers", withTools.size());
            session.parallel(jobs, withTools.size(), (index, worker) -> {
                Suite suite = withTools.get(index);
                progress.advance(
                        suite.name(),
                        CaseJudge.of(suite, builder, worker).obstacle().isPresent());
            });
        }
        // The builder keeps what it has built, so nothing is built twice.
        for (Suite suite : suites) {
            caseJudges.put(suite.name(), CaseJudge.of(suite, builder, session.worker(0)));
        }
        return caseJudges;
    }

    private static Build unjudged(Finding obstacle) {
        return new Build.Failed(
                obstacle.severity() == Finding.Severity.ERROR ? Verdict.JE : Verdict.SKIPPED,
                obstacle.message().lines().findFirst().orElse(""),
                null);
    }

    /** Returns what came of each entry, in their order. {@code caseJudges} gives the same referee for the same suite. */
    public List<Judged> run(List<GradingJob> entries, Function<Suite, CaseJudge> caseJudges) throws IOException {
        // All builds come first, so that no compiler competes with a timed run.
        @Nullable Build[] builds = new Build[entries.size()];
        progress.begin("Building", entries.size());
        session.parallel(jobs, entries.size(), (index, worker) -> {
            GradingJob entry = entries.get(index);
            String absence = entry.absence();
            Finding obstacle = caseJudges.apply(entry.suite()).obstacle().orElse(null);
            Build build = absence != null
                    ? new Build.Failed(Verdict.SKIPPED, absence, null)
                    : obstacle != null ? unjudged(obstacle) : builder.build(entry.source(), worker);
            builds[index] = session.runners().isCancelled() ? null : build;
            progress.advance(entry.source().name(), build instanceof Build.Failed);
        });
        List<ResultCollector> lanes = new ArrayList<>();
        List<SolutionResult> rows = new ArrayList<>();
        List<BuiltJob> builtJobs = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            GradingJob entry = entries.get(i);
            CaseJudge caseJudge = caseJudges.apply(entry.suite());
            ResultCollector collector = new ResultCollector(entry, listener);
            Language language = null;
            String message = null;
            if (builds[i] instanceof Build.Ready ready) {
                language = ready.program().language();
                Launch launch = ready.program().launch(caseJudge.limits(language));
                SkipRule skipRule = entry.skipRule();
                if (skipRule != null) {
                    skipRule.start((double) launch.limits().cpuNanos() / 1e9);
                }
                builtJobs.add(new BuiltJob(
                        entry,
                        collector,
                        caseJudge,
                        ready.program(),
                        launch,
                        journal.identity(entry, ready.program(), caseJudge, launch.limits()),
                        new DuplicateRunCache()));
            } else if (builds[i] instanceof Build.Failed failed) {
                language = failed.language();
                message = failed.message();
                collector.fill(failed.verdict(), failed.headline());
            }
            lanes.add(collector);
            rows.add(SolutionResult.planned(
                    entry.suite().name(),
                    entry.source().name(),
                    language == null ? null : language.id(),
                    (double) caseJudge.limits(language).cpuNanos() / 1e9,
                    message,
                    entry.rerun()));
        }
        runAll(builtJobs);
        List<Judged> judged = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            judged.add(new Judged(entries.get(i), rows.get(i), lanes.get(i).finished()));
        }
        return judged;
    }

    private void runAll(List<BuiltJob> builtJobs) {
        long runs = 0;
        for (BuiltJob builtJob : builtJobs) {
            BitSet share = builtJob.entry().share();
            runs += share == null ? builtJob.cases().size() : share.cardinality();
        }
        progress.begin("Running", runs);
        CaseQueue caseQueue = new CaseQueue(builtJobs, jobs);
        ReadWriteLock machine = new ReentrantReadWriteLock();
        session.parallel(
                jobs,
                (int) Math.min(jobs, runs),
                (number, worker) ->
                        new WorkerLoop(worker, session.runners(), journal, progress, machine).workThrough(caseQueue));
        progress.end();
    }
}
