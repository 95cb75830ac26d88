package dev.assay.grader.grade;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs a batch as a Slurm job array, whose tasks resume if they are submitted again. */
public final class SlurmBatch {
    private final BatchRequest request;
    private final SlurmTasks tasks;

    /** {@code kind} is the command that the tasks run. */
    public SlurmBatch(RunKind kind, BatchRequest request, Distribution.JobArray array, Invocation invocation) {
        this.request = request;
        this.tasks = new SlurmTasks(kind, array, invocation);
    }

    /** Waits for the tasks, and returns their merged results. */
    public Results run(RunListener listener) throws IOException {
        List<String> flags = new ArrayList<>();
        if (request.distribution().resumeDirectory() == null) {
            flags.add("--resume=" + tasks.directory.resolve("resume"));
            // That directory holds only this run's own results.
            if (!request.distribution().reusesUnsandboxed()) {
                flags.add("--reuse-unsandboxed");
            }
        }
        String jobs = request.session().jobs() != null ? "" : " -j \"${SLURM_CPUS_PER_TASK:-1}\"";
        Results results = tasks.run(
                SlurmTasks.quoted(flags) + jobs + " -- "
                        + SlurmTasks.quoted(request.suites().paths()),
                List.of(),
                listener);
        // A task that was submitted again resumes its own work. That is not reuse of an earlier run.
        List<CaseResult> rows = request.distribution().resumeDirectory() != null
                ? results.results()
                : results.results().stream()
                        .map(row -> row.without(CaseResult.Mark.REUSED))
                        .toList();
        return results.withResults(rows);
    }
}
