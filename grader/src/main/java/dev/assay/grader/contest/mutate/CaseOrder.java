package dev.assay.grader.contest.mutate;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Orders the cases for a mutant by their chance to catch it, divided by their cost. It learns from each mutant. Thread-safe. */
final class CaseOrder {
    /** The cost of starting a run, which its CPU time does not show. */
    private static final double START_NANOS = 1e6;

    /** A case that caught a mutant of the same line is known to reach that line. */
    private static final int SAME_LINE_WEIGHT = 4;

    private final int[] tries;
    private final int[] catches;
    private final Map<String, Integer> catchesByLine = new HashMap<>();

    CaseOrder(int cases) {
        tries = new int[cases];
        catches = new int[cases];
    }

    /** {@code line} names a line of a file. */
    synchronized List<Integer> of(String line, CaseTimes times) {
        // Most of a start is not paid where runs are forked, and it is the same for every case.
        long sharedNanos = times.startNanos() * 9 / 10;
        double[] worth = new double[tries.length];
        for (int i = 0; i < worth.length; i++) {
            double chance = (catches[i] + 1.0) / (tries[i] + 2.0);
            worth[i] = chance
                    * (1 + SAME_LINE_WEIGHT * catchesByLine.getOrDefault(i + " " + line, 0))
                    / (START_NANOS + (double) (times.cpuNanos().get(i) - sharedNanos));
        }
        return IntStream.range(0, worth.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -worth[i]))
                .toList();
    }

    /** A mutant passed all of these cases but the last, which caught it. */
    synchronized void learn(String line, List<Integer> tried) {
        tried.forEach(index -> tries[index]++);
        int last = tried.get(tried.size() - 1);
        catches[last]++;
        catchesByLine.merge(last + " " + line, 1, Integer::sum);
    }
}
