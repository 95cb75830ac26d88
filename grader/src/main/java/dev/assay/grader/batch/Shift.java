package dev.assay.grader.batch;

import dev.assay.grader.judge.Endings;
import dev.assay.grader.judge.Judgement;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.process.Runners;
import dev.assay.grader.process.Worker;
import dev.assay.grader.results.CaseResult;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.Progress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import org.jspecify.annotations.Nullable;

/** One worker's part of a batch: it takes cases from the backlog until none is left. */
final class Shift {
    /** Waking Java for each tiny run would cost a fifth of the run, so the supervisor does up to so many in a row. */
    private static final int LONGEST_SERIES = 64;

    private final Worker worker;
    private final Runners runners;
    private final Journal journal;
    private final Progress progress;
    private final ReadWriteLock machine;
    private int width = 1;
    private boolean sharesMachine;

    /** Ordinary runs share {@code machine}. A run that must be alone takes it whole. */
    Shift(Worker worker, Runners runners, Journal journal, Progress progress, ReadWriteLock machine) {
        this.worker = worker;
        this.runners = runners;
        this.journal = journal;
        this.progress = progress;
        this.machine = machine;
    }

    void workThrough(Backlog backlog) {
        try {
            for (Backlog.Span span = backlog.claim(1);
                    span != null;
                    span = runners.isCancelled() ? null : backlog.claim(width)) {
                int reached = span.to();
                try {
                    reached = take(span);
                } catch (RuntimeException | Error e) {
                    runners.cancel();
                    throw e;
                } finally {
                    backlog.release(span, reached);
                }
            }
        } catch (InterruptedException e) {
            runners.cancel();
        }
    }

    /** Deals with at least the first case, and returns the index of the first that it left. */
    private int take(Backlog.Span span) {
        Contender contender = span.contender();
        List<String> keys = new ArrayList<>();
        for (int index = span.from();
                index < span.to()
                        && (keys.isEmpty() || (contender.allowsSeries(index - 1) && contender.allowsSeries(index)));
                index++) {
            boolean needed = contender.lane().needs(index);
            String key =
                    needed ? journal.key(contender.identity(), contender.cases().get(index)) : "";
            CaseResult recalled =
                    needed ? journal.recall(key, contender.entry().suite().name()) : null;
            if (needed && recalled == null) {
                keys.add(key);
            } else if (keys.isEmpty()) {
                settle(contender, index, recalled);
                return index + 1;
            } else {
                break;
            }
        }
        return run(contender, span.from(), keys);
    }

    /** Runs cases from {@code from} on, one for each key, for as long as the worker keeps up a series. */
    private int run(Contender contender, int from, List<String> keys) {
        List<Path> inputs = new ArrayList<>();
        for (TestCase test : contender.cases().subList(from, from + keys.size())) {
            inputs.add(test.input());
        }
        int index = from;
        try {
            worker.foresee(inputs);
            do {
                TestCase test = contender.cases().get(index);
                CaseResult result = test.terms().shared() == null
                        ? judge(contender, test)
                        : contender.shared().get(test, () -> judge(contender, test));
                if (result != null) {
                    journal.record(keys.get(index - from), result);
                    settle(contender, index, result);
                }
                index++;
            } while (worker.hasRunAhead());
        } finally {
            leaveMachine();
        }
        return index;
    }

    /** Null if it was interrupted. */
    private @Nullable CaseResult judge(Contender contender, TestCase test) {
        if (!sharesMachine) {
            machine.readLock().lock();
            sharesMachine = true;
        }
        Launch launch = contender.launch();
        Judgement judgement = contender.referee().judge(worker, contender.program(), launch, test);
        width = judgement.outcome().isTiny() ? Math.min(LONGEST_SERIES, width + 1) : 1;
        Optional<Limits> secondChance = Endings.secondChance(judgement, launch.limits());
        if (secondChance.isPresent()) {
            leaveMachine();
            launch = launch.under(secondChance.get());
            machine.writeLock().lock();
            try {
                judgement = contender.referee().judge(worker, contender.program(), launch, test);
            } finally {
                machine.writeLock().unlock();
            }
        }
        if (judgement.isCancelled() || runners.isCancelled()) {
            return null;
        }
        CaseResult result = judgement.toResult(
                contender.entry().suite().name(), contender.entry().source().name(), test.name(), launch.limits());
        return secondChance.isPresent() ? result.with(CaseResult.Mark.RERUN) : result;
    }

    /** Ends any series, after which nothing of ours runs. */
    private void leaveMachine() {
        worker.foresee(List.of());
        if (sharesMachine) {
            sharesMachine = false;
            machine.readLock().unlock();
        }
    }

    /** {@code result} is null for a case that was skipped, or is another shard's. */
    private void settle(Contender contender, int index, @Nullable CaseResult result) {
        if (result != null) {
            contender.lane().accept(index, result);
        }
        if (contender.entry().takes(index)) {
            progress.advance(
                    contender.entry().source().name(),
                    result != null && result.verdict().isFailure());
        }
    }
}
