package dev.assay.grader.timing.bench;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How programs are named, varied and surrounded by other commands. Each text may hold placeholders such as {@code {n}}.
 *
 * @param names in the order of the programs
 * @param prepares none, one for all programs, or one for each
 */
public record BenchVariants(
        ParameterSpace parameters,
        List<String> names,
        @Nullable String setup,
        List<String> prepares,
        @Nullable String cleanup,
        boolean ignoreFailure) {
    public static final BenchVariants NONE =
            new BenchVariants(ParameterSpace.NONE, List.of(), null, List.of(), null, false);

    /** The commands that are not timed. */
    public Stream<String> hooks() {
        return Stream.concat(Stream.of(setup, cleanup).filter(Objects::nonNull), prepares.stream());
    }
}
