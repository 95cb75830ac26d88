package dev.assay.grader.model;

import dev.assay.grader.support.Buildable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The machine and the method behind the figures. It holds no environment variable.
 *
 * @param assay Assay's version
 * @param startedAt in ISO 8601, in UTC
 * @param java the JVM that ran Assay, or for JMH results the benchmarks
 * @param runner {@code supervisor} or {@code plain-java}; null if nothing ran
 * @param sandbox for each layer, {@code on} or why it was not; empty if no solution ran
 * @param toolchains the version of each language that was used
 * @param commit of the code that was measured, where that is known
 * @param method how the run was made, as labelled lines for people, such as {@code jobs: 2}
 */
@Buildable
public record Environment(
        @Nullable String assay,
        @Nullable String startedAt,
        @Nullable Double elapsedSeconds,
        @Nullable String os,
        @Nullable String processor,
        @Nullable Integer cores,
        @Nullable Long memoryBytes,
        @Nullable String java,
        @Nullable String runner,
        Map<String, String> sandbox,
        Map<String, String> toolchains,
        @Nullable String commit,
        Map<String, String> method)
        implements EnvironmentBuilder.With {

    public static final Environment UNKNOWN = EnvironmentBuilder.builder().build();

    /** With the start and the length of a longer run, of which this one was a part. */
    public Environment withTimesOf(Environment whole) {
        return withStartedAt(whole.startedAt).withElapsedSeconds(whole.elapsedSeconds);
    }

    public Environment withMethod(String label, String value) {
        Map<String, String> more = new LinkedHashMap<>(method);
        more.put(label, value);
        return withMethod(more);
    }
}
