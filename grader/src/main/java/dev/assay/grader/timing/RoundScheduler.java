package dev.assay.grader.timing;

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
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * Chooses which benchmark runs its next round. Every benchmark gets the minimum number of rounds. The rest of the time
 * goes to those with an undecided comparison. The budget counts from the moment when the scheduler is made.
 */
final class RoundScheduler {
    /** Without a budget, a slow benchmark gets this many rounds even if they take longer than its cap. */
    private static final int ROUNDS_BEFORE_CAP = 8;

    /** A benchmark with a suspect comparison gets this many times the rounds of another that is undecided. */
    private static final int SUSPECT_SHARE = 4;

    private final Budget budget;
    private final Progress progress;
    private final BooleanSupplier stopped;
    private final LongSupplier clock;
    private final Random random;
    private long startedNanos;
    private long shownSeconds;
    private boolean metMinimum;
    private volatile long longestRoundNanos;
    private Optional<String> repeatedLast = Optional.empty();

    /** When the current stage's share of the budget ends. */
    private long stageEndNanos;

    /** A benchmark, and what it has had so far. */
    private static final class Slot {
        final Benchmark benchmark;
        int rounds;
        int lastRound;
        long spentNanos;
        long fastestNanos = Long.MAX_VALUE;
        boolean oldFirst;
        boolean dropped;
        boolean suspect;

        Slot(Benchmark benchmark) {
            this.benchmark = benchmark;
        }

        /** The lowest goes next. So a fast benchmark gets more rounds than a slow one, and less time. */
        double priority() {
            return (double) rounds * (double) spentNanos / (suspect ? SUSPECT_SHARE * SUSPECT_SHARE : 1);
        }

        void updateSuspect() {
            suspect = benchmark.sequentialTests().stream().anyMatch(SequentialTest::isSuspect);
        }
    }

    /** {@code stopped} says whether the user has interrupted the run. */
    RoundScheduler(Budget budget, Progress progress, BooleanSupplier stopped) {
        this(budget, progress, stopped, System::nanoTime, new Random());
    }

    RoundScheduler(Budget budget, Progress progress, BooleanSupplier stopped, LongSupplier clock, Random random) {
        this.budget = budget;
        this.progress = progress;
        this.stopped = stopped;
        this.clock = clock;
        this.random = random;
        this.startedNanos = clock.getAsLong();
    }

    /**
     * Runs rounds until every comparison is decided or the time is up.
     *
     * @param cap the time for each benchmark, if there is neither a budget nor a number of runs
     * @return how many comparisons share the run's error probability, for {@link SequentialTest#conclude}
     * @throws InputException if the budget is too small for the minimum
     */
    int run(List<? extends Benchmark> benchmarks, Duration cap) {
        return run(benchmarks, cap, Stage.ONLY);
    }

    /** Like {@link #run(List, Duration)}, with one stage's share of the remaining budget and of the error probability. */
    int run(List<? extends Benchmark> benchmarks, Duration cap, Stage stage) {
        Duration time = budget.time();
        long now = elapsedNanos();
        stageEndNanos = time == null ? Long.MAX_VALUE : now + (time.toNanos() - now) / (stage.count() - stage.index());
        List<Slot> slots = new ArrayList<>();
        for (Benchmark benchmark : benchmarks) {
            slots.add(new Slot(benchmark));
        }
        runMinimum(slots);
        metMinimum = !stopped.getAsBoolean();
        Set<SequentialTest> sequentialTests = new HashSet<>();
        int reserved = 0;
        for (Slot slot : slots) {
            sequentialTests.addAll(slot.benchmark.sequentialTests());
            reserved += slot.benchmark.reservedComparisons();
        }
        int comparisons = Math.max(1, sequentialTests.size() + reserved) * stage.count();
        sequentialTests.forEach(test -> test.resume(budget.earlier()));
        analyseIfDue(sequentialTests, comparisons);
        slots.forEach(Slot::updateSuspect);
        runRest(slots, cap, comparisons);
        if (time == null && budget.runs() == null) {
            settleLargeChanges(slots, comparisons);
            slots.forEach(this::crossCheck);
        }
        progress.end();
        return comparisons;
    }

    private void runMinimum(List<Slot> slots) {
        progress.begin("Measuring", (long) slots.size() * budget.minimumRounds());
        for (int pass = 1; pass <= budget.minimumRounds(); pass++) {
            Collections.shuffle(slots, random);
            long passNanos = 0;
            for (Slot slot : slots) {
                if (stopped.getAsBoolean()) {
                    return;
                }
                if (!slot.dropped) {
                    requireTime(0);
                    runRound(slot);
                    passNanos += slot.dropped ? 0 : slot.fastestNanos;
                }
                progress.advance(slot.benchmark.name(), false);
            }
            if (pass < budget.minimumRounds() && passNanos > 0) {
                // A first round also loads and compiles Assay's and the harness's own code.
                requireTime((pass == 1 ? passNanos * 3 / 4 : passNanos) * (budget.minimumRounds() - pass));
            }
        }
    }

    private void runRest(List<Slot> slots, Duration cap, int comparisons) {
        Integer runs = budget.runs();
        Duration time = budget.time();
        if (runs != null) {
            progress.begin("Measuring further", (long) slots.size() * (runs - budget.minimumRounds()));
        } else {
            long seconds = time == null ? cap.multipliedBy(slots.size()).toSeconds() : time.toSeconds();
            progress.begin("Seconds spent measuring further", Math.max(1, seconds));
        }
        // A decided comparison can become undecided, so every sweep asks all benchmarks again.
        for (boolean ranAny = true; ranAny; ) {
            ranAny = false;
            Queue<Slot> waiting = new PriorityQueue<>(Comparator.comparingDouble(Slot::priority));
            waiting.addAll(slots);
            for (int turns = 0; turns < slots.size() && !waiting.isEmpty() && !stopped.getAsBoolean(); ) {
                Slot next = waiting.remove();
                boolean wantsMore = wantsMore(next, cap);
                // A benchmark that is never decided must not leave its cross-check without time.
                if ((!wantsMore || next.rounds >= ROUNDS_BEFORE_CAP) && crossCheck(next)) {
                    waiting.add(next);
                    ranAny = true;
                } else if (wantsMore) {
                    runRound(next);
                    analyseIfDue(next.benchmark.sequentialTests(), comparisons);
                    next.updateSuspect();
                    showProgress(next.benchmark.name());
                    waiting.add(next);
                    ranAny = true;
                    turns++;
                }
            }
        }
    }

    /** Goes on past the default time with each benchmark that may be much slower, or whose large change is nearly settled. */
    private void settleLargeChanges(List<Slot> slots, int comparisons) {
        Set<SequentialTest> sequentialTests = new HashSet<>();
        slots.forEach(slot -> sequentialTests.addAll(slot.benchmark.sequentialTests()));
        sequentialTests.forEach(test -> test.close(comparisons));
        slots.forEach(
                slot -> slot.lastRound = Math.min(Budget.MAX_RUNS, SequentialTest.MAX_SUSPECT_EXTENSION * slot.rounds));
        List<Slot> open = new ArrayList<>(slots);
        open.removeIf(slot -> !isWorthExtending(slot));
        if (!open.isEmpty()) {
            progress.begin(
                    "Settling what may be a large change",
                    open.stream()
                            .mapToLong(slot -> slot.lastRound - slot.rounds)
                            .sum());
        }
        while (!open.isEmpty()) {
            Slot next = Collections.min(open, Comparator.comparingInt(slot -> slot.rounds));
            runRound(next);
            analyseIfDue(next.benchmark.sequentialTests(), comparisons);
            progress.advance(next.benchmark.name(), false);
            open.removeIf(slot -> !isWorthExtending(slot));
        }
    }

    private boolean isWorthExtending(Slot slot) {
        return !stopped.getAsBoolean()
                && !slot.dropped
                && slot.rounds < slot.lastRound
                && slot.benchmark.sequentialTests().stream().anyMatch(SequentialTest::isWorthExtending);
    }

    /** Progress counts rounds if their number is fixed, and otherwise seconds. */
    private void showProgress(String name) {
        if (budget.runs() != null) {
            progress.advance(name, false);
            return;
        }
        for (; shownSeconds < elapsedNanos() / 1_000_000_000; shownSeconds++) {
            progress.advance(name, false);
        }
    }

    private void analyseIfDue(Collection<? extends SequentialTest> sequentialTests, int comparisons) {
        if (budget.runs() == null) {
            for (SequentialTest test : sequentialTests) {
                test.analyseIfDue(comparisons);
            }
        }
    }

    /** Runs the pairs that its cross-check wants and has time for. Returns whether there was one. */
    private boolean crossCheck(Slot slot) {
        int pairs = 0;
        while (!slot.dropped && !stopped.getAsBoolean() && fitsInStage(slot) && slot.benchmark.wantsCrossCheck()) {
            slot.dropped = !slot.benchmark.crossCheck(slot.oldFirst == (pairs++ % 2 == 0));
        }
        return pairs > 0;
    }

    /** Whether one more round of it would end in time. */
    private boolean fitsInStage(Slot slot) {
        return elapsedNanos() + slot.spentNanos / Math.max(1, slot.rounds) <= stageEndNanos;
    }

    private boolean wantsMore(Slot slot, Duration cap) {
        Integer runs = budget.runs();
        if (slot.dropped || slot.rounds >= (runs == null ? Budget.MAX_RUNS : runs) || !fitsInStage(slot)) {
            return false;
        }
        if (runs == null
                && budget.time() == null
                && slot.rounds >= ROUNDS_BEFORE_CAP
                && slot.spentNanos >= cap.toNanos()) {
            return false;
        }
        boolean undecided = slot.benchmark.sequentialTests().isEmpty() || slot.benchmark.needsMoreRounds();
        for (SequentialTest test : slot.benchmark.sequentialTests()) {
            undecided |= !test.isSettled();
        }
        return undecided;
    }

    /** Each side starts once in every two rounds, in random order, so that starting first favours neither. */
    private void runRound(Slot slot) {
        slot.oldFirst = slot.rounds % 2 == 0 ? random.nextBoolean() : !slot.oldFirst;
        repeatedLast = Optional.of(slot.benchmark.name()).filter(name -> slot.rounds > 0);
        long start = clock.getAsLong();
        slot.dropped = !slot.benchmark.round(slot.oldFirst);
        long nanos = clock.getAsLong() - start;
        longestRoundNanos = Math.max(longestRoundNanos, nanos);
        slot.rounds++;
        slot.spentNanos += nanos;
        slot.fastestNanos = Math.min(slot.fastestNanos, nanos);
    }

    /** Does work that the budget does not pay for. Returns how much of the budget is spent. */
    Duration pauseFor(Runnable work) {
        long spentNanos = elapsedNanos();
        work.run();
        startedNanos = clock.getAsLong() - spentNanos;
        return Duration.ofNanos(spentNanos);
    }

    private long elapsedNanos() {
        return clock.getAsLong() - startedNanos;
    }

    /** Whether work of this length would end within the budget. */
    private boolean hasTime(long nanos) {
        Duration time = budget.time();
        return time == null || elapsedNanos() + nanos <= time.toNanos();
    }

    /**
     * Refuses a budget that is spent, or that is much too small for the work that remains. First runs are slow, so a
     * forecast that is only a little over the budget is allowed.
     */
    void requireTime(long forecastNanos) {
        if (!hasTime(forecastNanos * 2 / 3) && !stopped.getAsBoolean()) {
            throw tooSmall(forecastNanos);
        }
    }

    /** Any thread may ask. */
    long longestRoundNanos() {
        return longestRoundNanos;
    }

    /** The benchmark of the latest round, unless that was its first. */
    Optional<String> repeatedLast() {
        return repeatedLast;
    }

    /** Whether {@link #run} gave every benchmark its minimum before it was stopped. */
    boolean metMinimum() {
        return metMinimum;
    }

    /** The error for a budget that cannot hold this much more work. */
    InputException tooSmall(long forecastNanos) {
        long seconds = (long) Math.ceil(2.5e-9 * (double) (elapsedNanos() + forecastNanos));
        return new Budget.TooSmall(
                Units.time(requireNonNull(budget.time())) + " is too small for the minimum of "
                        + Text.count(budget.minimumRounds(), "round") + " of each benchmark",
                "try " + seconds
                        + "s or more, measure fewer benchmarks, or leave it out; and check that no benchmark hangs");
    }
}
