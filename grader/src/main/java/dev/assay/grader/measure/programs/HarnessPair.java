package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.ComparisonBuilder;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.CounterRule;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.Incomparable;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.programs.Harness.Figure;
import dev.assay.grader.measure.programs.Harness.FigureId;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Metric;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.stats.LocationEstimate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Two programs that time themselves. A round is one run of each, and gives a pair to every figure that both report. */
final class HarnessPair implements Benchmark {
    /** Null if the old version has no such command. */
    final @Nullable Harness old;

    final Harness now;
    private final BenchPlan plan;
    private final SuitePair suitePair;
    private final Map<FigureId, Row> rows = new LinkedHashMap<>();
    private Predicate<String> isShared = name -> false;
    private @Nullable Duet duet;

    private record Row(
            Figure old,
            Figure now,
            PairedSeries series,
            @Nullable CounterRule counter) {
        boolean isLost() {
            return old.lostInRun > 0 || now.lostInRun > 0;
        }
    }

    HarnessPair(BenchPlan plan, SuitePair suitePair, @Nullable Harness old, Harness now) {
        this.plan = plan;
        this.suitePair = suitePair;
        this.old = old;
        this.now = now;
    }

    /** The figures of both sides, in the candidate's order. They are known after the warm-up. */
    Set<FigureId> keys() {
        Set<FigureId> keys = new LinkedHashSet<>(now.figures.keySet());
        keys.addAll(old == null ? Set.of() : old.figures.keySet());
        return keys;
    }

    /** @param shared whether another pair has a benchmark of this name too, so that the candidate's name must be added */
    void name(Predicate<String> shared) {
        isShared = shared;
    }

    /** Whether both sides can run again. */
    boolean isAlive() {
        return old != null && isAlive(old) && isAlive(now);
    }

    private static boolean isAlive(Harness side) {
        return !side.sampler.hasFailed() && side.unreadable() == null;
    }

    /** Why a duet cannot fit, however the probes turn out; null if it may. */
    @Nullable
    String lastingObjection() {
        if (!requireNonNull(old).reportsCpuTime() || !now.reportsCpuTime()) {
            return "the harness goes by the wall clock";
        }
        if (suitePair.mayLeaveDuet() && suitePair.isPrepared()) {
            return "--prepare may reset something that both sides use";
        }
        boolean wallOnly = keys().stream()
                .anyMatch(key -> key.metric() == Metric.WALL
                        && threshold(key).isPresent()
                        && threshold(new FigureId(key.name(), Metric.CPU)).isEmpty());
        return wallOnly ? "the settings ask for wall time and not CPU time" : null;
    }

    /** Why a duet does not fit, from the runs so far; null if it does. */
    @Nullable
    String objection() {
        Harness before = requireNonNull(old);
        String lasting = lastingObjection();
        if (lasting != null) {
            return lasting;
        }
        String waiting = now.waitingBenchmark() != null ? now.waitingBenchmark() : before.waitingBenchmark();
        if (waiting != null) {
            return waiting + " waits, or works outside its own thread";
        }
        double[] thresholds = keys().stream()
                .filter(key -> key.metric() == Metric.CPU)
                .mapToDouble(key -> threshold(key).orElse(1))
                .sorted()
                .toArray();
        // New waiting in one benchmark is only a small part of the whole run.
        return DuetEligibility.objection(
                before.name(),
                before.sampler.probe(),
                now.name(),
                now.sampler.probe(),
                thresholds[0] / thresholds.length);
    }

    /** Makes the comparisons. {@code shared} is null if the sides are to be interleaved. */
    void start(@Nullable Duet shared) {
        duet = shared;
        now.figures.forEach((key, after) -> {
            Figure before = old == null ? null : old.figures.get(key);
            OptionalDouble configured = threshold(key);
            if (before == null
                    || configured.isEmpty()
                    || !before.unit.convertsTo(after.unit)
                    || (shared != null && !key.metric().isValidInDuet())) {
                return;
            }
            CounterRule counter = key.metric() == Metric.COUNTER
                    ? new CounterRule(plan.thresholds().direction(id(key).name()), after.unit)
                    : null;
            DecisionRule rule = new DecisionRule(
                    counter == null ? configured.getAsDouble() : counter.threshold(configured.getAsDouble()),
                    after.first.noiseFloorWith(before.first));
            PairedSeries series = new PairedSeries(
                    id(key), key.metric(), counter == null ? after.unit : counter.unit(), rule, schedule());
            rows.put(key, new Row(before, after, series, counter));
        });
    }

    PairingMode schedule() {
        return duet == null ? PairingMode.INTERLEAVED : PairingMode.DUET;
    }

    private OptionalDouble threshold(FigureId key) {
        return plan.thresholds().of(id(key).name(), key.metric().jsonName());
    }

    private ComparisonId id(FigureId key) {
        ComparisonId programs = suitePair.totalId();
        String name = now.nameOf(key);
        Figure figure = now.figures.containsKey(key) || old == null ? now.figures.get(key) : old.figures.get(key);
        return new ComparisonId(
                name + (isShared.test(name) ? " [" + programs.candidate() + "]" : ""),
                null,
                null,
                figure == null ? programs.params() : now.paramsOf(figure),
                programs.baseline(),
                programs.candidate());
    }

    @Override
    public String name() {
        return now.name();
    }

    @Override
    public List<PairedSeries> sequentialTests() {
        return rows.values().stream()
                .filter(row -> !row.isLost())
                .map(Row::series)
                .toList();
    }

    @Override
    public boolean round(boolean oldFirst) {
        if (!isAlive() || !run(oldFirst ? requireNonNull(old) : now, oldFirst ? now : requireNonNull(old))) {
            return false;
        }
        for (Row row : rows.values()) {
            if (!row.isLost()) {
                row.series().add(row.old().unit.convert(row.old().value, row.now().unit), row.now().value);
            }
        }
        return !sequentialTests().isEmpty();
    }

    private boolean run(Harness first, Harness second) {
        Duet shared = duet;
        if (shared == null) {
            return first.runOnWorkerOf(now, true) && second.runOnWorkerOf(now, true);
        }
        first.sampler.prepare();
        second.sampler.prepare();
        boolean[] ran = new boolean[2];
        shared.runTogether(() -> ran[0] = first.runIn(shared), () -> ran[1] = second.runIn(shared));
        return ran[0] && ran[1];
    }

    List<Comparison> conclude(int comparisons, Consumer<Finding> findings) {
        if (keys().isEmpty()) {
            return withoutFigures();
        }
        List<Comparison> all = new ArrayList<>();
        Map<String, Gap> absent = new HashMap<>();
        for (FigureId key : keys()) {
            Row row = rows.get(key);
            Gap gap = gap(key);
            OptionalDouble threshold = threshold(key);
            if (gap != null && threshold.isPresent() && needsRow(key, gap, absent.get(key.name()))) {
                absent.put(key.name(), gap);
                Figure figure =
                        requireNonNull(now.figures.getOrDefault(key, old == null ? null : old.figures.get(key)));
                all.add(new ComparisonBuilder(id(key), key.metric().jsonName(), figure.unit, threshold.getAsDouble())
                        .note(gap.note())
                        .incomparable(gap.reason()));
            } else if (gap == null && row != null) {
                Comparison plain = row.series().conclude(comparisons, exitCodeNote());
                if (key.metric() == Metric.CPU && duet != null && objection() != null) {
                    plain = plain.undecided("a duet hides waiting and parallel work: use --schedule interleaved");
                }
                CounterRule counter = row.counter();
                all.add(
                        counter == null || row.series().size() == 0
                                ? plain
                                : counter.conclude(
                                        id(key),
                                        plain,
                                        row.series().oldValue(),
                                        LocationEstimate.of(
                                                        row.series().samples().news())
                                                .value(),
                                        findings));
            }
        }
        return all;
    }

    /** A benchmark gets one row for its gaps. But a new figure must not hide a lost one, as when a time becomes a counter. */
    private static boolean needsRow(FigureId key, Gap gap, @Nullable Gap earlier) {
        return earlier == null
                || (earlier.reason() == Incomparable.NO_BASELINE
                        && gap.reason() != Incomparable.NO_BASELINE
                        && key.metric() != Metric.COUNTER);
    }

    /** One row for the command itself. */
    private List<Comparison> withoutFigures() {
        ComparisonId id = suitePair.totalId();
        Metric metric = Metric.SCORE;
        boolean ran = now.sampler.hasRun();
        return plan.thresholds().of(id.name(), metric.jsonName()).stream()
                .mapToObj(threshold -> new ComparisonBuilder(id, metric.jsonName(), metric.unit(), threshold)
                        .note(ran ? "the candidate measured nothing" : Incomparable.NOT_RUN_NOTE)
                        .incomparable(ran ? Incomparable.NO_CANDIDATE : Incomparable.NOT_RUN))
                .toList();
    }

    private @Nullable String exitCodeNote() {
        return old == null ? null : SuitePair.exitCodeNote(old.sampler, now.sampler);
    }

    /** Why a figure has no ratio. */
    private record Gap(Incomparable reason, String note) {}

    private @Nullable Gap gap(FigureId key) {
        Figure after = now.figures.get(key);
        Figure before = old == null ? null : old.figures.get(key);
        if (!now.sampler.hasRun()) {
            return new Gap(Incomparable.NOT_RUN, Incomparable.NOT_RUN_NOTE);
        }
        if (now.sampler.hasFailed()) {
            return new Gap(Incomparable.NO_CANDIDATE, "the candidate failed");
        }
        if (after == null || after.lostInRun > 0) {
            return new Gap(
                    Incomparable.NO_CANDIDATE,
                    "the candidate did not report it" + (after == null ? "" : " in run " + after.lostInRun));
        }
        if (old != null && old.sampler.mayHaveClashed()) {
            return new Gap(Incomparable.BROKEN_BASELINE, "the baseline failed " + CaseSampler.CLASH);
        }
        if (old != null && (old.sampler.hasFailed() || (before != null && before.lostInRun > 0))) {
            return new Gap(
                    plan.versions() ? Incomparable.oldVersionFailed(before != null) : Incomparable.BROKEN_BASELINE,
                    before == null ? "the baseline failed" : "the baseline reports it in only some of its runs");
        }
        if (before == null) {
            return new Gap(Incomparable.NO_BASELINE, "the baseline does not have it");
        }
        return before.unit.convertsTo(after.unit)
                ? null
                : new Gap(Incomparable.OTHER_UNIT, Incomparable.unitNote(before.unit, after.unit));
    }
}
