package dev.assay.grader.grade;

import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.process.Launch;
import dev.assay.grader.process.Limits;
import dev.assay.grader.program.Program;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.Journal;
import dev.assay.grader.suite.TestCase;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The journal of one run of a {@link Watch}. It also remembers which cases fail, and announces each new result at once. */
final class WatchJournal implements Journal {
    private final Journal store;
    private final Set<List<String>> failed;
    private final WatchListener listener;

    /** {@code failed} holds a suite's, a solution's and a case's name for each failure. It lasts from run to run. */
    WatchJournal(Journal store, Set<List<String>> failed, WatchListener listener) {
        this.store = store;
        this.failed = failed;
        this.listener = listener;
    }

    @Override
    public String identity(GradingJob job, Program program, CaseJudge caseJudge, Limits limits) throws IOException {
        return store.identity(job, program, caseJudge, limits);
    }

    @Override
    public String key(String identity, TestCase test) {
        return store.key(identity, test);
    }

    @Override
    public synchronized boolean failedBefore(GradingJob job, TestCase test) {
        return failed.contains(List.of(job.suite().name(), job.source().name(), test.name()));
    }

    @Override
    public boolean mayReuse(Launch launch) {
        return store.mayReuse(launch);
    }

    @Override
    public @Nullable CaseResult recall(String key, String suite) {
        CaseResult result = store.recall(key, suite);
        if (result != null) {
            remember(result);
        }
        return result;
    }

    @Override
    public synchronized void record(String key, TestCase test, CaseResult result) {
        listener.caseRan(result, remember(result));
        store.record(key, test, result);
    }

    /** Returns whether the case failed before. */
    private synchronized boolean remember(CaseResult result) {
        List<String> names = List.of(result.suite(), result.solution(), result.caseName());
        return result.verdict().isFailure() ? !failed.add(names) : failed.remove(names);
    }

    @Override
    public List<Finding> findings() {
        return store.findings();
    }

    @Override
    public void close() {
        store.close();
    }
}
