package dev.assay.grader.run.batch;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The cases that still have to run. They are ordered by solution, because the sandbox is set up again for each
 * solution. Thread-safe.
 */
final class CaseQueue {
    private final Deque<Span> spans = new ArrayDeque<>();
    private final int workers;
    /** The jobs that should run one case at a time, and have one running. */
    private final Set<BuiltJob> busy = Collections.newSetFromMap(new IdentityHashMap<>());

    /**
     * The jobs that may end at a stored failure, and have had no new run yet. A second worker would find nothing stored
     * past that failure, and start a run that nobody needs.
     */
    private final Set<BuiltJob> recalling = Collections.newSetFromMap(new IdentityHashMap<>());

    private long remaining;
    private int claimed;

    /** A range of one job's cases: from {@code from} up to, but not including, {@code to}. */
    record Span(BuiltJob builtJob, int from, int to) {}

    /** The cases that failed last time come before all others. Those that may be too slow follow, since each keeps to one worker. */
    CaseQueue(List<BuiltJob> builtJobs, int workers, Journal journal) {
        this.workers = workers;
        List<Span> others = new ArrayList<>();
        for (BuiltJob builtJob : builtJobs) {
            if (builtJob.job().mayEndInStore()) {
                recalling.add(builtJob);
            }
            int from = 0;
            for (int index = 0; index < builtJob.cases().size(); index++) {
                if (journal.failedBefore(builtJob.job(), builtJob.cases().get(index))) {
                    putBack(new Span(builtJob, index, index + 1), false);
                    others.add(new Span(builtJob, from, index));
                    from = index + 1;
                }
            }
            others.add(new Span(builtJob, from, builtJob.cases().size()));
        }
        others.sort(Comparator.comparingInt(span -> span.builtJob().job().endsAtTimeLimit()
                ? 0
                : span.builtJob().job().mayEndAtTimeLimit() ? 1 : 2));
        for (Span span : others) {
            putBack(span, false);
        }
    }

    /**
     * Up to {@code max} cases, and fewer near the end, so that the workers finish together. Waits while other claims
     * may still return cases. Null when none is left.
     */
    synchronized @Nullable Span claim(int max) throws InterruptedException {
        Span first = pollFree();
        while (first == null && claimed > 0) {
            wait();
            first = pollFree();
        }
        if (first == null) {
            return null;
        }
        // Unit tests share a process, so a second worker could only wait for the first.
        int to = first.builtJob().job().suite().unitTests() != null
                ? first.to()
                : (int) Math.min(first.to(), first.from() + Math.max(1, Math.min(max, remaining / (2L * workers))));
        remaining -= first.to() - first.from();
        putBack(new Span(first.builtJob(), to, first.to()), true);
        claimed++;
        if (needsOneWorker(first.builtJob()) || first.builtJob().job().mayEndAtTimeLimit()) {
            busy.add(first.builtJob());
        }
        return new Span(first.builtJob(), first.from(), to);
    }

    /** Notes that a case of the job was not in the store. */
    synchronized void ranAnew(BuiltJob builtJob) {
        recalling.remove(builtJob);
    }

    private boolean needsOneWorker(BuiltJob builtJob) {
        return builtJob.job().endsAtTimeLimit() || recalling.contains(builtJob);
    }

    /** A solution that only may be too slow gets a second worker when there is nothing else to do. */
    private @Nullable Span pollFree() {
        Span span = poll(builtJob -> !busy.contains(builtJob));
        return span != null ? span : poll(builtJob -> !needsOneWorker(builtJob));
    }

    private @Nullable Span poll(Predicate<BuiltJob> isFree) {
        for (Iterator<Span> each = spans.iterator(); each.hasNext(); ) {
            Span span = each.next();
            if (isFree.test(span.builtJob())) {
                each.remove();
                return span;
            }
        }
        return null;
    }

    /** Ends a claim. Its cases from {@code reached} on were not run, and any worker may take them. */
    synchronized void release(Span span, int reached) {
        putBack(new Span(span.builtJob(), reached, span.to()), true);
        claimed--;
        busy.remove(span.builtJob());
        notifyAll();
    }

    private void putBack(Span span, boolean inFront) {
        if (span.from() < span.to()) {
            remaining += span.to() - span.from();
            if (inFront) {
                spans.addFirst(span);
            } else {
                spans.addLast(span);
            }
        }
    }
}
