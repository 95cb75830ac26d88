package dev.assay.grader.timing;

import java.util.List;

/** Something that can be measured in rounds, such as two programs on one case, or two forks of a JMH benchmark. */
public interface Benchmark {
    String name();

    /**
     * The comparisons that its rounds help to decide. Several benchmarks may share one, such as a total. The list may
     * grow until the first round has ended. With none, it runs until its time is up.
     */
    default List<? extends SequentialTest> sequentialTests() {
        return List.of();
    }

    /** How many comparisons it may add later. Their share of the error probability is reserved. */
    default int reservedComparisons() {
        return 0;
    }

    /** Whether it needs another round even when its comparisons are decided. */
    default boolean needsMoreRounds() {
        return false;
    }

    /** Whether it wants a pair for a {@link CrossCheck}. Such a pair does not count as a round. */
    default boolean wantsCrossCheck() {
        return false;
    }

    /** Runs that pair. False if it cannot go on. */
    default boolean crossCheck(boolean oldFirst) {
        return true;
    }

    /** Whether a run fails if its budget ends before this benchmark has a result. */
    default boolean mustRun() {
        return true;
    }

    /** Runs each side once, and adds the values to its series. False if it cannot go on. */
    boolean round(boolean oldFirst);
}
