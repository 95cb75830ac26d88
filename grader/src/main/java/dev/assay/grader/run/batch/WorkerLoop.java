package dev.assay.grader.run.batch;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.judge.ReuseRule;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.store.RunStore;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.run.Session;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's part of a batch: it takes cases from the queue until none is left. */
final class WorkerLoop {
    /**
     * Waking Java for each tiny run would cost a fifth of the run, so the supervisor does up to this many runs in a
     * row.
     */
    private static final int LONGEST_SERIES = 64;

    private final Worker worker;
    private final Runners runners;
    private final RunStore store;
    private final Journal journal;
    private final Progress progress;

    /** Null outside a Slurm job. */
    private final @Nullable UnsettledFailures unsettled;

    private int seriesLength = 1;
    private boolean ranAnew;

    WorkerLoop(Worker worker, Session session, Journal journal, Progress progress) {
        this.worker = worker;
        this.runners = session.runners();
        this.store = session.store();
        this.unsettled = session.isSlurmJob() ? new UnsettledFailures(runners, journal) : null;
        this.journal = journal;
        this.progress = progress;
    }

    void workThrough(CaseQueue caseQueue) {
        try {
            for (CaseQueue.Span span = caseQueue.claim(1);
                    span != null;
                    span = runners.isCancelled() ? null : caseQueue.claim(seriesLength)) {
                int reached = span.to();
                ranAnew = false;
                try {
                    reached = take(span);
                    while (reached < span.to()
                            && span.builtJob().job().suite().unitTests() != null
                            && !runners.isCancelled()) {
                        reached = take(new CaseQueue.Span(span.builtJob(), reached, span.to()));
                    }
                } catch (RuntimeException | Error e) {
                    runners.cancel();
                    throw e;
                } finally {
                    if (ranAnew) {
                        caseQueue.ranAnew(span.builtJob());
                    }
                    caseQueue.release(span, reached);
                }
            }
        } catch (InterruptedException e) {
            runners.cancel();
        }
        if (unsettled != null) {
            unsettled.settle();
        }
    }

    /** Handles at least the first case, and returns the index of the first case that it did not handle. */
    private int take(CaseQueue.Span span) {
        BuiltJob builtJob = span.builtJob();
        List<String> keys = new ArrayList<>();
        for (int index = span.from();
                index < span.to()
                        && (keys.isEmpty() || (builtJob.allowsSeries(index - 1) && builtJob.allowsSeries(index)));
                index++) {
            boolean needed = builtJob.collector().needs(index);
            String key =
                    needed ? journal.key(builtJob.identity(), builtJob.cases().get(index)) : "";
            CaseResult recalled = needed ? recall(builtJob, index, key) : null;
            if (needed && recalled == null) {
                keys.add(key);
            } else if (keys.isEmpty()) {
                if (recalled != null) {
                    store.count(true);
                }
                finish(builtJob, index, recalled);
                return index + 1;
            } else {
                break;
            }
        }
        return run(builtJob, span.from(), keys);
    }

    /** The journal's result, if the job's rule lets it stand for a new run. */
    private @Nullable CaseResult recall(BuiltJob builtJob, int index, String key) {
        ReuseRule rule = builtJob.job().reuse();
        if (rule == null || !journal.mayReuse(builtJob.runner().base())) {
            return null;
        }
        TestCase test = builtJob.cases().get(index);
        CaseResult result = journal.recall(key, builtJob.job().suite().name());
        return result != null
                        && rule.holds(
                                result, test, builtJob.runner().launchFor(test).limits())
                ? result
                : null;
    }

    /** Runs cases from {@code from} on, one for each key, until the worker ends the series. */
    private int run(BuiltJob builtJob, int from, List<String> keys) {
        List<Path> inputs = new ArrayList<>();
        for (TestCase test : builtJob.cases().subList(from, from + keys.size())) {
            inputs.add(test.input());
        }
        int index = from;
        try {
            worker.announceInputs(inputs);
            do {
                TestCase test = builtJob.cases().get(index);
                CaseResult result = test.caseConfig().shared() == null
                        ? judge(builtJob, test)
                        : builtJob.shared().get(test, () -> judge(builtJob, test));
                if (result != null) {
                    record(builtJob, index, keys.get(index - from), result);
                    finish(builtJob, index, result);
                }
                index++;
            } while (worker.hasRunAhead());
        } finally {
            worker.announceInputs(List.of());
        }
        return index;
    }

    private void record(BuiltJob builtJob, int index, String key, CaseResult result) {
        if (unsettled != null && result.verdict().isFailure()) {
            unsettled.add(builtJob, index, key, result);
        } else {
            journal.record(key, builtJob.cases().get(index), result);
        }
        if (unsettled != null) {
            unsettled.recordSettled();
        }
    }

    /** Null if it was interrupted. */
    private @Nullable CaseResult judge(BuiltJob builtJob, TestCase test) {
        Launch launch = builtJob.runner().launchFor(test);
        // A forked run that reaches the limit is repeated cold, which would double the wait.
        JudgedRun judgedRun =
                runOrReuse(builtJob, test, builtJob.job().endsAtTimeLimit() ? launch.startingCold() : launch);
        ranAnew |= !judgedRun.reused();
        seriesLength =
                judgedRun.outcome().isTiny() && !judgedRun.reused() ? Math.min(LONGEST_SERIES, seriesLength + 1) : 1;
        if (judgedRun.isCancelled() || runners.isCancelled()) {
            return null;
        }
        if (unsettled != null
                && judgedRun.verdict() == Verdict.RTE
                && judgedRun.outcome().wasToldToEnd()) {
            judgedRun = JudgedRun.of(
                    Verdict.JE,
                    "it was killed in a Slurm job, perhaps for passing the job's memory; ask Slurm for more",
                    judgedRun.outcome());
        }
        return judgedRun.toResult(
                builtJob.job().suite().name(), builtJob.job().source().name(), test.name(), launch.limits());
    }

    private JudgedRun runOrReuse(BuiltJob builtJob, TestCase test, Launch launch) {
        ReuseRule rule = builtJob.job().reuse();
        Launch started = rule != null && store.isOn() ? rule.forStoring(launch, test) : launch;
        try {
            return worker.storing(
                    rule == null ? store.fresh() : store,
                    () -> builtJob.runner()
                            .runOrReuse(worker, test, started, requireNonNullElse(rule, ReuseRule.ANY_VERDICT)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code result} is null for a case that was skipped, or is another shard's. */
    private void finish(BuiltJob builtJob, int index, @Nullable CaseResult result) {
        if (result != null) {
            builtJob.collector().accept(index, result);
        }
        if (builtJob.job().takes(index)) {
            progress.advance(
                    builtJob.job().source().name(),
                    result != null && result.verdict().isFailure());
        }
    }
}
