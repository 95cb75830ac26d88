package dev.assay.grader.run.batch;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.run.CaseListener;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects one job's results, which arrive in any order, and applies its skip rule in the suite's order. Thread-safe.
 */
final class ResultCollector implements SkipRule.Skipper {
    private final GradingJob job;
    private final CaseListener listener;
    private final @Nullable CaseResult[] results;
    private final BitSet skipped = new BitSet();
    private int nextInOrder;
    private int failures;
    private int hiddenFailures;

    ResultCollector(GradingJob job, CaseListener listener) {
        this.listener = listener;
        this.job = job;
        this.results = new CaseResult[job.suite().cases().size()];
    }

    synchronized boolean needs(int index) {
        return results[index] == null && job.takes(index);
    }

    /** Takes a result, unless its case has been skipped meanwhile. */
    synchronized void accept(int index, CaseResult result) {
        if (results[index] == null) {
            results[index] = result;
        }
        SkipRule rule = job.skipRule();
        for (;
                nextInOrder < results.length && (results[nextInOrder] != null || !job.takes(nextInOrder));
                nextInOrder++) {
            CaseResult next = results[nextInOrder];
            if (next != null && next.detail() != null && countFailure(nextInOrder) > CaseResult.Detail.PER_SOLUTION) {
                results[nextInOrder] = next.withoutDetail();
            }
            if (next != null && rule != null && !skipped.get(nextInOrder)) {
                rule.after(nextInOrder, next, this);
            }
            announce(nextInOrder);
        }
    }

    /** Hidden cases count apart. */
    private int countFailure(int index) {
        return job.suite().cases().get(index).caseConfig().hidden() ? ++hiddenFailures : ++failures;
    }

    /** All collectors of a batch share the listener, so its lock keeps the calls apart. */
    private void announce(int index) {
        CaseResult result = results[index];
        if (result != null) {
            synchronized (listener) {
                listener.caseFinished(result);
            }
        }
    }

    @Override
    public synchronized void skip(int from, int to, String reason) {
        for (int i = Math.max(from, nextInOrder + 1); i < Math.min(to, results.length); i++) {
            if (!skipped.get(i)) {
                skipped.set(i);
                put(i, Verdict.SKIPPED, reason);
            }
        }
    }

    /** Replaces a result that may be the machine's fault by JE. */
    synchronized void retract(int index, String reason) {
        if (!skipped.get(index)) {
            put(index, Verdict.JE, reason);
        }
    }

    /** Gives every case one verdict, for a solution that cannot run. */
    synchronized void fill(Verdict verdict, String message) {
        for (int i = 0; i < results.length; i++) {
            put(i, verdict, message);
            announce(i);
        }
    }

    private void put(int index, Verdict verdict, String message) {
        if (job.takes(index)) {
            results[index] = CaseResult.notRun(
                    job.suite().name(),
                    job.source().name(),
                    job.suite().cases().get(index).name(),
                    verdict,
                    message);
        }
    }

    /** In the suite's order. After an interruption some are absent. */
    synchronized List<CaseResult> finished() {
        List<CaseResult> finished = new ArrayList<>(results.length);
        for (CaseResult result : results) {
            if (result != null) {
                finished.add(result);
            }
        }
        return finished;
    }
}
