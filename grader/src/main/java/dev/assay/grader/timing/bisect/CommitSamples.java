package dev.assay.grader.timing.bisect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.timing.Budget;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The latest comparison of each pair of commits, and what a search made of it. Measuring on resumes that comparison. */
final class CommitSamples {
    /** Each later batch doubles the pairs. Smaller batches would save few pairs, and each costs a set-up and a warm-up. */
    private static final int FIRST_BATCH = 6;

    /** A slow benchmark gets this many pairs even if they take longer than the default time. */
    private static final int PAIRS_BEFORE_CAP = 24;

    private static final int MAX_PAIRS = 768;
    private static final Duration DEFAULT_TIME = Duration.ofSeconds(30);

    private final CommitTimer project;
    private final Budget budget;
    private final Map<CommitPair, Comparison> rows = new HashMap<>();
    private final Map<CommitPair, Long> spentNanos = new HashMap<>();
    private final Map<CommitPair, String> failures = new HashMap<>();
    private final Map<CommitPair, Bisection.Result> results = new LinkedHashMap<>();

    /** Two commits, and what is compared. */
    record CommitPair(String old, String now, Series series) {}

    CommitSamples(CommitTimer project, Budget budget) {
        this.project = project;
        this.budget = budget;
    }

    /** Whether both sides were measured. */
    static boolean isUsable(Comparison row) {
        return row.oldValue() != null
                && row.newValue() != null
                && !row.oldSamples().isEmpty()
                && row.oldSamples().size() == row.newSamples().size();
    }

    void add(String old, String now, Comparison row) {
        rows.put(new CommitPair(old, now, Series.of(row)), row);
    }

    boolean has(CommitPair key) {
        return rows.containsKey(key);
    }

    /** Measures the first batch, if that is still to be done. False if the commits cannot be timed. */
    boolean isMeasurable(CommitPair key) throws IOException {
        return has(key) || measureOn(key);
    }

    /** It must be measurable. */
    Comparison row(CommitPair key) {
        return requireNonNull(rows.get(key));
    }

    LogRatio change(CommitPair key) {
        return LogRatio.of(row(key));
    }

    /** The user's threshold, as a logarithm. It is larger where the noise floor is. */
    double logThreshold(CommitPair key) {
        Comparison row = row(key);
        double floor = requireNonNullElse(row.noiseFloor(), 0.0);
        double old = Math.max(requireNonNullElse(row.oldValue(), 0.0), floor);
        return Math.log1p(Math.max(row.threshold(), old > 0 ? floor / old : 0));
    }

    private int pairs(CommitPair key) {
        return has(key) ? row(key).oldSamples().size() : 0;
    }

    /** Measures one more batch. False if there is to be none, or if it failed. */
    boolean measureOn(CommitPair key) throws IOException {
        if (failures.containsKey(key) || (has(key) && hasHadEnough(key))) {
            return false;
        }
        measure(key.old(), key.now(), Set.of(key.series()));
        return !failures.containsKey(key);
    }

    private boolean hasHadEnough(CommitPair key) {
        boolean timeIsUp = spentNanos.getOrDefault(key, 0L)
                >= requireNonNullElse(budget.time(), DEFAULT_TIME).toNanos();
        return budget.runs() != null
                || LogRatio.isExact(row(key))
                || pairs(key) >= MAX_PAIRS
                || (timeIsUp && (budget.time() != null || pairs(key) >= PAIRS_BEFORE_CAP));
    }

    /** One batch of several series at once. */
    void measure(String old, String now, Set<Series> wanted) throws IOException {
        List<CommitPair> keys =
                wanted.stream().map(series -> new CommitPair(old, now, series)).toList();
        List<Comparison> earlier =
                keys.stream().filter(this::has).map(this::row).toList();
        int pairs = keys.stream().mapToInt(this::pairs).max().orElse(0);
        Budget batch = new Budget(budget.time(), requireNonNullElse(budget.runs(), Math.max(FIRST_BATCH, pairs)))
                .withEarlier(earlier);
        long start = System.nanoTime();
        List<Comparison> measured = List.of();
        String failure = "it does not have this benchmark";
        try {
            measured = project.time(old, now, wanted, batch);
        } catch (CommitTimer.Untimeable e) {
            failure = requireNonNull(e.getMessage());
        }
        for (CommitPair key : keys) {
            spentNanos.merge(key, System.nanoTime() - start, Long::sum);
            Comparison row = measured.stream()
                    .filter(one -> one.isSameCode()
                            ? one.name().equals(key.series().name())
                            : Series.of(one).equals(key.series()))
                    .findFirst()
                    .orElse(null);
            if (row != null && (isUsable(row) || row.isSameCode())) {
                rows.put(key, row);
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
        LogRatio change = has(key) ? change(key) : null;
        return new Bisection.Step(
                key.now(),
                key.old(),
                requireNonNull(results.get(key)),
                key.series().name(),
                key.series().metric(),
                change == null ? null : ratio(change.centre()),
                change == null || ratio(change.high()) == null ? null : ratio(change.low()),
                change == null ? null : ratio(change.high()),
                pairs(key),
                failures.get(key));
    }

    /** Null if it is too large to mean anything. */
    private static @Nullable Double ratio(double logarithm) {
        return logarithm < Math.log(1e9) ? Math.exp(logarithm) : null;
    }
}
