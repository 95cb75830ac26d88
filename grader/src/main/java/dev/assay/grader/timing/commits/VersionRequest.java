package dev.assay.grader.timing.commits;

import dev.assay.grader.support.Buildable;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.project.JmhProject;
import dev.assay.grader.timing.settings.BenchSettings;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to build and time any version of a project.
 *
 * @param buildCommand the shell command that builds each copy; null for the settings file's, if it has one
 * @param shared files and folders that every copy needs, besides those that the settings file lists
 * @param sharedCode more such files and folders, which also replace a version's own code
 * @param savedIn the settings file that the workload comes from, if it does; its relative paths then start beside that file
 * @param onlyListed whether to time only the benchmarks that this file lists under {@code only}
 * @param project if it is not null, its benchmarks take the place of the workload's jars
 */
@Buildable
public record VersionRequest(
        BenchRequest bench,
        @Nullable String buildCommand,
        List<Path> shared,
        List<Path> sharedCode,
        @Nullable BenchSettings savedIn,
        boolean onlyListed,
        @Nullable JmhProject project) {}
