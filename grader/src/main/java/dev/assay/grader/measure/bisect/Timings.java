package dev.assay.grader.measure.bisect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.measure.Budget;
import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that a search has measured. It decides how many pairs two commits get, and when they have had enough. */
final class Timings {
    /** Each later batch doubles the pairs. */
    private static final int FIRST_BATCH = 6;

    /** A slow benchmark gets this many pairs even if they take longer than the default time. */
    private static final int PAIRS_BEFORE_CAP = 24;

    private static final int MAX_PAIRS = 768;
    private static final Duration DEFAULT_TIME = Duration.ofSeconds(30);

    private final Project project;
    private final Budget budget;
    private final Map<CommitPair, PooledPairs> pools = new HashMap<>();
    private final Map<CommitPair, Long> spentNanos = new HashMap<>();
    private final Map<CommitPair, String> failures = new HashMap<>();
    private final Map<CommitPair, Bisection.Result> results = new LinkedHashMap<>();

    /** Two commits, and what is compared. */
    record CommitPair(String old, String now, Series series) {}

    Timings(Project project, Budget budget) {
        this.project = project;
        this.budget = budget;
    }

    void add(String old, String now, Comparison row) {
        CommitPair key = new CommitPair(old, now, Series.of(row));
        PooledPairs pool = pools.get(key);
        if (pool == null) {
            pools.put(key, new PooledPairs(row));
        } else {
            pool.add(row);
        }
    }

    /** Measures the first batch, if that is still to be done. False if the commits cannot be timed. */
    boolean isMeasurable(CommitPair key) throws IOException {
        return pools.containsKey(key) || measureOn(key);
    }

    /** It must be measurable. */
    PooledPairs pool(CommitPair key) {
        return requireNonNull(pools.get(key));
    }

    boolean has(CommitPair key) {
        return pools.containsKey(key);
    }

    /** Measures one more batch. False if there is to be none, or if it failed. */
    boolean measureOn(CommitPair key) throws IOException {
        if (failures.containsKey(key) || (has(key) && hasHadEnough(key))) {
            return false;
        }
        measure(key.old(), key.now(), Set.of(key.series()), has(key) ? pool(key).count() : 0);
        return !failures.containsKey(key);
    }

    private boolean hasHadEnough(CommitPair key) {
        int pairs = pool(key).count();
        boolean timeIsUp = spentNanos.getOrDefault(key, 0L)
                >= requireNonNullElse(budget.time(), DEFAULT_TIME).toNanos();
        return budget.runs() != null
                || pool(key).isExact()
                || pairs >= MAX_PAIRS
                || (timeIsUp && (budget.time() != null || pairs >= PAIRS_BEFORE_CAP));
    }

    /** One batch of several series at once. */
    void measure(String old, String now, Set<Series> wanted, int pairs) throws IOException {
        long start = System.nanoTime();
        List<Comparison> rows = List.of();
        String failure = "it does not have this benchmark";
        try {
            rows = project.time(old, now, wanted, requireNonNullElse(budget.runs(), Math.max(FIRST_BATCH, pairs)));
        } catch (Project.Untimeable e) {
            failure = requireNonNull(e.getMessage());
        }
        for (Series series : wanted) {
            CommitPair key = new CommitPair(old, now, series);
            spentNanos.merge(key, System.nanoTime() - start, Long::sum);
            Comparison row = rows.stream()
                    .filter(one -> Series.of(one).equals(series))
                    .findFirst()
                    .orElse(null);
            if (row != null && PooledPairs.isUsable(row)) {
                add(old, now, row);
            } else {
                failures.put(key, row == null ? failure : requireNonNullElse(row.note(), failure));
            }
        }
    }

    /** Keeps what a step showed, and tells the project. */
    void decide(CommitPair key, Bisection.Result result) {
        if (results.put(key, result) != result) {
            project.decided(step(key));
        }
    }

    /** Like {@link #decide}, unless the step has a result already. */
    void decideOnce(CommitPair key, Bisection.Result result) {
        decide(key, results.getOrDefault(key, result));
    }

    List<Bisection.Step> steps() {
        return results.keySet().stream().map(this::step).toList();
    }

    private Bisection.Step step(CommitPair key) {
        LogRatio change = has(key) ? pool(key).logRatio() : null;
        return new Bisection.Step(
                key.now(),
                key.old(),
                requireNonNull(results.get(key)),
                key.series().name(),
                key.series().metric(),
                change == null ? null : ratio(change.centre()),
                change == null || ratio(change.high()) == null ? null : ratio(change.low()),
                change == null ? null : ratio(change.high()),
                has(key) ? pool(key).count() : 0,
                failures.get(key));
    }

    /** Null if it is too large to mean anything. */
    private static @Nullable Double ratio(double logarithm) {
        return logarithm < Math.log(1e9) ? Math.exp(logarithm) : null;
    }
}
