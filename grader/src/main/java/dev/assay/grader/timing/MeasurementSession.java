package dev.assay.grader.timing;

import dev.assay.grader.model.Finding;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * The timed part of a run, for programs and for JMH. It spends the budget, and stops a run that outlasts it.
 *
 * <p>The budget counts from the moment when the session is opened, so open it before any warm-up.
 */
public final class MeasurementSession implements AutoCloseable {
    private final Budget budget;
    private final Interruption interruption;
    private final RoundScheduler scheduler;
    private final Runners runners;
    private OverrunMonitor deadline;

    /** The time for a run without a budget: all benchmarks share {@code total}, and each share is kept within bounds. */
    public record DefaultTime(Duration total, Duration minEach, Duration maxEach) {
        Duration each(int benchmarks) {
            Duration share = total.dividedBy(Math.max(1, benchmarks));
            return share.compareTo(minEach) < 0 ? minEach : share.compareTo(maxEach) > 0 ? maxEach : share;
        }
    }

    public MeasurementSession(Budget budget, Runners runners, Progress progress, Interruption interruption) {
        this.budget = budget;
        this.interruption = interruption;
        this.runners = runners;
        this.scheduler = new RoundScheduler(budget, progress, runners::isCancelled);
        this.deadline = new OverrunMonitor(budget.time(), Duration.ZERO, scheduler::longestRoundNanos, runners::cancel);
    }

    /**
     * Call this before each step of preparation.
     *
     * @throws InputException if the budget is already spent
     */
    public void requireTimeLeft() {
        scheduler.requireTime(0);
    }

    /**
     * Refuses a hopeless budget before it is spent.
     *
     * @param roundNanos the least time that one round of all benchmarks will take
     * @throws InputException if the minimum number of rounds is far from fitting in the budget
     */
    public void requireTimeForMinimum(long roundNanos) {
        scheduler.requireTime(roundNanos * budget.minimumRounds());
    }

    /** Stops the budget's clock for work that is not timed. It is skipped once the run is cancelled. */
    public void outsideBudget(Runnable work) {
        deadline.close();
        if (!runners.isCancelled()) {
            deadline = new OverrunMonitor(
                    budget.time(), scheduler.pauseFor(work), scheduler::longestRoundNanos, runners::cancel);
        }
    }

    /**
     * Runs rounds until every comparison is decided or the time is up.
     *
     * @param findings gets an error if a run had to be stopped
     * @return how many comparisons the run makes, for {@link SequentialTest#conclude}
     * @throws InputException if the budget is too small for the minimum number of rounds
     */
    public int measure(List<? extends Benchmark> benchmarks, DefaultTime defaultTime, Consumer<Finding> findings) {
        return measure(benchmarks, defaultTime, findings, Stage.ONLY);
    }

    /** Measures one stage of a run. The number that it returns is for the comparisons of that stage. */
    public int measure(
            List<? extends Benchmark> benchmarks, DefaultTime defaultTime, Consumer<Finding> findings, Stage stage) {
        int comparisons = scheduler.run(benchmarks, defaultTime.each(benchmarks.size() * stage.count()), stage);
        if (!interruption.isRequested()) {
            deadline.overrun(scheduler).ifPresent(findings);
        }
        return comparisons;
    }

    @Override
    public void close() {
        deadline.close();
    }
}
