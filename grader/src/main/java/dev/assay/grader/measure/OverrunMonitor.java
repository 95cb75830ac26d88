package dev.assay.grader.measure;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Stops a run that is still going well after the budget has ended, such as a command that hangs. */
final class OverrunMonitor implements AutoCloseable {
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean passed;

    /** With no budget it never passes. */
    OverrunMonitor(@Nullable Duration budget, Runnable stop) {
        this(budget, Duration.ZERO, stop);
    }

    OverrunMonitor(@Nullable Duration budget, Duration spent, Runnable stop) {
        if (budget != null) {
            Thread monitor = new Thread(
                    () -> watch(budget.plus(budget.dividedBy(10)).plus(GRACE).minus(spent), stop), "deadline");
            monitor.setDaemon(true);
            monitor.start();
        }
    }

    private void watch(Duration time, Runnable stop) {
        try {
            if (!closed.await(time.toNanos(), TimeUnit.NANOSECONDS)) {
                passed = true;
                stop.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * A warning if a run had to be stopped.
     *
     * @throws InputException if that left a benchmark with fewer than the minimum number of rounds
     */
    Optional<Finding> overrun(RoundScheduler scheduler) {
        if (!passed) {
            return Optional.empty();
        }
        if (!scheduler.metMinimum()) {
            throw scheduler.tooSmall(0);
        }
        return Optional.of(Finding.warning(
                FindingCode.BUDGET_OVERRUN,
                null,
                null,
                "a run was still going well after the budget had ended, so it was stopped and not judged",
                "if a program can hang, give it a time limit that is much shorter than the budget"));
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
