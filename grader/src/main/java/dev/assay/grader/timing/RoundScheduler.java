package dev.assay.grader.timing;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.support.Progress;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which benchmark runs its next round. Every benchmark gets the minimum number of rounds, while the budget lasts. The
 * rest of the time goes to those with an undecided comparison.
 * The budget counts from the moment when the scheduler is made.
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
    private final Lanes lanes;

    /** Those of all stages and waves so far. */
    private final List<Slot<Benchmark>> measured = new ArrayList<>();

    private final AtomicLong longestRoundNanos = new AtomicLong();
    private long startedNanos;
    private long shownSeconds;
    private volatile Optional<String> repeatedLast = Optional.empty();

    /** When the current stage's share of the budget ends. */
    private long stageEndNanos;

    /** A benchmark, and what it has had so far. */
    static final class Slot<B extends Benchmark> {
        final B benchmark;
        int rounds;
        long fastestNanos = Long.MAX_VALUE;
        boolean dropped;
        private int comparisons;
        private int lastRound;
        private long spentNanos;
        private boolean oldFirst;
        private boolean suspect;

        Slot(B benchmark) {
            this.benchmark = benchmark;
        }

        /** The lowest goes next. So a fast benchmark gets more rounds than a slow one, and less time. */
        private double priority() {
            return (double) rounds * (double) spentNanos / (suspect ? SUSPECT_SHARE * SUSPECT_SHARE : 1);
        }

        private void updateSuspect() {
            suspect = benchmark.sequentialTests().stream().anyMatch(SequentialTest::isSuspect);
        }
    }

    /** {@code stopped} says whether the user has interrupted the run. */
    RoundScheduler(
            Budget budget, Progress progress, BooleanSupplier stopped, LongSupplier clock, Random random, Lanes lanes) {
        this.budget = budget;
        this.progress = progress;
        this.stopped = stopped;
        this.clock = clock;
        this.random = random;
        this.lanes = lanes;
        this.startedNanos = clock.getAsLong();
    }

    /**
     * Runs rounds until every comparison is decided or the time is up.
     *
     * @param benchmarks a budget that is too small for a round of each reaches the first ones
     * @param cap the time for each benchmark, if there is neither a budget nor a number of runs
     * @param stage it has its share of the remaining budget and of the error probability
     * @return how many comparisons share the run's error probability, for {@link SequentialTest#conclude}
     */
    int run(List<? extends Benchmark> benchmarks, Duration cap, Stage stage) {
        stageEndNanos = hasBudget() ? elapsedNanos() + leftNanos() / (stage.count() - stage.index()) : Long.MAX_VALUE;
        return measure(benchmarks, hasBudget() || budget.runs() != null ? null : cap, stage.count());
    }

    /** Like {@link #run}, with one of so many parts of the error probability. The cap holds under a budget too. */
    int runWave(List<? extends Benchmark> benchmarks, Duration cap, int parts) {
        stageEndNanos = hasBudget() ? elapsedNanos() + leftNanos() : Long.MAX_VALUE;
        return measure(benchmarks, cap, parts);
    }

    /** Gives the rest of the budget to the comparisons that the waves left undecided. */
    void spendRest() {
        runRest(measured, null);
    }

    private int measure(List<? extends Benchmark> benchmarks, @Nullable Duration cap, int parts) {
        List<Slot<Benchmark>> slots = new ArrayList<>();
        for (Benchmark benchmark : benchmarks) {
            slots.add(new Slot<>(benchmark));
        }
        measured.addAll(slots);
        runMinimum(slots);
        Set<SequentialTest> sequentialTests = new HashSet<>();
        int reserved = 0;
        for (Slot<Benchmark> slot : slots) {
            sequentialTests.addAll(slot.benchmark.sequentialTests());
            reserved += slot.benchmark.reservedComparisons();
        }
        long shares = (long) Math.max(1, sequentialTests.size() + reserved)
                * parts
                * budget.shard().count();
        int comparisons = (int) Math.min(Integer.MAX_VALUE, shares);
        sequentialTests.forEach(test -> test.resume(budget.earlier()));
        analyseIfDue(sequentialTests, comparisons);
        for (Slot<Benchmark> slot : slots) {
            slot.comparisons = comparisons;
            slot.updateSuspect();
        }
        runRest(slots, cap);
        if (cap != null) {
            sequentialTests.forEach(test -> test.close(comparisons));
            settleLargeChanges(slots);
            slots.forEach(this::crossCheck);
        }
        progress.end();
        return comparisons;
    }

    private void runMinimum(List<Slot<Benchmark>> slots) {
        progress.begin("Measuring", (long) slots.size() * budget.minimumRounds());
        for (int pass = 1; pass <= budget.minimumRounds(); pass++) {
            if (pass > 1 || !hasBudget()) {
                Collections.shuffle(slots, random);
            }
            for (Slot<Benchmark> slot : slots) {
                if (slot.dropped) {
                    progress.advance(slot.benchmark.name(), false);
                } else if (mayStart()) {
                    lanes.start(
                            () -> runRound(slot, slot.benchmark::round),
                            () -> progress.advance(slot.benchmark.name(), false));
                }
            }
            lanes.awaitAll();
        }
    }

    /** @param cap null if only the budget or the number of runs ends it */
    private void runRest(List<Slot<Benchmark>> slots, @Nullable Duration cap) {
        Integer runs = budget.runs();
        Duration time = budget.time();
        if (runs != null) {
            progress.begin("Measuring further", (long) slots.size() * (runs - budget.minimumRounds()));
        } else {
            Duration most = cap == null ? requireNonNull(time) : cap.multipliedBy(slots.size());
            shownSeconds = cap == null ? 0 : elapsedNanos() / 1_000_000_000;
            progress.begin("Seconds spent measuring further", Math.max(1, most.toSeconds()));
        }
        // A decided comparison can become undecided, so every sweep asks all benchmarks again.
        for (boolean ranAny = true; ranAny; ) {
            ranAny = false;
            Queue<Slot<Benchmark>> waiting = new PriorityQueue<>(Comparator.comparingDouble(Slot::priority));
            waiting.addAll(slots);
            int turns = 0;
            while (turns < slots.size() && !stopped.getAsBoolean() && (!waiting.isEmpty() || lanes.awaitOne())) {
                Slot<Benchmark> next = waiting.remove();
                boolean wantsMore = wantsMore(next, cap);
                // A benchmark that is never decided must not leave its cross-check without time.
                if ((!wantsMore || next.rounds >= ROUNDS_BEFORE_CAP) && wantsCrossCheck(next)) {
                    lanes.start(() -> crossCheck(next), () -> waiting.add(next));
                    ranAny = true;
                } else if (wantsMore) {
                    lanes.start(() -> runRound(next, next.benchmark::round), () -> {
                        analyseIfDue(next.benchmark.sequentialTests(), next.comparisons);
                        next.updateSuspect();
                        showProgress(next.benchmark.name());
                        waiting.add(next);
                    });
                    ranAny = true;
                    turns++;
                }
            }
            lanes.awaitAll();
        }
    }

    /** Goes on past the default time with each benchmark that may be much slower, or whose large change is nearly settled. */
    private void settleLargeChanges(List<Slot<Benchmark>> slots) {
        slots.forEach(
                slot -> slot.lastRound = Math.min(Budget.MAX_RUNS, SequentialTest.MAX_SUSPECT_EXTENSION * slot.rounds));
        List<Slot<Benchmark>> open = new ArrayList<>(slots);
        open.removeIf(slot -> !isWorthExtending(slot));
        if (!open.isEmpty()) {
            progress.begin(
                    "Settling what may be a large change",
                    open.stream()
                            .mapToLong(slot -> slot.lastRound - slot.rounds)
                            .sum());
        }
        do {
            while (!open.isEmpty()) {
                Slot<Benchmark> next = Collections.min(open, Comparator.comparingInt(slot -> slot.rounds));
                open.remove(next);
                lanes.start(() -> runRound(next, next.benchmark::round), () -> {
                    analyseIfDue(next.benchmark.sequentialTests(), next.comparisons);
                    progress.advance(next.benchmark.name(), false);
                    open.add(next);
                    open.removeIf(slot -> !isWorthExtending(slot));
                });
            }
        } while (lanes.awaitOne());
    }

    private boolean isWorthExtending(Slot<Benchmark> slot) {
        return !stopped.getAsBoolean()
                && !slot.dropped
                && slot.rounds < slot.lastRound
                && fitsInStage(slot)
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

    private boolean wantsCrossCheck(Slot<Benchmark> slot) {
        return !slot.dropped && !stopped.getAsBoolean() && fitsInStage(slot) && slot.benchmark.wantsCrossCheck();
    }

    /** Runs the pairs that its cross-check wants and has time for. */
    private void crossCheck(Slot<Benchmark> slot) {
        for (int pairs = 0; wantsCrossCheck(slot); pairs++) {
            slot.dropped = !slot.benchmark.crossCheck(slot.oldFirst == (pairs % 2 == 0));
        }
    }

    /** Whether one more round of it would end in time. */
    private boolean fitsInStage(Slot<Benchmark> slot) {
        return elapsedNanos() + slot.spentNanos / Math.max(1, slot.rounds) <= stageEndNanos;
    }

    private boolean wantsMore(Slot<Benchmark> slot, @Nullable Duration cap) {
        Integer runs = budget.runs();
        if (slot.dropped || slot.rounds >= (runs == null ? Budget.MAX_RUNS : runs) || !fitsInStage(slot)) {
            return false;
        }
        if (cap != null && slot.rounds >= ROUNDS_BEFORE_CAP && slot.spentNanos >= cap.toNanos()) {
            return false;
        }
        boolean undecided = slot.benchmark.sequentialTests().isEmpty() || slot.benchmark.needsMoreRounds();
        for (SequentialTest test : slot.benchmark.sequentialTests()) {
            undecided |= !test.isSettled();
        }
        return undecided;
    }

    /** Each side starts once in every two rounds, in random order, so that starting first favours neither. */
    void runRound(Slot<?> slot, Predicate<Boolean> round) {
        slot.oldFirst = slot.rounds % 2 == 0 ? random.nextBoolean() : !slot.oldFirst;
        repeatedLast = Optional.of(slot.benchmark.name()).filter(name -> slot.rounds > 0);
        long start = clock.getAsLong();
        slot.dropped = !round.test(slot.oldFirst);
        long nanos = clock.getAsLong() - start;
        longestRoundNanos.accumulateAndGet(nanos, Math::max);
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

    long elapsedNanos() {
        return clock.getAsLong() - startedNanos;
    }

    boolean hasBudget() {
        return budget.time() != null;
    }

    /** What is left of the budget. */
    long leftNanos() {
        Duration time = budget.time();
        return time == null ? Long.MAX_VALUE : time.toNanos() - elapsedNanos();
    }

    /** Whether the run goes on, and has time left. */
    boolean mayStart() {
        return !stopped.getAsBoolean() && leftNanos() >= 0;
    }

    /** Any thread may ask. */
    long longestRoundNanos() {
        return longestRoundNanos.get();
    }

    /** The benchmark of the latest round, unless that was its first. */
    Optional<String> repeatedLast() {
        return repeatedLast;
    }

    /** Whether it has had too few rounds for a result, through no failure of its own. One that is timed alone needs one. */
    boolean lacksRounds(Benchmark benchmark) {
        int least = benchmark.sequentialTests().isEmpty() || !budget.earlier().isEmpty() ? 1 : budget.minimumRounds();
        return measured.stream().anyMatch(slot -> slot.benchmark == benchmark && !slot.dropped && slot.rounds < least);
    }
}
