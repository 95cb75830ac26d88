package dev.assay.grader.measure;

import java.util.OptionalDouble;
import java.util.function.Function;

/** How large a change must be to matter. */
@FunctionalInterface
public interface Thresholds {
    /** As a fraction, for a comparison with this name and metric. Empty if it is to be left out. */
    OptionalDouble of(String name, String metric);

    /** Which way the counter with this name is better. */
    default Direction direction(String name) {
        return Direction.UNKNOWN;
    }

    /** These thresholds and the given directions. */
    default Thresholds withDirections(Function<String, Direction> directions) {
        Thresholds thresholds = this;
        return new Thresholds() {
            @Override
            public OptionalDouble of(String name, String metric) {
                return thresholds.of(name, metric);
            }

            @Override
            public Direction direction(String name) {
                return directions.apply(name);
            }
        };
    }
}
