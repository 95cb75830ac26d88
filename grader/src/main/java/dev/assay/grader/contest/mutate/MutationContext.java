package dev.assay.grader.contest.mutate;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.contest.stress.Inputs;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Finding;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Parallel;
import dev.assay.grader.run.Session;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.support.Deadline;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the parts of one suite's mutation run share.
 *
 * @param judge it has no obstacle
 * @param newInputs null for unit tests, which take no input, so that no survivor can be proven wrong
 * @param findings is called from many threads
 */
public record MutationContext(
        Session session,
        int jobs,
        ProgramMaker builder,
        Suite suite,
        CaseJudge judge,
        @Nullable Inputs newInputs,
        Deadline deadline,
        Consumer<Finding> findings) {

    /** Shares the items among the workers, in their order. None starts after the deadline. */
    <T> void forEach(List<T> items, Parallel.Task<T> task) throws IOException {
        new Parallel(session, jobs, Progress.NONE).forEach(items, (item, worker) -> {
            if (!isOver()) {
                task.run(item, worker);
            }
        });
    }

    boolean searches() {
        return newInputs != null;
    }

    Inputs inputs() {
        return requireNonNull(newInputs);
    }

    boolean isOver() {
        return deadline.hasPassed();
    }
}
