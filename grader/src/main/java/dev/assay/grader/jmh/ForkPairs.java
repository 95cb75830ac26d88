package dev.assay.grader.jmh;

import dev.assay.grader.bench.Benchmark;
import dev.assay.grader.bench.Duet;
import dev.assay.grader.bench.Schedule;
import dev.assay.grader.bench.Series;
import dev.assay.grader.bench.Subject;
import dev.assay.grader.bench.Thresholds;
import dev.assay.grader.process.Launch;
import dev.assay.grader.results.Comparison;
import dev.assay.grader.results.Measurement;
import dev.assay.grader.saved.Costs;
import dev.assay.grader.saved.JmhFile;
import dev.assay.grader.stats.Rule;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One benchmark in two jars. A round is one fork of each, and both follow the new jar's plan of iterations. */
final class ForkPairs implements Benchmark {
    /** JMH itself allocates some hundred bytes in an iteration, and they are shared out over its operations. */
    private static final double HARNESS_BYTES = 2048;

    final Subject subject;
    final Side old;
    final Side now;

    private final Thresholds thresholds;
    private final Iterations iterations;
    private final Map<String, Series> series = new LinkedHashMap<>();
    private @Nullable Duet duet;
    private @Nullable Pair unused;
    private String unit = "";
    private boolean started;

    /** Why it is not in a duet, if that was considered. */
    Optional<String> objection = Optional.empty();

    private record Pair(JmhJar.Fork old, JmhJar.Fork now) {}

    ForkPairs(Subject subject, Side old, Side now, Thresholds thresholds) {
        this.subject = subject;
        this.old = old;
        this.now = now;
        this.thresholds = thresholds;
        this.iterations = now.workload.iterations();
    }

    /**
     * Joins the duet if that fits. A fork of each side runs alone first, to show this and to give the absolute scores.
     *
     * @param forced whether only a declared obstacle counts
     */
    void consider(Duet stage, boolean forced, boolean oldFirst) {
        objection = old.workload.whyNoDuet().or(now.workload::whyNoDuet);
        if (objection.isPresent()) {
            return;
        }
        ThreadWatch oldWatch = new ThreadWatch();
        ThreadWatch newWatch = new ThreadWatch();
        unused = runAlone(oldFirst, oldWatch, newWatch);
        long measuredNanos = iterations.measured() * iterations.measuredNanos();
        objection = oldWatch.objection(measuredNanos).or(() -> newWatch.objection(measuredNanos));
        if (unused != null && (forced || objection.isEmpty())) {
            duet = stage;
            unused = null;
            stage.play(() -> old.prepare(stage.core()), () -> now.prepare(stage.core()));
        }
    }

    Schedule schedule() {
        return duet == null ? Schedule.INTERLEAVED : Schedule.DUET;
    }

    @Override
    public String name() {
        return subject.name();
    }

    @Override
    public List<Series> questions() {
        return List.copyOf(series.values());
    }

    @Override
    public boolean round(boolean oldFirst) {
        Pair pair =
                unused != null ? unused : duet != null ? runTogether(duet, oldFirst) : runAlone(oldFirst, null, null);
        unused = null;
        if (pair == null) {
            return false;
        }
        if (!started) {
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
        started = true;
        unit = pair.now().score().unit();
        ask(JmhFile.SCORE, unit, 0);
        if (pair.old().allocation() != null && pair.now().allocation() != null) {
            double slower = Math.max(seconds(pair.old()), seconds(pair.now()));
            double operations = Math.max(1, (double) iterations.measuredNanos() / 1e9 / slower);
            ask(JmhFile.ALLOCATION, "B/op", Math.max(1, HARNESS_BYTES / operations));
        }
    }

    private static double seconds(JmhJar.Fork fork) {
        return Costs.of(fork.score().value(), fork.score().unit());
    }

    private void ask(String metric, String inUnit, double floor) {
        thresholds
                .of(name(), metric)
                .ifPresent(threshold -> series.put(
                        metric, new Series(subject, metric, inUnit, new Rule(threshold, floor), schedule())));
    }

    private void add(String metric, double oldValue, double newValue) {
        Optional.ofNullable(series.get(metric)).ifPresent(one -> one.add(oldValue, newValue));
    }

    private @Nullable Pair runAlone(boolean oldFirst, @Nullable ThreadWatch oldWatch, @Nullable ThreadWatch newWatch) {
        if (old.crash != null || now.crash != null) {
            return null;
        }
        JmhJar.Fork first = (oldFirst ? old : now).run(iterations, Launch.ANY_CORE, oldFirst ? oldWatch : newWatch);
        JmhJar.Fork second = (oldFirst ? now : old).run(iterations, Launch.ANY_CORE, oldFirst ? newWatch : oldWatch);
        return oldFirst ? pair(first, second) : pair(second, first);
    }

    private @Nullable Pair runTogether(Duet stage, boolean oldFirst) {
        JmhJar.@Nullable Fork[] forks = new JmhJar.Fork[2];
        Runnable oldSide = () -> forks[0] = old.run(iterations.sharingACore(), stage.core(), null);
        Runnable newSide = () -> forks[1] = now.run(iterations.sharingACore(), stage.core(), null);
        stage.play(oldFirst ? oldSide : newSide, oldFirst ? newSide : oldSide);
        old.jar.rest(stage.core());
        now.jar.rest(stage.core());
        return pair(forks[0], forks[1]);
    }

    private static @Nullable Pair pair(JmhJar.@Nullable Fork old, JmhJar.@Nullable Fork now) {
        return old == null || now == null ? null : new Pair(old, now);
    }

    /** A duet's scores are those of half a core, so the old score that is reported comes from the solo fork. */
    List<Comparison> conclude(int comparisons) {
        Series scores = series.get(JmhFile.SCORE);
        if (scores != null && duet != null) {
            Measurement alone = old.measurements().get(0);
            scores.anchor(Costs.convert(alone.value(), alone.unit(), unit));
        }
        return series.values().stream()
                .map(one -> one.conclude(comparisons, null))
                .toList();
    }
}
