package dev.assay.grader.timing;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Shard;
import dev.assay.grader.run.Machine;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.support.Buildable;
import dev.assay.grader.support.files.Digest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How long to measure.
 *
 * @param time for all benchmarks together; null to give each benchmark a default time
 * @param runs exactly this many rounds, unless the time ends first; null to stop when every comparison is decided
 * @param earlier the rows of the latest run of the same two versions. Each comparison goes on from the pairs of its row,
 *     and its new row holds them too. The time and the rounds are those of the new run.
 * @param shard the part of the benchmarks that this run takes, with the same part of the error probability
 */
@Buildable
public record Budget(@Nullable Duration time, @Nullable Integer runs, List<Comparison> earlier, Shard.Part shard)
        implements BudgetBuilder.With {
    /** This bounds the size of the results file. */
    public static final int MAX_RUNS = 10_000;

    /** For a whole run that resumes none. */
    public Budget(@Nullable Duration time, @Nullable Integer runs) {
        this(time, runs, List.of(), Shard.Part.WHOLE);
    }

    /**
     * When a new version's run counts as hung, given the old version's longest. With a time, that is soon enough to tell a hang
     * from a budget that is too small.
     */
    public long hangNanos(long oldNanos) {
        return time == null
                ? Duration.ofMinutes(1).toNanos() + 20 * oldNanos
                : Math.max(time.toNanos() / 3, Duration.ofSeconds(2).toNanos() + 5 * oldNanos);
    }

    /**
     * Marks results as this run's shard, if it is one.
     *
     * @param work the names and settings of all shards' benchmarks, which must be the same in each
     */
    public Results asShard(Results results, List<String> work) {
        if (shard.equals(Shard.Part.WHOLE)) {
            return results;
        }
        String run = new Digest()
                .add(Machine.assayVersion() + " " + time + " " + runs)
                .addAll(work)
                .hex();
        return results.withShard(new Shard(shard.index(), shard.count(), run, Map.of()));
    }

    /** The rounds without which there is no result. */
    public int minimumRounds() {
        return runs == null ? AlphaSpending.MINIMUM_PAIRS : Math.min(runs, AlphaSpending.MINIMUM_PAIRS);
    }

    /** Whether the run that this one resumes interleaved the benchmark of this name. */
    public boolean resumesInterleaved(String name) {
        return earlier.stream()
                .anyMatch(row -> row.name().equals(name)
                        && PairingMode.INTERLEAVED.label().equals(row.schedule()));
    }
}
