package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.measure.ComparisonBuilder;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.Incomparable;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.stats.DecisionRule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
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
    private final Map<CasePair, String> reasons = new HashMap<>();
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

    void leftDuet(CasePair casePair) {
        reasons.put(casePair, requireNonNull(casePair.objection()));
    }

    /** Chooses each case's schedule, once it has been probed. {@code duet} is null if there is to be none. */
    void start(@Nullable Duet duet) {
        for (CasePair casePair : casePairs) {
            if (duet != null && !casePair.hasFailed()) {
                if (mayLeaveDuet() && casePair.objection() != null) {
                    leftDuet(casePair);
                } else {
                    casePair.join(duet);
                }
            }
        }
        // A case that only the new version passes is left out of the total. Otherwise there would be no total.
        counted = casePairs.stream()
                .filter(casePair -> !(plan.versions() && casePair.old.hasFailed()))
                .toList();
        ComparisonId id = totalId();
        for (Metric metric : metrics) {
            DecisionRule rule = rule(id, metric, counted.size());
            if (rule != null && !plan.bare() && !counted.isEmpty()) {
                totals.put(metric, new SuiteTotal(id, metric, rule, () -> parts(metric)));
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

    private List<PairedSeries> parts(Metric metric) {
        List<PairedSeries> parts = new ArrayList<>(counted.size());
        for (CasePair casePair : counted) {
            parts.add(casePair.part(metric));
        }
        return parts;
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

    /** Why a case was interleaved, if Assay chose that. */
    @Nullable
    String reason(CasePair casePair) {
        return reasons.get(casePair);
    }

    List<Comparison> conclude(int comparisons) {
        updateTotals();
        List<Comparison> all = new ArrayList<>();
        if (casePairs.isEmpty()) {
            ComparisonId total = totalId();
            if (now == null) {
                addIncomparable(all, total, Incomparable.NO_CANDIDATE, "only the baseline has it");
            } else if (!now.isBuilt()) {
                addIncomparable(all, total, Incomparable.NO_CANDIDATE, "the candidate could not be built");
            } else if (old != null) {
                addIncomparable(all, total, Incomparable.BROKEN_BASELINE, "the baseline could not be built");
            } else {
                addIncomparable(all, total, Incomparable.NO_BASELINE, "the baseline does not have it");
            }
        }
        for (CasePair casePair : casePairs) {
            if (casePair.now.hasFailed()) {
                addIncomparable(all, casePair.id, Incomparable.NO_CANDIDATE, "the candidate failed");
            } else if (casePair.old.hasFailed()) {
                addFailedBaseline(all, casePair);
            } else {
                casePair.useSoloOldValue();
                for (PairedSeries series : casePair.ownSeries()) {
                    all.add(casePair.conclude(series, comparisons, note(casePair)));
                }
            }
        }
        for (SuiteTotal total : totals()) {
            all.add(total.conclude(comparisons, null));
        }
        return all;
    }

    private @Nullable String note(CasePair casePair) {
        List<String> notes = new ArrayList<>();
        // A reason that holds for all cases is given once, with the method.
        if (reasons.size() < casePairs.size() && reason(casePair) != null) {
            notes.add("interleaved because " + reason(casePair));
        }
        Optional.ofNullable(exitCodeNote(casePair.old, casePair.now)).ifPresent(notes::add);
        return notes.isEmpty() ? null : String.join("; ", notes);
    }

    static @Nullable String exitCodeNote(CaseSampler old, CaseSampler now) {
        return old.statuses().equals(now.statuses())
                ? null
                : "the exit codes differ, so the work may differ too: " + old.statuses() + " and " + now.statuses();
    }

    private void addFailedBaseline(List<Comparison> all, CasePair casePair) {
        if (casePair.old.mayHaveClashed()) {
            // When both sides want one file or port, chance decides which fails. A gate must not pass by that chance.
            addIncomparable(all, casePair.id, Incomparable.BROKEN_BASELINE, "the baseline failed " + CaseSampler.CLASH);
        } else if (plan.versions()) {
            boolean flaky = casePair.old.isFlaky();
            addIncomparable(
                    all,
                    casePair.id,
                    Incomparable.oldVersionFailed(flaky),
                    flaky ? "the baseline passes only some of its runs" : "the baseline failed");
        } else {
            addIncomparable(all, casePair.id, Incomparable.BROKEN_BASELINE, "the baseline failed");
        }
    }

    /** Adds one row, under the first metric that the settings do not ignore. */
    private void addIncomparable(List<Comparison> all, ComparisonId id, Incomparable reason, String note) {
        for (Metric metric : metrics) {
            DecisionRule rule = rule(id, metric, 1);
            if (rule != null) {
                all.add(new ComparisonBuilder(id, metric.jsonName(), metric.unit(), rule.threshold())
                        .note(note)
                        .incomparable(reason));
                return;
            }
        }
    }
}
