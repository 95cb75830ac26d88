package dev.assay.grader.mutate;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Finding;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.build.ProgramBuilder;
import dev.assay.grader.session.Session;
import dev.assay.grader.stress.Inputs;
import dev.assay.grader.suite.Suite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the parts of one suite's mutation run share.
 *
 * @param judge it has no obstacle
 * @param findings is called from many threads
 */
public record MutationContext(
        Session session,
        int jobs,
        ProgramBuilder builder,
        Suite suite,
        CaseJudge judge,
        Inputs inputs,
        Deadline deadline,
        Consumer<Finding> findings) {

    /** The work on one item. */
    interface Step<T> {
        void run(T item, Worker worker) throws IOException;
    }

    /** Shares the items among the workers, in their order. None starts after the deadline. */
    <T> void forEach(List<T> items, Step<T> step) throws IOException {
        try {
            session.parallel(jobs, items.size(), (index, worker) -> {
                try {
                    if (!isOver()) {
                        step.run(items.get(index), worker);
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    boolean isOver() {
        return deadline.hasPassed();
    }
}
