package dev.assay.grader.run.batch;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.process.workers.Runners;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Keeps a worker's latest failures out of the journal, in a Slurm job. Slurm ends a job by signalling its processes one
 * by one. If it reaches a program's child first, the program fails a moment before Assay learns why.
 */
final class UnsettledFailures {
    private final Runners runners;
    private final Journal journal;
    private final Deque<Failure> waiting = new ArrayDeque<>();

    private record Failure(BuiltJob builtJob, int index, String key, CaseResult result, long atNanos) {}

    UnsettledFailures(Runners runners, Journal journal) {
        this.runners = runners;
        this.journal = journal;
    }

    void add(BuiltJob builtJob, int index, String key, CaseResult result) {
        waiting.add(new Failure(builtJob, index, key, result, System.nanoTime()));
    }

    /** Records those that no cancellation followed in time. */
    void recordSettled() {
        while (!waiting.isEmpty() && System.nanoTime() - waiting.element().atNanos() >= Runners.SIGNAL_SPREAD_NANOS) {
            Failure failure = waiting.remove();
            journal.record(failure.key(), failure.builtJob().cases().get(failure.index()), failure.result());
        }
    }

    /** Waits until the rest are settled. Those that a cancellation comes too soon after become JE. */
    void settle() {
        if (!waiting.isEmpty()) {
            runners.awaitCancellation();
        }
        recordSettled();
        for (Failure failure : waiting) {
            failure.builtJob()
                    .collector()
                    .retract(failure.index(), "it failed just as the job was ended, which may be the cause");
        }
        waiting.clear();
    }
}
