package dev.assay.grader.timing.programs;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program with one choice of values for the parameters, and the commands around its runs.
 *
 * @param program its name with the placeholders still in it, which is the same for all values
 * @param setup runs before its first run
 * @param prepare runs before each of its runs
 * @param cleanup runs after its last run
 * @param ignoresFailure whether a run passes with any exit status
 */
public record Variant(
        String program,
        Map<String, String> params,
        @Nullable Hook setup,
        @Nullable Hook prepare,
        @Nullable Hook cleanup,
        boolean ignoresFailure) {

    /**
     * A shell command that is not timed.
     *
     * @param flag the flag that gave it, for messages
     * @param place where it runs, for messages; empty in the user's own directory
     */
    public record Hook(String flag, String command, Path directory, String place) {}

    /** A program with no parameters and no hooks. */
    static Variant plain(String name) {
        return new Variant(name, Map.of(), null, null, null, false);
    }
}
