package dev.assay.grader.timing;

import dev.assay.grader.model.Results;
import java.util.OptionalDouble;
import java.util.Set;

/** How large a change must be to matter. */
@FunctionalInterface
public interface Thresholds {
    /** As a fraction, for a comparison with this name and metric. Empty if it is to be left out. */
    OptionalDouble of(String name, String metric);

    /** Which way the counter with this name is better. */
    default Direction direction(String name) {
        return Direction.UNKNOWN;
    }

    /** What a benchmark is called now, if it was renamed, and the run whose {@code names} these are lacks the new name. */
    default String currentName(String name, Set<String> names) {
        return name;
    }

    /** The results, in which a change that is too small in absolute terms is none. */
    default Results withoutSmallChanges(Results results) {
        return results;
    }
}
