package dev.assay.grader.timing;

import java.util.List;

/** A benchmark that also has short rounds, with which {@link Screening} finds out whether it needs full ones. */
public interface Screenable extends Benchmark {
    /** Runs each side once and briefly, and adds the values to {@link #shortPairs}. False if it cannot go on. */
    boolean shortRound(boolean oldFirst);

    /** One for each compared figure; none before the first short round. */
    List<ShortPairs> shortPairs();

    /** About how much longer a full round takes than a short one. */
    long extraNanosOfFullRound();

    /** Whether it is known to run changed code. */
    boolean isTouched();

    /** Says how many comparisons share the error probability with those of its full rounds. */
    void confirmedAmong(int comparisons);
}
