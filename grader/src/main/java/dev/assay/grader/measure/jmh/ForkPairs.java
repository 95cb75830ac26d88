package dev.assay.grader.measure.jmh;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.ComparisonBuilder;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.Incomparable;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.session.Machine;
import dev.assay.grader.stats.DecisionRule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One benchmark in two jars. A round is one fork of each, and both follow the new jar's plan of iterations. */
final class ForkPairs implements Benchmark {
    /** JMH itself allocates some hundred bytes in an iteration, and they are shared out over its operations. */
    private static final double HARNESS_BYTES = 2048;

    private static final int MAX_MISSES = 3;

    final ForkSampler old;
    final ForkSampler now;

    /** Why a duet does not fit, if one was considered. */
    Optional<String> objection = Optional.empty();

    private final ComparisonId id;
    private final Thresholds thresholds;
    private final Iterations iterations;
    private final Map<Metric, PairedSeries> series = new LinkedHashMap<>();
    private ForkBarrier.@Nullable SharedCore sharedCore;
    private int misses;
    private @Nullable Pair probe;
    private Unit unit = Unit.UNKNOWN;

    private record Pair(JmhJar.Fork old, JmhJar.Fork now) {
        double slowerSeconds() {
            return Math.max(old.score().cost(), now.score().cost());
        }
    }

    ForkPairs(ComparisonId id, ForkSampler old, ForkSampler now, Thresholds thresholds) {
        this.id = id;
        this.old = old;
        this.now = now;
        this.thresholds = thresholds;
        this.iterations = now.workload.iterations();
    }

    /**
     * Joins the duet if it fits. A fork of each side runs alone first, to show its threads and to give the absolute
     * scores.
     *
     * @param forced whether to join even if a duet may hide a change. A benchmark that has several threads, or
     *     that times single calls, never joins.
     */
    void considerDuet(ForkBarrier.SharedCore offered, boolean forced, boolean oldFirst) {
        objection = old.workload.whyNoDuet().or(now.workload::whyNoDuet);
        if (objection.isPresent()) {
            return;
        }
        ThreadProfiler oldMonitor = new ThreadProfiler();
        ThreadProfiler newMonitor = new ThreadProfiler();
        probe = runAlone(oldFirst, oldMonitor, newMonitor);
        if (probe == null) {
            return;
        }
        long nanos = iterations.measuringNanos();
        objection = ThreadProfiler.objection(
                oldMonitor.threadProfile(nanos),
                newMonitor.threadProfile(nanos),
                thresholds.of(name(), Metric.SCORE.jsonName()).orElse(1));
        if (objection.isEmpty() || (forced && !objection.get().equals(Workload.THREADED))) {
            sharedCore = offered;
            probe = null;
        }
    }

    PairingMode schedule() {
        return sharedCore == null ? PairingMode.INTERLEAVED : PairingMode.DUET;
    }

    @Override
    public String name() {
        return id.name();
    }

    @Override
    public List<PairedSeries> sequentialTests() {
        return List.copyOf(series.values());
    }

    @Override
    public boolean round(boolean oldFirst) {
        Pair pair = probe != null
                ? probe
                : sharedCore != null ? runTogether(sharedCore, oldFirst) : runAlone(oldFirst, null, null);
        probe = null;
        if (pair == null) {
            return false;
        }
        if (unit.equals(Unit.UNKNOWN)) {
            start(pair);
        }
        Measurement score = pair.old().score();
        add(Metric.SCORE, score.valueIn(unit), pair.now().score().value());
        Measurement oldBytes = pair.old().allocation();
        Measurement newBytes = pair.now().allocation();
        if (oldBytes != null && newBytes != null) {
            add(Metric.ALLOCATION, oldBytes.value(), newBytes.value());
        }
        return true;
    }

    /** The unit and the floor are known only once a fork has run. */
    private void start(Pair pair) {
        unit = new Unit(pair.now().score().unit());
        addSeries(Metric.SCORE, unit, Metric.SCORE.noiseFloor());
        if (pair.old().allocation() != null && pair.now().allocation() != null) {
            double operations = Math.max(1, (double) iterations.measuredNanos() / 1e9 / pair.slowerSeconds());
            addSeries(
                    Metric.ALLOCATION,
                    Metric.ALLOCATION.unit(),
                    Math.max(Metric.ALLOCATION.noiseFloor(), HARNESS_BYTES / operations));
        }
    }

    private void addSeries(Metric metric, Unit inUnit, double floor) {
        thresholds
                .of(name(), metric.jsonName())
                .ifPresent(threshold -> series.put(
                        metric, new PairedSeries(id, metric, inUnit, new DecisionRule(threshold, floor), schedule())));
    }

    private void add(Metric metric, double oldValue, double newValue) {
        Optional.ofNullable(series.get(metric)).ifPresent(one -> one.add(oldValue, newValue));
    }

    private @Nullable Pair runAlone(
            boolean oldFirst, @Nullable ForkMonitor oldMonitor, @Nullable ForkMonitor newMonitor) {
        if (old.crash != null || now.crash != null) {
            return null;
        }
        JmhJar.Fork first = (oldFirst ? old : now).runAlone(iterations, oldFirst ? oldMonitor : newMonitor);
        JmhJar.Fork second = (oldFirst ? now : old).runAlone(iterations, oldFirst ? newMonitor : oldMonitor);
        return oldFirst ? pair(first, second) : pair(second, first);
    }

    /** A duet that was out of step is thrown away, whatever it measured. After a few in a row, the rest is interleaved. */
    private @Nullable Pair runTogether(ForkBarrier.SharedCore shared, boolean oldFirst) {
        Iterations plan = iterations.forDuet(Machine.cores());
        ForkBarrier barrier = new ForkBarrier(shared, plan);
        JmhJar.@Nullable Fork[] forks = new JmhJar.Fork[2];
        Runnable oldSide = () -> forks[0] = old.runIn(barrier.old, plan);
        Runnable newSide = () -> forks[1] = now.runIn(barrier.now, plan);
        shared.duet().runTogether(oldFirst ? oldSide : newSide, oldFirst ? newSide : oldSide);
        Pair pair = pair(forks[0], forks[1]);
        if (pair == null || barrier.wasKept()) {
            misses = 0;
            return pair;
        }
        if (++misses < MAX_MISSES) {
            return runTogether(shared, oldFirst);
        }
        sharedCore = null;
        objection = Optional.of("its forks did not stay in step");
        series.values().forEach(one -> one.switchTo(PairingMode.INTERLEAVED));
        return runAlone(oldFirst, null, null);
    }

    private static @Nullable Pair pair(JmhJar.@Nullable Fork old, JmhJar.@Nullable Fork now) {
        return old == null || now == null ? null : new Pair(old, now);
    }

    /** A duet's scores are those of half a core, so the old score that is reported comes from the solo forks. */
    List<Comparison> conclude(int comparisons) {
        if (unit.equals(Unit.UNKNOWN)) {
            double threshold = thresholds.of(name(), Metric.SCORE.jsonName()).orElse(0);
            return List.of(new ComparisonBuilder(id, Metric.SCORE.jsonName(), unit, threshold)
                    .note(Incomparable.NOT_RUN_NOTE)
                    .incomparable(Incomparable.NOT_RUN));
        }
        PairedSeries scores = series.get(Metric.SCORE);
        if (scores != null) {
            Measurement alone = old.measurements().get(0);
            scores.useSoloOldValue(alone.valueIn(unit));
        }
        return series.values().stream()
                .map(one -> one.conclude(comparisons, null))
                .toList();
    }
}
