package dev.assay.grader.grade;

import dev.assay.grader.grade.resume.ResumeDirectory;
import dev.assay.grader.grade.shard.ShardPlanner;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Shard;
import dev.assay.grader.process.SandboxLayer;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.Journal;
import dev.assay.grader.run.batch.ValidationShare;
import dev.assay.grader.suite.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** This process's part of a batch: its resume journal, its shard, and the runner that reports to the listener. */
public final class LocalBatch implements AutoCloseable {
    private final Session session;
    private final RunListener listener;
    private final @Nullable ResumeDirectory resumed;
    private final Journal journal;
    private final @Nullable Watch watch;
    private final @Nullable ShardPlanner shardPlanner;

    /** @param usesCache whether runs are kept in the cache, unless the user names a directory for them */
    public LocalBatch(
            BatchRequest request, boolean usesCache, Session session, Invocation invocation, RunListener listener)
            throws IOException {
        this.session = session;
        this.listener = listener;
        Shard.Part shard = request.distribution().shard();
        shardPlanner = shard == null ? null : new ShardPlanner(shard.index(), shard.count());
        Path directory = request.distribution().resumeDirectory();
        resumed = directory == null
                ? null
                : new ResumeDirectory(invocation.resolve(directory), conditions(request, session));
        boolean isNamed = directory != null && !WorkDirectory.holds(directory);
        if (request.distribution().slurm() == null && (usesCache || directory != null)) {
            session.openStore(directory == null || (usesCache && !isNamed) ? null : invocation.resolve(directory));
        }
        Journal store = resumed == null ? Journal.NONE : resumed;
        watch = request.watch();
        journal = watch == null ? store : watch.join(session, store);
    }

    private static ResumeDirectory.Conditions conditions(BatchRequest request, Session session) throws IOException {
        boolean protectsFiles = session.protectsFiles();
        boolean hasSupervisor = session.runners().shortcomings().isEmpty();
        boolean isOff = request.session().sandbox() == Session.Sandbox.OFF || (hasSupervisor && !protectsFiles);
        return new ResumeDirectory.Conditions(
                hasSupervisor,
                !isOff,
                protectsFiles,
                !session.hasLayer(SandboxLayer.NAMESPACES) && (protectsFiles || session.hasLayer(SandboxLayer.SECCOMP)),
                request.distribution().reusesUnsandboxed(),
                request.session().fresh());
    }

    public void announce(List<Suite> suites) {
        listener.suitesFound(suites);
        if (watch != null) {
            watch.watchSuites(suites);
        }
    }

    public BatchRunner runner(ProgramMaker builder, int jobs) {
        return new BatchRunner(session, builder, jobs, listener.progress(), journal, listener);
    }

    /** The checks and reference solutions that this run takes, of all those that validation needs. */
    public ValidationShare share(List<Suite> suites, ProgramMaker builder) throws IOException {
        return shardPlanner == null ? ValidationShare.ALL : shardPlanner.takeValidation(suites, builder);
    }

    /** The jobs that this run takes. */
    public List<GradingJob> share(List<Suite> suites, List<GradingJob> jobs, ProgramMaker builder) throws IOException {
        return shardPlanner == null ? jobs : shardPlanner.takeJobs(suites, jobs, builder);
    }

    /** Adds the journal's findings, and marks the results of a shard as such. */
    public Results finish(Results results) {
        if (resumed != null && resumed.withheldResults() && watch == null) {
            listener.note("programs outside the sandbox ran again, since they can read any file;"
                    + " if none of their files has changed, --reuse-unsandboxed reuses their results");
        }
        listener.warnings(journal.findings());
        return (shardPlanner == null ? results : shardPlanner.markAsShard(results)).plusFindings(journal.findings());
    }

    @Override
    public void close() {
        journal.close();
    }
}
