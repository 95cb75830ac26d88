package dev.assay.grader.run.batch;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.process.Limits;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.program.language.Language;
import dev.assay.grader.run.CaseListener;
import dev.assay.grader.run.Parallel;
import dev.assay.grader.run.Session;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds solutions and judges them on their suites, on several workers at once. */
public final class BatchRunner {
    private final Session session;
    private final ProgramMaker builder;
    private final int workers;
    private final Progress progress;
    private final Journal journal;
    private final CaseListener listener;

    /**
     * The results of one job.
     *
     * @param planned the solution's row, before {@link SolutionScorer} has computed its verdict and score
     * @param results in the suite's order; after an interruption some are absent
     */
    public record Judged(GradingJob job, SolutionResult planned, List<CaseResult> results) {}

    public BatchRunner(
            Session session,
            ProgramMaker builder,
            int workers,
            Progress progress,
            Journal journal,
            CaseListener listener) {
        this.listener = listener;
        this.session = session;
        this.builder = builder;
        this.workers = workers;
        this.progress = progress;
        this.journal = journal;
    }

    public Session session() {
        return session;
    }

    public ProgramMaker builder() {
        return builder;
    }

    public Progress progress() {
        return progress;
    }

    /** This batch's workers. */
    public Parallel parallel() {
        return new Parallel(session, workers, progress);
    }

    /** A judge for each suite, by the suite's name, with its checker built. */
    public Map<String, CaseJudge> caseJudges(List<Suite> suites) throws IOException {
        Map<String, CaseJudge> caseJudges = new HashMap<>();
        List<Suite> withTools = new ArrayList<>();
        for (Suite suite : suites) {
            if (suite.checkerConfig().hasJuryPrograms()) {
                withTools.add(suite);
            }
        }
        if (!withTools.isEmpty()) {
            progress.begin("Building checkers", withTools.size());
            parallel()
                    .forEach(
                            withTools,
                            (suite, worker) -> progress.advance(
                                    suite.name(),
                                    CaseJudge.of(suite, builder, worker)
                                            .obstacle()
                                            .isPresent()));
        }
        // The builder keeps what it has built, so nothing is built twice.
        for (Suite suite : suites) {
            caseJudges.put(suite.name(), CaseJudge.of(suite, builder, session.worker(0)));
        }
        return caseJudges;
    }

    private static Build notJudged(Finding obstacle) {
        return new Build.Failed(
                obstacle.severity() == Finding.Severity.ERROR ? Verdict.JE : Verdict.SKIPPED,
                obstacle.message().lines().findFirst().orElse(""),
                null);
    }

    /**
     * Returns the results of each job, in the jobs' order. {@code caseJudges} must give the same judge for the same
     * suite.
     */
    public List<Judged> run(List<GradingJob> jobs, Function<Suite, CaseJudge> caseJudges) throws IOException {
        // All builds come first, so that no compiler competes with a timed run.
        @Nullable Build[] builds = new Build[jobs.size()];
        progress.begin("Building", jobs.size());
        builder.expect(
                jobs.stream()
                        .filter(job -> job.absence() == null)
                        .map(GradingJob::source)
                        .toList(),
                workers);
        parallel().forEachIndex(jobs.size(), (index, worker) -> {
            GradingJob job = jobs.get(index);
            String absence = job.absence();
            Finding obstacle = caseJudges.apply(job.suite()).obstacle().orElse(null);
            Build build = absence != null
                    ? new Build.Failed(Verdict.SKIPPED, absence, null)
                    : obstacle != null ? notJudged(obstacle) : builder.build(job.source(), worker);
            builds[index] = session.runners().isCancelled() ? null : build;
            progress.advance(job.source().name(), build instanceof Build.Failed);
        });
        List<ResultCollector> collectors = new ArrayList<>();
        List<SolutionResult> rows = new ArrayList<>();
        List<BuiltJob> builtJobs = new ArrayList<>();
        for (int i = 0; i < jobs.size(); i++) {
            GradingJob job = jobs.get(i);
            CaseJudge caseJudge = caseJudges.apply(job.suite());
            ResultCollector collector = new ResultCollector(job, listener);
            Language language = null;
            String message = null;
            String studentMessage = null;
            String briefMessage = null;
            if (builds[i] instanceof Build.Ready ready) {
                language = ready.program().language();
                CaseRunner runner = CaseRunner.of(caseJudge, ready.program());
                Limits limits = runner.base().limits();
                SkipRule skipRule = job.skipRule();
                if (skipRule != null) {
                    skipRule.start((double) limits.cpuNanos() / 1e9);
                }
                builtJobs.add(new BuiltJob(
                        job,
                        collector,
                        runner,
                        journal.identity(job, ready.program(), caseJudge, limits),
                        new DuplicateRunCache()));
            } else if (builds[i] instanceof Build.Failed failed) {
                language = failed.language();
                message = failed.message();
                briefMessage = failed.brief();
                studentMessage = failed.advice().isEmpty() ? null : failed.problem();
                collector.fill(failed.verdict(), failed.headline());
            }
            collectors.add(collector);
            GradingJob.Origin origin = job.origin();
            rows.add(SolutionResult.planned(
                            job.suite().name(),
                            job.source().name(),
                            language == null ? null : language.id(),
                            (double) caseJudge.limits(language).cpuNanos() / 1e9,
                            message,
                            job.rerun())
                    .withStudentMessage(studentMessage)
                    .withBriefMessage(briefMessage)
                    .withBlockedBy(
                            job.absence() == null
                                    ? caseJudge.obstacle().map(Finding::code).orElse(null)
                                    : null)
                    .withOrigin(
                            builder.entryPointOf(job.source())
                                    .map(start -> origin == null ? start.file() : origin.folder() + start.file())
                                    .orElse(null),
                            origin == null ? null : origin.student()));
        }
        runAll(builtJobs);
        List<Judged> judged = new ArrayList<>();
        for (int i = 0; i < jobs.size(); i++) {
            judged.add(new Judged(jobs.get(i), rows.get(i), collectors.get(i).finished()));
        }
        return judged;
    }

    private void runAll(List<BuiltJob> builtJobs) throws IOException {
        long runs = 0;
        for (BuiltJob builtJob : builtJobs) {
            BitSet share = builtJob.job().share();
            runs += share == null ? builtJob.cases().size() : share.cardinality();
        }
        progress.begin("Running", runs);
        CaseQueue caseQueue = new CaseQueue(builtJobs, workers, journal);

        parallel()
                .forEachIndex(
                        (int) Math.min(workers, runs),
                        (number, worker) -> new WorkerLoop(worker, session, journal, progress).workThrough(caseQueue));
        progress.end();
    }
}
