package dev.assay.grader.batch;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of one entry as they come in, in any order. Thread-safe. */
final class ResultCollector implements SkipRule.Skipper {
    /** Details run to kilobytes, and nobody reads the thousandth. */
    static final int DETAILED_FAILURES = 50;

    private final GradingJob entry;
    private final CaseListener listener;
    private final @Nullable CaseResult[] results;
    private final BitSet skipped = new BitSet();
    private int settled;
    private int failures;

    ResultCollector(GradingJob entry, CaseListener listener) {
        this.listener = listener;
        this.entry = entry;
        this.results = new CaseResult[entry.suite().cases().size()];
    }

    synchronized boolean needs(int index) {
        return results[index] == null && entry.takes(index);
    }

    /** Takes a result, unless its case has been skipped meanwhile. */
    synchronized void accept(int index, CaseResult result) {
        if (results[index] == null) {
            results[index] = result;
        }
        SkipRule rule = entry.skipRule();
        for (; settled < results.length && (results[settled] != null || !entry.takes(settled)); settled++) {
            CaseResult next = results[settled];
            if (next != null && next.detail() != null && ++failures > DETAILED_FAILURES) {
                results[settled] = next.withoutDetail();
            }
            if (next != null && rule != null && !skipped.get(settled)) {
                rule.after(settled, next, this);
            }
            announce(settled);
        }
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
        for (int i = Math.max(from, settled + 1); i < Math.min(to, results.length); i++) {
            if (!skipped.get(i)) {
                skipped.set(i);
                put(i, Verdict.SKIPPED, reason);
            }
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
        if (entry.takes(index)) {
            results[index] = CaseResult.notRun(
                    entry.suite().name(),
                    entry.source().name(),
                    entry.suite().cases().get(index).name(),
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
