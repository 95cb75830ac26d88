package dev.assay.grader.measure.jmh;

import dev.assay.grader.measure.importers.JmhFile;
import java.util.Map;
import java.util.Optional;

/**
 * One method, in one mode, with one value for each parameter.
 *
 * @param threads {@link Integer#MAX_VALUE} if it depends on the number of processors
 */
record Workload(String method, String mode, Map<String, String> params, int threads, Iterations iterations) {
    static final String THREADED = "it runs several threads";

    String name() {
        return JmhFile.benchmarkName(method, params, mode);
    }

    /** Why its forks can never share a core; empty if they can. */
    Optional<String> whyNoDuet() {
        if (threads > 1) {
            return Optional.of(THREADED);
        }
        return mode.equals("sample") || mode.equals("ss")
                ? Optional.of("its mode times single calls")
                : Optional.empty();
    }
}
