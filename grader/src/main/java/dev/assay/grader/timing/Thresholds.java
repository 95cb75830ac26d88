package dev.assay.grader.timing;

import java.util.OptionalDouble;

/** How large a change must be to matter. */
@FunctionalInterface
public interface Thresholds {
    /** As a fraction, for a comparison with this name and metric. Empty if it is to be left out. */
    OptionalDouble of(String name, String metric);

    /** Which way the counter with this name is better. */
    default Direction direction(String name) {
        return Direction.UNKNOWN;
    }
}
