package dev.assay.grader.app.bench;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to build and time any version of a project. Only the benchmark is required; the rest is set by chained calls,
 * before the run starts.
 */
public final class VersionRequest {
    final Bench.Request bench;

    @Nullable
    String build;

    List<Path> shared = List.of();

    @Nullable
    BenchSettings savedIn;

    boolean onlyListed;
    boolean wholeGate;
    boolean exactBase;

    public VersionRequest(Bench.Request bench) {
        this.bench = bench;
    }

    /** The shell command that builds each copy; null for the settings file's, if it has one. */
    public VersionRequest build(@Nullable String command) {
        build = command;
        return this;
    }

    /** Files and folders that git ignores and every copy needs, besides those that the settings file lists. */
    public VersionRequest share(List<Path> paths) {
        shared = List.copyOf(paths);
        return this;
    }

    /** Whether a gate compares with the very commit that is named, and not with the merge base. */
    public VersionRequest exactBase(boolean exact) {
        exactBase = exact;
        return this;
    }

    /** Says that this is a gate which runs all that the settings file gives it, so that each pattern there must match. */
    public VersionRequest wholeGate(boolean whole) {
        wholeGate = whole;
        return this;
    }

    /**
     * Says that the workload comes from a settings file, so that its relative paths start beside that file.
     *
     * @param listedOnly whether to time only the benchmarks that the file lists under {@code only}
     */
    public VersionRequest savedIn(BenchSettings settings, boolean listedOnly) {
        savedIn = settings;
        onlyListed = listedOnly;
        return this;
    }
}
