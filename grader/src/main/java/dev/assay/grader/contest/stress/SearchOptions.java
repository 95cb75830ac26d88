package dev.assay.grader.contest.stress;

import dev.assay.grader.suite.Generator;
import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to search for failing inputs.
 *
 * @param generators the user's own; if there are none, the inputs come from the suite
 * @param validator replaces the suite's validators; null to use those
 * @param maxSize the largest {@code {size}}, count or length to ask for
 * @param saveDirectory where to add the failing inputs as cases; null to save nothing
 */
@Buildable
public record SearchOptions(
        List<Generator> generators,
        @Nullable Path validator,
        Duration budget,
        long seed,
        int maxSize,
        @Nullable Path saveDirectory)
        implements SearchOptionsBuilder.With {
    public static final int USUAL_MAX_SIZE = 1000;
}
