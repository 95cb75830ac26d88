package dev.assay.grader.model;

import java.util.List;
import java.util.Map;

/**
 * Says that results are one part of a run.
 *
 * @param index from 1
 * @param run a digest of the whole run's suites, programs and settings, the same in each of its shards
 * @param solutions the whole run's, in order, for each suite
 */
public record Shard(int index, int count, String run, Map<String, List<String>> solutions) {
    /** Part {@code index} of {@code count}, counted from 1. */
    public record Part(int index, int count) {
        public static final Part WHOLE = new Part(1, 1);

        /** Whether the item at this place, from 0, falls to this part when the items are dealt out in turn. */
        public boolean takes(int place) {
            return place % count == index - 1;
        }
    }
}
