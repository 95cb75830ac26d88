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
    boolean suitsGitBisect;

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

    /** Says that the caller gives {@code git bisect} the exit codes that it expects, so a gate need not warn of them. */
    public VersionRequest suitsGitBisect(boolean suits) {
        suitsGitBisect = suits;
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
