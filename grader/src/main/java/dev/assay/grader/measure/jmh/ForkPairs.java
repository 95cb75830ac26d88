package dev.assay.grader.measure.jmh;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.ComparisonBuilder;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.CounterRule;
import dev.assay.grader.measure.CrossCheck;
import dev.assay.grader.measure.Incomparable;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One benchmark in two jars. A round is one fork of each, and both follow the new jar's plan of iterations. */
final class ForkPairs implements Benchmark {
    final ForkSampler old;
    final ForkSampler now;

    /** Why the forks did not share one core; null if they did. */
    @Nullable
    String whyNoDuet;

    RoundBudget budget = RoundBudget.NONE;

    /** How and why their turns differ from the usual ones. */
    private @Nullable String note;

    private final ComparisonId id;
    private final Thresholds thresholds;
    private final Iterations iterations;
    private final Map<ForkResult.Key, Row> rows = new LinkedHashMap<>();
    private PairingMode requested = PairingMode.INTERLEAVED;
    private @Nullable SharedCore sharedCore;
    private @Nullable CrossCheck crossCheck;
    private boolean started;
    private boolean heapGrew;
    private boolean shortened;

    /** One comparison. {@code unit} is that of the values which go into the series. */
    private record Row(
            ComparisonId id,
            PairedSeries series,
            Unit unit,
            @Nullable CounterRule counter) {}

    ForkPairs(ComparisonId id, ForkSampler old, ForkSampler now, Thresholds thresholds) {
        this.id = id;
        this.old = old;
        this.now = now;
        this.thresholds = thresholds;
        this.iterations = now.workload.iterations();
    }

    void use(PairingMode schedule, @Nullable SharedCore core) {
        requested = schedule;
        sharedCore = core;
        whyNoDuet = schedule == PairingMode.INTERLEAVED ? "that was asked for" : null;
    }

    boolean compilesInForeground() {
        return started && requested != PairingMode.INTERLEAVED && now.workload.allowsForegroundCompilation();
    }

    PairingMode schedule() {
        return whyNoDuet == null ? PairingMode.DUET : PairingMode.INTERLEAVED;
    }

    @Override
    public String name() {
        return id.name();
    }

    @Override
    public List<PairedSeries> sequentialTests() {
        return rows.values().stream().map(Row::series).toList();
    }

    @Override
    public boolean round(boolean oldFirst) {
        if (old.crash != null || now.crash != null) {
            return false;
        }
        ForkSampler first = oldFirst ? old : now;
        ForkSampler second = oldFirst ? now : old;
        if (!(requested == PairingMode.INTERLEAVED ? runApart(first, second) : runInLockstep(first, second))) {
            return false;
        }
        ForkResult oldFork = old.forks.get(old.forks.size() - 1);
        ForkResult newFork = now.forks.get(now.forks.size() - 1);
        if (!started) {
            started = true;
            newFork.values()
                    .forEach((key, value) -> addRow(key, oldFork.values().get(key), value));
        }
        rows.forEach((key, row) -> {
            ForkResult.Value before = oldFork.values().get(key);
            ForkResult.Value after = newFork.values().get(key);
            if (before != null && after != null) {
                row.series().add(before.unit().convert(before.value(), row.unit()), after.value());
                row.series().switchTo(schedule());
            }
        });
        return true;
    }

    private boolean runApart(ForkSampler first, ForkSampler second) {
        if (!started && first == now) {
            return runApart(old, now); // The old version's time is needed to see that the new one hangs.
        }
        boolean ran = first.runAlone(iterations) != null;
        return second.runAlone(iterations) != null && ran;
    }

    private boolean runApartFromNowOn(ForkSampler first, ForkSampler second, String why) {
        requested = PairingMode.INTERLEAVED;
        crossCheck = null;
        whyNoDuet = why;
        note = "each fork ran alone, since " + why;
        return runApart(first, second);
    }

    @Override
    public boolean wantsCrossCheck() {
        return crossCheck != null && crossCheck.wantsPair();
    }

    /**
     * With -Xbatch all forks of a jar get the same machine code, which may not be the usual one. Short turns start with cold
     * caches, and on a crowded machine make light of a sleep. This pair has neither.
     */
    @Override
    public boolean crossCheck(boolean oldFirst) {
        try {
            Lockstep.Pair pair = runTogether(oldFirst ? old : now, oldFirst ? now : old, true);
            if (pair == null) {
                return false;
            }
            ForkResult.Value before = (oldFirst ? pair.first() : pair.second()).score();
            ForkResult.Value after = (oldFirst ? pair.second() : pair.first()).score();
            requireNonNull(crossCheck).add(before.unit().convert(before.value(), after.unit()), after.value());
            return true;
        } catch (Fork.Blocked e) {
            return false;
        } catch (Fork.Crash e) {
            (e.jar == old.jar ? old : now).crashed(e);
            return false;
        }
    }

    private Lockstep.@Nullable Pair runTogether(ForkSampler first, ForkSampler second, boolean plain)
            throws Fork.Crash {
        try (Fork one = new Fork(first.jar, first.workload.with(iterations), !plain);
                Fork other = new Fork(second.jar, second.workload.with(iterations), !plain)) {
            return Lockstep.together(one, other, now.warmUp, budget, sharedCore, requested == PairingMode.DUET, plain);
        }
    }

    private boolean runInLockstep(ForkSampler first, ForkSampler second) {
        Lockstep.Pair pair;
        try {
            pair = runTogether(first, second, false);
        } catch (Fork.Crash e) {
            // Forks that need one port or file fail in their first round. A true crash happens again in a fork that
            // runs alone.
            if (!started || e instanceof Fork.Blocked) {
                return runApartFromNowOn(first, second, "two forks could not run at once: " + e.getMessage());
            }
            (e.jar == old.jar ? old : now).crashed(e);
            return false;
        }
        if (pair == null) {
            return runApartFromNowOn(first, second, "its threads go on working between iterations");
        }
        whyNoDuet = pair.whyNoDuet();
        note = pair.note();
        heapGrew |= pair.heapGrew();
        shortened |= pair.shortened();
        first.forks.add(pair.first());
        second.forks.add(pair.second());
        return true;
    }

    /** The sub-scores, the units and the floors are known only once a fork has run. */
    private void addRow(ForkResult.Key key, ForkResult.@Nullable Value before, ForkResult.Value after) {
        ComparisonId rowId = id(key);
        OptionalDouble configured = thresholds.of(rowId.name(), key.metric().jsonName());
        if (before == null || configured.isEmpty()) {
            return;
        }
        CounterRule counter = key.metric() == Metric.COUNTER
                ? new CounterRule(thresholds.direction(rowId.name()), after.unit())
                : null;
        double threshold = counter == null ? configured.getAsDouble() : counter.threshold(configured.getAsDouble());
        DecisionRule rule = new DecisionRule(threshold, Math.max(before.floor(), after.floor()));
        PairedSeries series = new PairedSeries(
                rowId, key.metric(), counter == null ? after.unit() : counter.unit(), rule, schedule());
        rows.put(key, new Row(rowId, series, after.unit(), counter));
        if (key.equals(ForkResult.SCORE) && compilesInForeground()) {
            crossCheck = new CrossCheck(series, "in whole iterations and without -Xbatch");
        }
    }

    private ComparisonId id(ForkResult.Key key) {
        String name =
                now.workload.name(key.label()) + id.name().substring(now.name().length());
        return new ComparisonId(name, null, null, id.params(), id.baseline(), id.candidate());
    }

    List<Comparison> conclude(int comparisons, Consumer<Finding> findings) {
        if (!started) {
            double threshold = thresholds.of(name(), Metric.SCORE.jsonName()).orElse(0);
            return List.of(new ComparisonBuilder(id, Metric.SCORE.jsonName(), Unit.UNKNOWN, threshold)
                    .note(Incomparable.NOT_RUN_NOTE)
                    .incomparable(Incomparable.NOT_RUN));
        }
        List<Comparison> concluded = new ArrayList<>();
        rows.forEach((key, row) -> {
            Comparison plain = row.series().conclude(comparisons, key.equals(ForkResult.SCORE) ? scoreNote() : null);
            CounterRule counter = row.counter();
            concluded.add(
                    counter == null
                            ? withDoubts(key, plain, comparisons)
                            : counter.conclude(
                                    row.id(),
                                    plain,
                                    old.summary(key).value(),
                                    now.summary(key).value(),
                                    findings));
        });
        addOneSided(concluded, old, now, Incomparable.NO_CANDIDATE, "the new jar does not have it");
        addOneSided(concluded, now, old, Incomparable.NO_BASELINE, "the baseline does not have it");
        return concluded;
    }

    private Comparison withDoubts(ForkResult.Key key, Comparison row, int comparisons) {
        Comparison checked =
                crossCheck != null && key.equals(ForkResult.SCORE) ? crossCheck.conclude(row, comparisons) : row;
        boolean steady = old.unsteadiness().isEmpty() && now.unsteadiness().isEmpty();
        return steady || key.metric() != Metric.SCORE ? checked : checked.undecided("its speed was not steady");
    }

    private @Nullable String scoreNote() {
        List<String> notes = new ArrayList<>();
        Optional.ofNullable(crossCheck).map(CrossCheck::note).ifPresent(notes::add);
        if (note != null) {
            notes.add(note);
        }
        if (shortened) {
            notes.add("forks were measured for less than their planned time, so that the budget holds more of them");
        }
        if (heapGrew) {
            notes.add(
                    "its memory grew while it was measured, which adds noise: give -Xms and -Xmx one size, or allow more time");
        }
        return notes.isEmpty() ? null : String.join("; ", notes);
    }

    /** The sub-scores that only {@code side} has. */
    private void addOneSided(
            List<Comparison> concluded, ForkSampler side, ForkSampler other, Incomparable reason, String why) {
        side.forks.get(0).values().forEach((key, value) -> {
            String metric = key.metric().jsonName();
            if (!key.label().isEmpty() && !other.forks.get(0).values().containsKey(key)) {
                thresholds
                        .of(id(key).name(), metric)
                        .ifPresent(threshold ->
                                concluded.add(new ComparisonBuilder(id(key), metric, value.unit(), threshold)
                                        .note(why)
                                        .incomparable(reason)));
            }
        });
    }
}
