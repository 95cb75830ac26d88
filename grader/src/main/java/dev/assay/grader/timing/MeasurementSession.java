package dev.assay.grader.timing;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.process.workers.Runners;
import dev.assay.grader.support.Interruption;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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
    private final Progress progress;
    private final Lanes lanes;
    private OverrunMonitor deadline;
    private boolean cutPreparation;

    /** The time for a run without a budget: all benchmarks share {@code total}, and each share is kept within bounds. */
    public record DefaultTime(Duration total, Duration minEach, Duration maxEach) {
        Duration each(int benchmarks) {
            Duration share = total.dividedBy(Math.max(1, benchmarks));
            return share.compareTo(minEach) < 0 ? minEach : share.compareTo(maxEach) > 0 ? maxEach : share;
        }
    }

    public MeasurementSession(
            Budget budget, Runners runners, Progress progress, Interruption interruption, Lanes lanes) {
        this.progress = progress;
        this.lanes = lanes;
        this.budget = budget;
        this.interruption = interruption;
        this.runners = runners;
        this.scheduler =
                new RoundScheduler(budget, progress, runners::isCancelled, System::nanoTime, new Random(), lanes);
        this.deadline = new OverrunMonitor(budget.time(), Duration.ZERO, scheduler::longestRoundNanos, runners::cancel);
    }

    /** Ask before each step of preparation, and leave the step out if the budget is spent. The run then fails. */
    public boolean hasTimeToPrepare() {
        cutPreparation |= scheduler.leftNanos() < 0;
        return !cutPreparation;
    }

    /** Whether less than this share of the budget is spent. */
    public boolean isWithin(double share) {
        Duration time = budget.time();
        return time == null || (double) scheduler.elapsedNanos() < share * (double) time.toNanos();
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
     * @param findings gets an error if a run had to be stopped, or a benchmark had too few rounds for a result
     * @return how many comparisons the run makes, for {@link SequentialTest#conclude}
     */
    public int measure(List<? extends Benchmark> benchmarks, DefaultTime defaultTime, Consumer<Finding> findings) {
        return measure(benchmarks, defaultTime, findings, Stage.ONLY);
    }

    /** Measures one stage of a run. The number that it returns is for the comparisons of that stage. */
    public int measure(
            List<? extends Benchmark> benchmarks, DefaultTime defaultTime, Consumer<Finding> findings, Stage stage) {
        int comparisons = scheduler.run(benchmarks, defaultTime.each(benchmarks.size() * stage.count()), stage);
        List<String> lacking = benchmarks.stream()
                .filter(benchmark -> benchmark.mustRun() && scheduler.lacksRounds(benchmark))
                .map(Benchmark::name)
                .distinct()
                .toList();
        report(
                lacking.isEmpty() && !cutPreparation
                        ? null
                        : (lacking.isEmpty() ? "every benchmark" : Text.some(lacking, 3))
                                + " had the rounds that a result needs",
                findings);
        return comparisons;
    }

    /**
     * Measures a suite by {@link Screening}.
     *
     * @param benchmarks in the order in which a budget should reach them
     * @param findings gets an error if a run had to be stopped, or a benchmark may be slower and was not confirmed
     */
    public void screen(
            List<? extends Screenable> benchmarks,
            Screening.Reach reach,
            DefaultTime defaultTime,
            Consumer<Finding> findings) {
        List<String> suspects = new Screening(scheduler, lanes, progress, defaultTime)
                .run(benchmarks, reach).stream().map(Benchmark::name).toList();
        report(
                suspects.isEmpty()
                        ? null
                        : "full pairs could check " + Text.some(suspects, 3)
                                + ", where short ones left room for a slowdown",
                findings);
    }

    /** @param undone what the end of the budget came before; null if nothing is lacking */
    private void report(@Nullable String undone, Consumer<Finding> findings) {
        if (interruption.isRequested()) {
            return;
        }
        deadline.overrun(scheduler).ifPresent(findings);
        if (undone != null) {
            findings.accept(notMeasured(undone));
        }
    }

    /** The error for a budget that ended before this was done. */
    public static Finding notMeasured(String undone) {
        return Finding.error(
                FindingCode.NOT_MEASURED,
                null,
                null,
                "the budget ended before " + undone,
                "raise --budget or leave it out, measure fewer benchmarks, or split the run with --shard");
    }

    @Override
    public void close() {
        deadline.close();
        lanes.close();
    }
}
