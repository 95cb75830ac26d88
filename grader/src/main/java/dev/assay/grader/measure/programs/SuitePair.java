package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.stats.DecisionRule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Two programs on one suite: a {@link CasePair} for each case, and the totals. */
final class SuitePair {
    final List<CasePair> casePairs = new ArrayList<>();
    final List<Metric> metrics;
    private final BenchPlan plan;
    private final BenchPlan.Match match;
    private final @Nullable TimedProgram old;
    private final @Nullable TimedProgram now;
    private final Map<Metric, SuiteTotal> totals = new EnumMap<>(Metric.class);
    private final Map<CasePair, String> reasons = new HashMap<>();
    private List<CasePair> counted = List.of();
    private List<SuiteTotal> asked = List.of();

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
            for (int i = 0; i < now.trials.size(); i++) {
                CaseSampler trial = now.trials.get(i);
                casePairs.add(new CasePair(this, plan.subject(match, trial.test), old.trials.get(i), trial));
            }
        }
    }

    /** The rule for a comparison that adds up so many runs; null if it is to be left out. */
    @Nullable
    DecisionRule rule(ComparisonId subject, Metric metric, int runs) {
        OptionalDouble threshold = plan.thresholds().of(subject.name(), metric.label);
        return threshold.isEmpty()
                ? null
                : new DecisionRule(threshold.getAsDouble(), metric.floor * (metric.adds() ? runs : 1));
    }

    boolean hasBudget() {
        return plan.effort().budget() != null;
    }

    boolean mayLeaveDuet() {
        return plan.schedule() == PairingMode.AUTO;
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
        // A case that only the new version can do is left out of the total, which would otherwise be lost.
        counted = casePairs.stream()
                .filter(casePair -> !(plan.versions() && casePair.old.hasFailed()))
                .toList();
        ComparisonId subject = plan.subject(match, null);
        for (Metric metric : metrics) {
            DecisionRule rule = rule(subject, metric, counted.size());
            if (rule != null && !plan.bare() && !counted.isEmpty()) {
                totals.put(metric, new SuiteTotal(subject, metric, rule, () -> parts(metric)));
            }
        }
        review();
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
        return asked;
    }

    /** Call it when a case has failed or has changed its schedule. */
    void review() {
        asked = new ArrayList<>(counted.stream().anyMatch(CasePair::hasFailed) ? List.of() : totals.values());
        if (counted.stream().allMatch(CasePair::isDuet)) {
            asked.remove(totals.get(Metric.WALL));
        }
    }

    /** Why a case was interleaved, if Assay chose that. */
    @Nullable
    String reason(CasePair casePair) {
        return reasons.get(casePair);
    }

    List<Comparison> conclude(int comparisons) {
        review();
        List<Comparison> all = new ArrayList<>();
        if (casePairs.isEmpty()) {
            boolean missing = now == null || !now.isBuilt() || old != null;
            absent(
                    all,
                    plan.subject(match, null),
                    missing ? Status.MISSING : Status.NEW,
                    now == null
                            ? "only the baseline has it"
                            : missing ? "a side could not be built" : "the baseline lacks it");
        }
        for (CasePair casePair : casePairs) {
            if (casePair.now.hasFailed()) {
                absent(all, casePair.subject, Status.MISSING, "the candidate failed");
            } else if (casePair.old.mayHaveClashed()) {
                // Which side loses a clash is chance, and must not decide whether a gate passes.
                absent(all, casePair.subject, Status.MISSING, "the baseline failed " + CaseSampler.CLASH);
            } else if (plan.versions() && casePair.old.isFlaky()) {
                absent(all, casePair.subject, Status.INCONCLUSIVE, "the baseline passes only some of its runs");
            } else if (casePair.old.hasFailed()) {
                absent(all, casePair.subject, plan.versions() ? Status.NEW : Status.MISSING, "the baseline failed");
            } else {
                casePair.anchor();
                // A reason that holds for all cases is given once, with the method.
                String reason = reasons.size() < casePairs.size() ? reason(casePair) : null;
                for (PairedSeries series : casePair.asked()) {
                    all.add(series.conclude(comparisons, reason == null ? null : "interleaved because " + reason));
                }
            }
        }
        for (SuiteTotal total : totals()) {
            all.add(total.conclude(comparisons, null));
        }
        return all;
    }

    /** One row, under the first metric that the settings do not ignore. */
    private void absent(List<Comparison> all, ComparisonId subject, Status status, String note) {
        for (Metric metric : metrics) {
            DecisionRule rule = rule(subject, metric, 1);
            if (rule != null) {
                all.add(subject.without(metric.label, metric.unit, rule.threshold(), status, note));
                return;
            }
        }
    }
}
