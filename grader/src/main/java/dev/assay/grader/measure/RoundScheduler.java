package dev.assay.grader.measure;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.Units;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Hands out rounds. Every benchmark gets the minimum; the rest of the time goes to those with an open question. The
 * budget counts from the moment that the scheduler is made, so make it before any warm-up.
 */
public final class RoundScheduler {
    /** Without a budget, a slow benchmark still gets this many rounds before its cap counts. */
    private static final int PATIENCE = 8;

    private final Budget effort;
    private final Progress progress;
    private final BooleanSupplier stopped;
    private final LongSupplier clock;
    private final Random random;
    private final long startedNanos;
    private long shownSeconds;
    private boolean metMinimum;

    /** A benchmark, and what it has had so far. */
    private static final class Slot {
        final Benchmark benchmark;
        int rounds;
        long spentNanos;
        long fastestNanos = Long.MAX_VALUE;
        boolean oldFirst;
        boolean dropped;

        Slot(Benchmark benchmark) {
            this.benchmark = benchmark;
        }

        /** The least goes next. A cheap benchmark gets more rounds than a dear one, and less time. */
        double served() {
            return (double) rounds * (double) spentNanos;
        }
    }

    /** {@code stopped} says whether the user has interrupted the run. */
    public RoundScheduler(Budget effort, Progress progress, BooleanSupplier stopped) {
        this(effort, progress, stopped, System::nanoTime, new Random());
    }

    RoundScheduler(Budget effort, Progress progress, BooleanSupplier stopped, LongSupplier clock, Random random) {
        this.effort = effort;
        this.progress = progress;
        this.stopped = stopped;
        this.clock = clock;
        this.random = random;
        this.startedNanos = clock.getAsLong();
    }

    /**
     * Runs rounds until every question is settled or the time is up.
     *
     * @param cap the time for each benchmark, if there is neither a budget nor a number of runs
     * @return how many comparisons share the run's risk, for {@link SequentialTest#conclude}
     * @throws InputException if the budget is too small for the minimum
     */
    public int run(List<? extends Benchmark> benchmarks, Duration cap) {
        List<Slot> slots = new ArrayList<>();
        for (Benchmark benchmark : benchmarks) {
            slots.add(new Slot(benchmark));
        }
        runMinimum(slots);
        metMinimum = !stopped.getAsBoolean();
        Set<SequentialTest> sequentialTests = new HashSet<>();
        int spare = 0;
        for (Slot slot : slots) {
            sequentialTests.addAll(slot.benchmark.sequentialTests());
            spare += slot.benchmark.spareQuestions();
        }
        int comparisons = Math.max(1, sequentialTests.size() + spare);
        look(sequentialTests, comparisons);
        runRest(slots, cap, comparisons);
        progress.end();
        return comparisons;
    }

    private void runMinimum(List<Slot> slots) {
        progress.begin("Measuring", (long) slots.size() * effort.minimum());
        for (int pass = 1; pass <= effort.minimum(); pass++) {
            Collections.shuffle(slots, random);
            long passNanos = 0;
            for (Slot slot : slots) {
                if (stopped.getAsBoolean()) {
                    return;
                }
                if (!slot.dropped) {
                    requireTime(0);
                    play(slot);
                    passNanos += slot.dropped ? 0 : slot.fastestNanos;
                }
                progress.advance(slot.benchmark.name(), false);
            }
            if (pass < effort.minimum() && passNanos > 0) {
                requireTime(passNanos * (effort.minimum() - pass));
            }
        }
    }

    private void runRest(List<Slot> slots, Duration cap, int comparisons) {
        Integer runs = effort.runs();
        Duration budget = effort.budget();
        if (runs != null) {
            progress.begin("Measuring further", (long) slots.size() * (runs - effort.minimum()));
        } else {
            long seconds = budget == null ? cap.multipliedBy(slots.size()).toSeconds() : budget.toSeconds();
            progress.begin("Seconds spent narrowing down", Math.max(1, seconds));
        }
        // A question can open again, so those who want no more are asked anew in every sweep.
        for (boolean played = true; played; ) {
            played = false;
            Queue<Slot> waiting = new PriorityQueue<>(Comparator.comparingDouble(Slot::served));
            waiting.addAll(slots);
            for (int turns = 0; turns < slots.size() && !waiting.isEmpty() && !stopped.getAsBoolean(); ) {
                Slot next = waiting.remove();
                if (wantsMore(next, cap)) {
                    play(next);
                    look(next.benchmark.sequentialTests(), comparisons);
                    showProgress(next.benchmark.name());
                    waiting.add(next);
                    played = true;
                    turns++;
                }
            }
        }
    }

    /** A step is a round if their number is fixed, and else a second. */
    private void showProgress(String name) {
        if (effort.runs() != null) {
            progress.advance(name, false);
            return;
        }
        for (; shownSeconds < elapsedNanos() / 1_000_000_000; shownSeconds++) {
            progress.advance(name, false);
        }
    }

    private void look(Collection<? extends SequentialTest> sequentialTests, int comparisons) {
        if (effort.runs() == null) {
            for (SequentialTest sequentialTest : sequentialTests) {
                sequentialTest.look(comparisons);
            }
        }
    }

    private boolean wantsMore(Slot slot, Duration cap) {
        Integer runs = effort.runs();
        if (slot.dropped
                || slot.rounds >= (runs == null ? Budget.MAX_RUNS : runs)
                || !hasTime(slot.spentNanos / slot.rounds)) {
            return false;
        }
        if (runs == null && effort.budget() == null && slot.rounds >= PATIENCE && slot.spentNanos >= cap.toNanos()) {
            return false;
        }
        boolean open = slot.benchmark.sequentialTests().isEmpty() || slot.benchmark.isShort();
        for (SequentialTest sequentialTest : slot.benchmark.sequentialTests()) {
            open |= !sequentialTest.isSettled();
        }
        return open;
    }

    /** Each side starts once in every two rounds, in random order, so that starting first favours neither. */
    private void play(Slot slot) {
        slot.oldFirst = slot.rounds % 2 == 0 ? random.nextBoolean() : !slot.oldFirst;
        long start = clock.getAsLong();
        slot.dropped = !slot.benchmark.round(slot.oldFirst);
        long nanos = clock.getAsLong() - start;
        slot.rounds++;
        slot.spentNanos += nanos;
        slot.fastestNanos = Math.min(slot.fastestNanos, nanos);
    }

    private long elapsedNanos() {
        return clock.getAsLong() - startedNanos;
    }

    /** Whether work of this length would end within the budget. */
    public boolean hasTime(long nanos) {
        Duration budget = effort.budget();
        return budget == null || elapsedNanos() + nanos <= budget.toNanos();
    }

    /**
     * Refuses a budget that is spent, or that is far from holding the work that must still be done. First runs are slow,
     * so a forecast that is only a little over gets its chance.
     */
    public void requireTime(long forecastNanos) {
        if (!hasTime(forecastNanos * 2 / 3) && !stopped.getAsBoolean()) {
            throw tooSmall(forecastNanos);
        }
    }

    /** Whether {@link #run} gave every benchmark its minimum before it was stopped. */
    public boolean metMinimum() {
        return metMinimum;
    }

    /** The error for a budget that cannot hold this much more work. */
    public InputException tooSmall(long forecastNanos) {
        long seconds = (long) Math.ceil(2.5e-9 * (double) (elapsedNanos() + forecastNanos));
        return new InputException(
                "--budget",
                Units.time(requireNonNull(effort.budget())) + " is too small for the minimum of "
                        + Text.count(effort.minimum(), "round") + " of each benchmark",
                "try " + seconds + "s or more, measure fewer benchmarks, or leave it out");
    }
}
