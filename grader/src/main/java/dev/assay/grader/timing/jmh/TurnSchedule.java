package dev.assay.grader.timing.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses which forks take the next turn, and which turns count. The forks are known by their places, 0 and 1. Their order
 * is reversed regularly, so that a steady drift of the machine favours neither: ABBA for long turns. Short turns mostly
 * alternate, since a fork that goes twice in a row must wait for JMH's work between its iterations.
 *
 * <p>The first use of a page of memory can cost more than the work that uses it, and happens once, like warming up. So a
 * fork whose heap is growing runs on alone while there is spare time, and those turns do not count. Growth in a single turn
 * does count, since it may be a collection that moves objects to the old generation.
 */
final class TurnSchedule {
    private static final int GROWTH_PAGES = 64;
    private static final long NANOS_IN_ONE_ORDER = 30_000_000;

    private final TurnPlan plan;
    private final List<Integer> places;
    private final List<TurnSet> steps = new ArrayList<>();
    private final List<List<Turn>> taken;
    private final boolean[] grewInLastTurn;
    private List<Integer> growing = List.of();
    private long spareNanos;
    private int count;
    private long measuredNanos;
    private boolean reversed;
    private long nanosInOrder;

    /** One turn of each fork. */
    private static final class TurnSet {
        final List<Turn> turns;
        boolean growing;

        TurnSet(List<Turn> turns) {
            this.turns = turns;
        }

        long nanos() {
            return turns.stream().mapToLong(Turn::nanos).sum() / turns.size();
        }
    }

    /** @param spareNanos the most time to spend on turns that replace those in which a heap grew */
    TurnSchedule(TurnPlan plan, int forks, long spareNanos) {
        this.plan = plan;
        this.places = IntStream.range(0, forks).boxed().toList();
        this.taken = places.stream().<List<Turn>>map(place -> new ArrayList<>()).toList();
        this.grewInLastTurn = new boolean[forks];
        this.spareNanos = spareNanos;
    }

    /** The forks that take a turn now, in order; none once the measurement is complete. {@link #record} must follow. */
    List<Integer> next() {
        if (!growing.isEmpty()) {
            return growing;
        }
        if (fulfils(plan)) {
            return List.of();
        }
        return reversed && places.size() > 1 ? List.of(1, 0) : places;
    }

    /** Whether the turns so far are as many, and as long, as a plan asks. */
    boolean fulfils(TurnPlan wanted) {
        return count >= wanted.leastCount() && measuredNanos >= wanted.leastNanos();
    }

    /** Takes the turns of the forks that {@link #next} named, in the same order. */
    void record(List<Turn> turns) {
        List<Integer> order = next();
        List<Integer> stillGrowing = new ArrayList<>();
        for (int i = 0; i < turns.size(); i++) {
            taken.get(order.get(i)).add(turns.get(i));
            boolean grew = plan.split() && turns.get(i).grownPages() >= GROWTH_PAGES;
            if (grew && grewInLastTurn[order.get(i)]) {
                stillGrowing.add(order.get(i));
            }
            grewInLastTurn[order.get(i)] = grew;
        }
        if (growing.isEmpty()) {
            add(
                    new TurnSet(places.stream()
                            .map(place -> turns.get(order.indexOf(place)))
                            .toList()),
                    !stillGrowing.isEmpty());
        } else {
            spareNanos -= turns.stream().mapToLong(Turn::nanos).sum() / (plan.together() ? turns.size() : 1);
        }
        growing = spareNanos > 0 ? stillGrowing : List.of();
    }

    private void add(TurnSet step, boolean isGrowing) {
        steps.add(step);
        count++;
        measuredNanos += step.nanos();
        nanosInOrder += step.nanos();
        if (nanosInOrder >= NANOS_IN_ONE_ORDER || !plan.split()) {
            reversed = !reversed;
            nanosInOrder = 0;
        }
        if (!isGrowing) {
            return;
        }
        for (TurnSet affected : steps.subList(Math.max(0, steps.size() - 2), steps.size())) {
            if (!affected.growing && spareNanos > 0) {
                count--;
                measuredNanos -= affected.nanos();
                spareNanos -= affected.nanos() * (plan.together() ? 1 : places.size());
            }
            affected.growing = true;
        }
    }

    /**
     * The seconds to add to the cost of an operation, so that the pauses of all of a fork's turns count. A growing heap and
     * collections go together, so the turns that count could otherwise lack most of them.
     */
    double pausesLeftOut(int place) {
        return pauseForEach(taken.get(place)) - pauseForEach(turnsOf(place));
    }

    private static double pauseForEach(List<Turn> turns) {
        return turns.stream().mapToDouble(turn -> turn.times().paused() / 1e9).sum()
                / turns.stream().mapToDouble(Turn::allOps).sum();
    }

    /** Whether a growing heap spoilt over a third of the planned turns, which there was no time to repeat. */
    boolean wasDisturbed() {
        return 3 * steps.stream().filter(step -> !step.growing).count() < 2L * count;
    }

    /** The turns of a fork that count. If memory grew in most turns, that is the benchmark's own doing, and all count. */
    List<Turn> turnsOf(int place) {
        List<TurnSet> settled = steps.stream().filter(step -> !step.growing).toList();
        return (3 * settled.size() >= count ? settled : steps)
                .stream().map(step -> step.turns.get(place)).toList();
    }
}
