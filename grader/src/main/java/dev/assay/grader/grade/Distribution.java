package dev.assay.grader.grade;

import dev.assay.grader.model.Shard.Part;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.InputException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a large run is resumed, or divided among machines. Start from {@link #LOCAL}.
 *
 * @param resumeDirectory records each result, and supplies those that still hold
 * @param reusesUnsandboxed whether it also supplies those of programs outside the sandbox, which can read any file
 * @param shard the part that this run takes; null for all of it
 * @param slurm null to run on this machine; it cannot be combined with {@code shard}
 */
@Buildable
public record Distribution(
        @Nullable Path resumeDirectory,
        boolean reusesUnsandboxed,
        @Nullable Part shard,
        @Nullable JobArray slurm) implements DistributionBuilder.With {
    public static final Distribution LOCAL = new Distribution(null, false, null, null);

    /**
     * A Slurm job array. Each task is an Assay process, so it receives the request as command-line words.
     *
     * @param sbatchOptions as the user wrote them; one may hold several words
     * @param taskFlags the flags that repeat the request, without its paths and without those for reports or Slurm
     */
    public record JobArray(int tasks, List<String> sbatchOptions, List<String> taskFlags) {}

    public Distribution {
        if (shard != null && slurm != null) {
            throw new InputException(
                    "--slurm", "it makes the shards itself, so it cannot take --shard", "give only one of them");
        }
    }
}
