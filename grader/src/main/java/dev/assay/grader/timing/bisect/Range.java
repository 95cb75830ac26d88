package dev.assay.grader.timing.bisect;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;

/** The commits of a line after index {@code low}, up to {@code high}. A search moves the two towards each other. */
final class Range {
    final List<String> line;
    int low;
    int high;

    Range(List<String> line, int low, int high) {
        this.line = line;
        this.low = low;
        this.high = high;
    }

    Range copy() {
        return new Range(line, low, high);
    }

    /** The commit before the range. */
    String before() {
        return line.get(low);
    }

    String last() {
        return line.get(high);
    }

    /** The middle of the longest run of untried commits, since broken commits come in runs too. -1 if there is none. */
    int middle(SortedSet<Integer> tried) {
        List<Integer> ends = new ArrayList<>(tried.subSet(low, high));
        ends.add(high);
        int best = -1;
        int longest = 1;
        int start = low;
        for (int end : ends) {
            if (end - start > longest) {
                longest = end - start;
                best = (start + end) / 2;
            }
            start = end;
        }
        return best;
    }

    Slowdown slowdown(boolean confirmed) {
        return new Slowdown(before(), List.copyOf(line.subList(low + 1, high + 1)), confirmed);
    }
}
