package dev.assay.grader.timing;

import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.support.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * Spends the time of a large suite on doubt. Each benchmark gets one short pair, and a few more while those leave it
 * open. The suspects then get full rounds, and what time is left goes to the least certain of the others.
 *
 * <p>Full rounds run in waves. A wave is chosen before its pairs exist, so only its own comparisons share its part of the
 * error probability. The parts are 1/2, 1/6, 1/12 and so on, which add up to 1.
 */
public final class Screening {
    /** Fewer benchmarks get full rounds within the default time. */
    private static final int LEAST_BENCHMARKS = 10;

    /** Two pairs outvote a disturbed one. */
    private static final int USUAL_SHORT_ROUNDS = 3;

    /** These cost less than the fewest full rounds that give a verdict. */
    private static final int MOST_SHORT_ROUNDS = 9;

    /** First pairs take this part of a budget's spare time at once. In a noisy suite, their doubts take the other parts. */
    private static final int STEPS_OF_SPARE_TIME = 4;

    /** What a wave plans for each benchmark: the rounds up to the second analysis, and a cross-check. */
    private static final int USUAL_ROUNDS = 9;

    private final RoundScheduler scheduler;
    private final Lanes lanes;
    private final Progress progress;
    private final MeasurementSession.DefaultTime time;

    /** Those that have short pairs, and no full ones. */
    private final List<RoundScheduler.Slot<Screenable>> screened = new ArrayList<>();

    private final List<ShortPairs> firstPairs = new ArrayList<>();
    private final List<Screenable> unconfirmed = new ArrayList<>();
    private int waves;

    Screening(RoundScheduler scheduler, Lanes lanes, Progress progress, MeasurementSession.DefaultTime time) {
        this.scheduler = scheduler;
        this.lanes = lanes;
        this.progress = progress;
        this.time = time;
    }

    /**
     * Whether to screen these benchmarks. A fixed number of rounds asks for full ones.
     *
     * @param roundNanos about how long one full round of all of them takes
     */
    public static boolean isNeeded(Budget budget, int benchmarks, long roundNanos) {
        Duration time = budget.time();
        return budget.runs() == null
                && benchmarks > 0
                && (benchmarks >= LEAST_BENCHMARKS
                        || (time != null && AlphaSpending.MINIMUM_PAIRS * roundNanos > time.toNanos()));
    }

    /**
     * How far a budget must reach into the benchmarks.
     *
     * @param urgent how many of the first are screened before any time goes to a suspect
     * @param required how many of the first are screened even if that leaves no time for one
     */
    public record Reach(int urgent, int required) {}

    /**
     * @param all in the order in which a budget should reach them
     * @return those that may be slower, and for whose full rounds there was no time
     */
    List<Screenable> run(List<? extends Screenable> all, Reach reach) {
        int next = 0;
        while (next < all.size() && (next < reach.required() ? scheduler.mayStart() : hasSpareTime())) {
            long keptNanos = scheduler.hasBudget() ? scheduler.leftNanos() - spareNanos() / STEPS_OF_SPARE_TIME : 0;
            progress.begin("Screening", all.size() - next);
            do {
                screenFirst(new RoundScheduler.Slot<>(all.get(next++)));
            } while (next < all.size()
                    && scheduler.mayStart()
                    && (next < reach.urgent() || scheduler.leftNanos() > keptNanos));
            lanes.awaitAll();
            ShortPairs.pool(firstPairs);
            screenAgain(next == all.size() ? MOST_SHORT_ROUNDS : next < reach.required() ? 1 : USUAL_SHORT_ROUNDS);
            confirm(Screening::isSuspect, Long.MAX_VALUE);
        }
        long end = scheduler.hasBudget() ? Long.MAX_VALUE : time.total().toNanos();
        confirm(Screening::isOpen, end);
        confirm(slot -> slot.benchmark.isTouched(), end);
        if (scheduler.hasBudget()) {
            confirm(slot -> true, end);
            scheduler.spendRest();
        }
        progress.end();
        screened.stream()
                .filter(slot -> any(slot, ShortPairs::mayBeSlower))
                .forEach(slot -> unconfirmed.add(slot.benchmark));
        return unconfirmed;
    }

    private void screenFirst(RoundScheduler.Slot<Screenable> slot) {
        lanes.start(() -> scheduler.runRound(slot, slot.benchmark::shortRound), () -> {
            if (!slot.dropped) {
                screened.add(slot);
                firstPairs.addAll(slot.benchmark.shortPairs());
            }
            progress.advance(slot.benchmark.name(), slot.dropped);
        });
    }

    /** Suspects go first, for as long as short pairs may clear them. Others that are open get up to this many. */
    private void screenAgain(int roundsIfOpen) {
        boolean ranAny = true;
        while (ranAny) {
            ranAny = screenOnce(slot -> isSuspect(slot) && wantsShortPair(slot, MOST_SHORT_ROUNDS), scheduler::mayStart)
                    || screenOnce(slot -> isOpen(slot) && wantsShortPair(slot, roundsIfOpen), this::hasSpareTime);
        }
    }

    private static boolean wantsShortPair(RoundScheduler.Slot<Screenable> slot, int most) {
        return slot.rounds < most && (slot.rounds < USUAL_SHORT_ROUNDS || !any(slot, ShortPairs::hasChanged));
    }

    /** False if it gave none a pair. */
    private boolean screenOnce(Predicate<RoundScheduler.Slot<Screenable>> chosen, BooleanSupplier hasTime) {
        List<RoundScheduler.Slot<Screenable>> open = byDoubt(chosen);
        if (open.isEmpty() || !hasTime.getAsBoolean()) {
            return false;
        }
        progress.begin("Screening again", open.size());
        for (RoundScheduler.Slot<Screenable> slot : open) {
            if (hasTime.getAsBoolean()) {
                lanes.start(
                        () -> scheduler.runRound(slot, slot.benchmark::shortRound),
                        () -> progress.advance(slot.benchmark.name(), slot.dropped));
            }
        }
        lanes.awaitAll();
        screened.removeIf(slot -> slot.dropped);
        return true;
    }

    private boolean hasSpareTime() {
        return scheduler.mayStart() && spareNanos() > 0;
    }

    /** A suspect that cannot be judged fails the run, so a budget keeps back the time for one, up to a quarter of itself. */
    private long spareNanos() {
        if (!scheduler.hasBudget()) {
            return Long.MAX_VALUE;
        }
        double ofSuspect = screened.stream()
                .mapToLong(slot -> MOST_SHORT_ROUNDS * slot.fastestNanos + USUAL_ROUNDS * fullRoundNanos(slot))
                .average()
                .orElse(0);
        long left = scheduler.leftNanos();
        return left - Math.min((long) ofSuspect, (left + scheduler.elapsedNanos()) / 4);
    }

    private static long fullRoundNanos(RoundScheduler.Slot<Screenable> slot) {
        return slot.fastestNanos + slot.benchmark.extraNanosOfFullRound();
    }

    /** Gives full rounds to the chosen ones, in waves that are expected to end by this time. */
    private void confirm(Predicate<RoundScheduler.Slot<Screenable>> chosen, long endNanos) {
        for (List<RoundScheduler.Slot<Screenable>> wave = nextWave(chosen, endNanos);
                !wave.isEmpty() && scheduler.mayStart();
                wave = nextWave(chosen, endNanos)) {
            screened.removeAll(wave);
            List<Screenable> benchmarks =
                    wave.stream().map(slot -> slot.benchmark).toList();
            waves++;
            int comparisons = scheduler.runWave(benchmarks, time.minEach(), waves * (waves + 1));
            benchmarks.forEach(benchmark -> benchmark.confirmedAmong(comparisons));
            wave.stream()
                    .filter(slot -> any(slot, ShortPairs::mayBeSlower) && scheduler.lacksRounds(slot.benchmark))
                    .forEach(slot -> unconfirmed.add(slot.benchmark));
        }
    }

    private List<RoundScheduler.Slot<Screenable>> nextWave(
            Predicate<RoundScheduler.Slot<Screenable>> chosen, long endNanos) {
        long left = Math.min(scheduler.leftNanos(), endNanos - scheduler.elapsedNanos());
        List<RoundScheduler.Slot<Screenable>> wave = new ArrayList<>();
        for (RoundScheduler.Slot<Screenable> slot : byDoubt(chosen)) {
            long round = fullRoundNanos(slot);
            if (AlphaSpending.MINIMUM_PAIRS * round <= left) {
                wave.add(slot);
                left -= USUAL_ROUNDS * round / lanes.count();
            }
        }
        return wave;
    }

    private List<RoundScheduler.Slot<Screenable>> byDoubt(Predicate<RoundScheduler.Slot<Screenable>> chosen) {
        return screened.stream()
                .filter(chosen)
                .sorted(Comparator.comparingDouble(slot -> -slot.benchmark.shortPairs().stream()
                        .mapToDouble(ShortPairs::doubt)
                        .max()
                        .orElse(0)))
                .toList();
    }

    private static boolean isSuspect(RoundScheduler.Slot<Screenable> slot) {
        return any(slot, ShortPairs::isSuspect);
    }

    private static boolean isOpen(RoundScheduler.Slot<Screenable> slot) {
        return any(slot, pairs -> !pairs.isCleared());
    }

    private static boolean any(RoundScheduler.Slot<Screenable> slot, Predicate<ShortPairs> test) {
        return slot.benchmark.shortPairs().stream().anyMatch(test);
    }
}
