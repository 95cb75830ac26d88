package dev.assay.grader.timing.programs;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.CrossCheck;
import dev.assay.grader.timing.Duet;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.PairedBenchmark;
import dev.assay.grader.timing.PairedSeries;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Presence;
import dev.assay.grader.timing.Sampler;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Two programs on one suite: a {@link CasePair} for each case, and the totals. */
final class SuitePair {
    final List<CasePair> casePairs = new ArrayList<>();
    final List<Metric> metrics;
    final @Nullable TimedProgram old;
    final @Nullable TimedProgram now;
    private final BenchPlan plan;
    private final BenchPlan.Match match;
    private final Map<Metric, SuiteTotal> totals = new EnumMap<>(Metric.class);
    private List<CasePair> counted = List.of();
    private List<SuiteTotal> activeTotals = List.of();

    SuitePair(
            BenchPlan plan,
            BenchPlan.Match match,
            @Nullable TimedProgram old,
            @Nullable TimedProgram now,
            List<Metric> metrics) {
        this.plan = plan;
        this.match = match;
        this.old = old;
        this.now = now;
        this.metrics = metrics;
        if (old != null && now != null && old.isBuilt() && now.isBuilt()) {
            for (int i = 0; i < now.samplers.size(); i++) {
                CaseSampler sampler = now.samplers.get(i);
                // Another program may rightly be far slower, so a budget is left to bound it.
                if (plan.versions() || plan.budget().time() == null) {
                    sampler.limitBy(old.samplers.get(i), plan.budget());
                }
                casePairs.add(new CasePair(this, plan.comparisonId(match, sampler.test), old.samplers.get(i), sampler));
            }
        }
    }

    /** The rule for a comparison that adds up this many runs; null if it is to be left out. */
    @Nullable
    DecisionRule rule(ComparisonId id, Metric metric, int runs) {
        OptionalDouble threshold = plan.thresholds().of(id.name(), metric.jsonName());
        return threshold.isEmpty()
                ? null
                : new DecisionRule(threshold.getAsDouble(), metric.noiseFloor() * (metric.isSummed() ? runs : 1));
    }

    PairedBenchmark.Sides sides(Sampler oldSide, Sampler newSide, Function<FigureId, ComparisonId> ids) {
        return new PairedBenchmark.Sides(oldSide, newSide, ids, plan.thresholds(), plan.versions());
    }

    Map<FigureId, Unit> units() {
        return Sampler.unitsOf(metrics);
    }

    Budget budget() {
        return plan.budget();
    }

    boolean hasBudget() {
        return plan.budget().time() != null;
    }

    boolean mayLeaveDuet() {
        return plan.schedule() == PairingMode.AUTO;
    }

    /** Whether a command runs before each run. */
    boolean isPrepared() {
        return plan.variant(match.leading()).prepare() != null;
    }

    boolean hasHooks() {
        Variant variant = plan.variant(match.leading());
        return variant.setup() != null || variant.prepare() != null;
    }

    /** Chooses each case's schedule, once it has been probed. {@code duet} is null if there is to be none. */
    void start(@Nullable Duet duet) {
        casePairs.forEach(casePair -> casePair.start(duet));
        // A case that only the new version passes is left out of the total. Otherwise there would be no total.
        counted = casePairs.stream()
                .filter(casePair -> !(plan.versions() && casePair.old.hasFailed()))
                .toList();
        ComparisonId id = totalId();
        for (Metric metric : metrics) {
            DecisionRule rule = rule(id, metric, counted.size());
            if (rule != null && !plan.bare() && !counted.isEmpty()) {
                totals.put(metric, new SuiteTotal(id, metric, rule, () -> parts(casePair -> casePair.part(metric))));
            }
        }
        updateTotals();
    }

    ComparisonId totalId() {
        return plan.comparisonId(match, null);
    }

    /** Known after {@link #start}. */
    int casesInTotal() {
        return counted.size();
    }

    private List<PairedSeries> parts(Function<CasePair, PairedSeries> part) {
        return counted.stream().map(part).toList();
    }

    /** None once a case has failed, and none of wall time while every case is in a duet. */
    List<SuiteTotal> totals() {
        return activeTotals;
    }

    /** Call it when a case has failed or has changed its schedule. */
    void updateTotals() {
        activeTotals = new ArrayList<>(counted.stream().anyMatch(CasePair::hasFailed) ? List.of() : totals.values());
        if (counted.stream().allMatch(CasePair::isDuet)) {
            activeTotals.remove(totals.get(Metric.WALL));
        }
    }

    List<Comparison> conclude(int comparisons, Consumer<Finding> findings) {
        if (casePairs.isEmpty()) {
            Presence unbuilt = new Presence(Presence.State.BROKEN, "could not be built");
            return withoutRuns(
                    old == null ? Presence.ABSENT : unbuilt,
                    now == null ? Presence.ABSENT : now.isBuilt() ? Presence.MEASURED : unbuilt,
                    units());
        }
        updateTotals();
        List<Comparison> rows = new ArrayList<>();
        casePairs.forEach(casePair -> rows.addAll(casePair.conclude(comparisons, findings)));
        totals.forEach((metric, total) -> {
            if (activeTotals.contains(total)) {
                rows.add(withDoubts(metric, total, comparisons));
            }
        });
        return rows;
    }

    /** One row for the whole suite or command. */
    List<Comparison> withoutRuns(Presence baseline, Presence candidate, Map<FigureId, Unit> units) {
        return sides(new Sampler.Idle(baseline, units), new Sampler.Idle(candidate, units), key -> totalId())
                .withoutPairs();
    }

    /** A total's row, with the doubts of its parts. */
    private Comparison withDoubts(Metric metric, SuiteTotal total, int comparisons) {
        Comparison row = total.conclude(comparisons, null);
        if (counted.stream().anyMatch(casePair -> casePair.isUnconfirmed(metric))) {
            SuiteTotal solo =
                    new SuiteTotal(totalId(), metric, total.rule(), () -> parts(casePair -> casePair.soloPart(metric)));
            row = CrossCheck.conclude(row, comparisons, total, solo, ProgramPair.ALONE);
        }
        for (CasePair casePair : counted) {
            row = casePair.withDoubts(FigureId.of(metric), row);
        }
        return row;
    }
}
