package dev.assay.grader.measure.jmh;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.Costs;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.measure.importers.JmhFile;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Measurement;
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

    private static final int MOST_MISSES = 3;

    final ForkSampler old;
    final ForkSampler now;

    /** Why a duet does not fit, if one was considered. */
    Optional<String> objection = Optional.empty();

    private final ComparisonId subject;
    private final Thresholds thresholds;
    private final Iterations iterations;
    private final Map<String, PairedSeries> series = new LinkedHashMap<>();
    private ForkBarrier.@Nullable SharedCore stage;
    private int misses;
    private @Nullable Pair probe;
    private String unit = "";

    private record Pair(JmhJar.Fork old, JmhJar.Fork now) {
        double slowerSeconds() {
            return Math.max(
                    Costs.of(old.score().value(), old.score().unit()),
                    Costs.of(now.score().value(), now.score().unit()));
        }
    }

    ForkPairs(ComparisonId subject, ForkSampler old, ForkSampler now, Thresholds thresholds) {
        this.subject = subject;
        this.old = old;
        this.now = now;
        this.thresholds = thresholds;
        this.iterations = now.workload.iterations();
    }

    /**
     * Joins the duet if it fits. A fork of each side runs alone first, to show its threads and to give the absolute
     * scores.
     *
     * @param asked whether to join despite doubts, unless the benchmark has several threads or times single calls
     */
    void consider(ForkBarrier.SharedCore offered, boolean asked, boolean oldFirst) {
        objection = old.workload.whyNoDuet().or(now.workload::whyNoDuet);
        if (objection.isPresent()) {
            return;
        }
        ThreadProfiler oldWatch = new ThreadProfiler();
        ThreadProfiler newWatch = new ThreadProfiler();
        probe = runAlone(oldFirst, oldWatch, newWatch);
        if (probe == null) {
            return;
        }
        long nanos = iterations.measuringNanos();
        objection = ThreadProfiler.objection(
                oldWatch.threadProfile(nanos),
                newWatch.threadProfile(nanos),
                thresholds.of(name(), JmhFile.SCORE).orElse(1));
        if (objection.isEmpty() || (asked && !objection.get().equals(Workload.THREADED))) {
            stage = offered;
            probe = null;
        }
    }

    PairingMode schedule() {
        return stage == null ? PairingMode.INTERLEAVED : PairingMode.DUET;
    }

    @Override
    public String name() {
        return subject.name();
    }

    @Override
    public List<PairedSeries> sequentialTests() {
        return List.copyOf(series.values());
    }

    @Override
    public boolean round(boolean oldFirst) {
        Pair pair =
                probe != null ? probe : stage != null ? runTogether(stage, oldFirst) : runAlone(oldFirst, null, null);
        probe = null;
        if (pair == null) {
            return false;
        }
        if (unit.isEmpty()) {
            start(pair);
        }
        Measurement score = pair.old().score();
        add(
                JmhFile.SCORE,
                Costs.convert(score.value(), score.unit(), unit),
                pair.now().score().value());
        Measurement oldBytes = pair.old().allocation();
        Measurement newBytes = pair.now().allocation();
        if (oldBytes != null && newBytes != null) {
            add(JmhFile.ALLOCATION, oldBytes.value(), newBytes.value());
        }
        return true;
    }

    /** The unit and the floor are known only once a fork has run. */
    private void start(Pair pair) {
        unit = pair.now().score().unit();
        ask(JmhFile.SCORE, unit, 0);
        if (pair.old().allocation() != null && pair.now().allocation() != null) {
            double operations = Math.max(1, (double) iterations.measuredNanos() / 1e9 / pair.slowerSeconds());
            ask(JmhFile.ALLOCATION, "B/op", Math.max(1, HARNESS_BYTES / operations));
        }
    }

    private void ask(String metric, String inUnit, double floor) {
        thresholds
                .of(name(), metric)
                .ifPresent(threshold -> series.put(
                        metric,
                        new PairedSeries(subject, metric, inUnit, new DecisionRule(threshold, floor), schedule())));
    }

    private void add(String metric, double oldValue, double newValue) {
        Optional.ofNullable(series.get(metric)).ifPresent(one -> one.add(oldValue, newValue));
    }

    private @Nullable Pair runAlone(boolean oldFirst, @Nullable ForkMonitor oldWatch, @Nullable ForkMonitor newWatch) {
        if (old.crash != null || now.crash != null) {
            return null;
        }
        JmhJar.Fork first = (oldFirst ? old : now).runAlone(iterations, oldFirst ? oldWatch : newWatch);
        JmhJar.Fork second = (oldFirst ? now : old).runAlone(iterations, oldFirst ? newWatch : oldWatch);
        return oldFirst ? pair(first, second) : pair(second, first);
    }

    /** A duet that was out of step is thrown away, whatever it measured. After a few in a row, the rest is interleaved. */
    private @Nullable Pair runTogether(ForkBarrier.SharedCore shared, boolean oldFirst) {
        Iterations plan = iterations.forDuet(Machine.cores());
        ForkBarrier meeting = new ForkBarrier(shared, plan);
        JmhJar.@Nullable Fork[] forks = new JmhJar.Fork[2];
        Runnable oldSide = () -> forks[0] = old.runIn(meeting.old, plan);
        Runnable newSide = () -> forks[1] = now.runIn(meeting.now, plan);
        shared.duet().play(oldFirst ? oldSide : newSide, oldFirst ? newSide : oldSide);
        Pair pair = pair(forks[0], forks[1]);
        if (pair == null || meeting.wasKept()) {
            misses = 0;
            return pair;
        }
        if (++misses < MOST_MISSES) {
            return runTogether(shared, oldFirst);
        }
        stage = null;
        objection = Optional.of("its forks did not stay in step");
        series.values().forEach(one -> one.switchTo(PairingMode.INTERLEAVED));
        return runAlone(oldFirst, null, null);
    }

    private static @Nullable Pair pair(JmhJar.@Nullable Fork old, JmhJar.@Nullable Fork now) {
        return old == null || now == null ? null : new Pair(old, now);
    }

    /** A duet's scores are those of half a core, so the old score that is reported comes from the solo forks. */
    List<Comparison> conclude(int comparisons) {
        if (unit.isEmpty()) {
            double threshold = thresholds.of(name(), JmhFile.SCORE).orElse(0);
            return List.of(
                    subject.without(JmhFile.SCORE, "", threshold, Comparison.Status.INCONCLUSIVE, "it was not run"));
        }
        PairedSeries scores = series.get(JmhFile.SCORE);
        if (scores != null) {
            Measurement alone = old.measurements().get(0);
            scores.anchor(Costs.convert(alone.value(), alone.unit(), unit));
        }
        return series.values().stream()
                .map(one -> one.conclude(comparisons, null))
                .toList();
    }
}
