package dev.assay.grader.timing.jmh;

import dev.assay.grader.support.Buildable;
import dev.assay.grader.timing.importers.JmhFile;
import java.util.Map;
import java.util.Set;

/**
 * One method, in one mode, with one value for each parameter.
 *
 * @param threads {@link Integer#MAX_VALUE} if it depends on the number of processors
 */
@Buildable
record BenchmarkSpec(
        String method, String mode, Map<String, String> params, int threads, Iterations iterations, Set<Trait> traits)
        implements BenchmarkSpecBuilder.With {
    String name() {
        return name("");
    }

    /** The name of a sub-score, or of the benchmark if {@code label} is empty. */
    String name(String label) {
        return JmhFile.benchmarkName(method, label, params, mode);
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    boolean isSingleShot() {
        return mode.equals("ss");
    }

    boolean timesSingleCalls() {
        return isSingleShot() || mode.equals("sample");
    }

    /** Cold code and single calls would be timed with the compiler's pauses in them. */
    boolean allowsForegroundCompilation() {
        return !timesSingleCalls() && iterations.warmups() > 0;
    }
}
