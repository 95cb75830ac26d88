package dev.assay.grader.timing;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Stops a run that is still going well after the budget has ended, such as a command that hangs. */
final class OverrunMonitor implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean passed;

    /**
     * With no budget it never passes.
     *
     * @param longestRound the nanoseconds of the longest round so far. A round that started in time may take twice as long.
     */
    OverrunMonitor(@Nullable Duration budget, Duration spent, LongSupplier longestRound, Runnable stop) {
        if (budget != null) {
            Duration time = budget.plus(budget.dividedBy(10)).plus(GRACE).minus(spent);
            Thread monitor = new Thread(() -> watch(time, longestRound, stop), "deadline");
            monitor.setDaemon(true);
            monitor.start();
        }
    }

    private void watch(Duration time, LongSupplier longestRound, Runnable stop) {
        try {
            if (!closed.await(time.toNanos(), TimeUnit.NANOSECONDS)
                    && !closed.await(2 * longestRound.getAsLong(), TimeUnit.NANOSECONDS)) {
                passed = true;
                stop.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** An error if a run had to be stopped. */
    Optional<Finding> overrun(RoundScheduler scheduler) {
        if (!passed) {
            return Optional.empty();
        }
        return Optional.of(Finding.error(
                FindingCode.BUDGET_OVERRUN,
                null,
                null,
                scheduler.repeatedLast().orElse("a run")
                        + " was still going well after the budget had ended, so it was stopped",
                "if it hung, remove the cause; if some runs rightly take that long, raise --budget"));
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
