package dev.assay.grader.batch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cases that have not been dealt with, solution by solution, since the sandbox is laid out anew for each. Thread-safe. */
final class CaseQueue {
    private final Deque<Span> spans = new ArrayDeque<>();
    private final int jobs;
    private long left;
    private int lent;

    /** Some of one contender's cases: from {@code from} up to, but not including, {@code to}. */
    record Span(BuiltJob builtJob, int from, int to) {}

    CaseQueue(List<BuiltJob> builtJobs, int jobs) {
        this.jobs = jobs;
        for (BuiltJob builtJob : builtJobs) {
            putBack(new Span(builtJob, 0, builtJob.cases().size()), false);
        }
    }

    /** Up to {@code most} cases, and fewer near the end, so that the workers finish together. Null when none is left. */
    synchronized @Nullable Span claim(int most) throws InterruptedException {
        while (spans.isEmpty() && lent > 0) {
            wait();
        }
        Span first = spans.poll();
        if (first == null) {
            return null;
        }
        int to = (int) Math.min(first.to(), first.from() + Math.max(1, Math.min(most, left / (2L * jobs))));
        left -= first.to() - first.from();
        putBack(new Span(first.builtJob(), to, first.to()), true);
        lent++;
        return new Span(first.builtJob(), first.from(), to);
    }

    /** Ends a claim. Its cases from {@code reached} on were not dealt with, and any worker may take them. */
    synchronized void release(Span span, int reached) {
        putBack(new Span(span.builtJob(), reached, span.to()), true);
        lent--;
        notifyAll();
    }

    private void putBack(Span span, boolean inFront) {
        if (span.from() < span.to()) {
            left += span.to() - span.from();
            if (inFront) {
                spans.addFirst(span);
            } else {
                spans.addLast(span);
            }
        }
    }
}
