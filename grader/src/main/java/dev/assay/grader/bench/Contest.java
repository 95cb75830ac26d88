package dev.assay.grader.bench;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.results.Comparison;
import dev.assay.grader.results.Comparison.Status;
import dev.assay.grader.stats.Rule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Two programs on one suite: a {@link Bout} for each case, and the totals. */
final class Contest {
    final List<Bout> bouts = new ArrayList<>();
    final List<Metric> metrics;
    private final Plan plan;
    private final Plan.Match match;
    private final @Nullable Entrant old;
    private final @Nullable Entrant now;
    private final Map<Metric, Total> totals = new EnumMap<>(Metric.class);
    private final Map<Bout, String> reasons = new HashMap<>();
    private List<Bout> counted = List.of();
    private List<Total> asked = List.of();

    Contest(Plan plan, Plan.Match match, @Nullable Entrant old, @Nullable Entrant now, List<Metric> metrics) {
        this.plan = plan;
        this.match = match;
        this.old = old;
        this.now = now;
        this.metrics = metrics;
        if (old != null && now != null && old.isBuilt() && now.isBuilt()) {
            for (int i = 0; i < now.trials.size(); i++) {
                Trial trial = now.trials.get(i);
                bouts.add(new Bout(this, plan.subject(match, trial.test), old.trials.get(i), trial));
            }
        }
    }

    /** The rule for a comparison that adds up so many runs; null if it is to be left out. */
    @Nullable
    Rule rule(Subject subject, Metric metric, int runs) {
        OptionalDouble threshold = plan.thresholds().of(subject.name(), metric.label);
        return threshold.isEmpty()
                ? null
                : new Rule(threshold.getAsDouble(), metric.floor * (metric.adds() ? runs : 1));
    }

    boolean hasBudget() {
        return plan.effort().budget() != null;
    }

    boolean mayLeaveDuet() {
        return plan.schedule() == Schedule.AUTO;
    }

    void leftDuet(Bout bout) {
        reasons.put(bout, requireNonNull(bout.objection()));
    }

    /** Chooses each case's schedule, once it has been probed. {@code duet} is null if there is to be none. */
    void start(@Nullable Duet duet) {
        for (Bout bout : bouts) {
            if (duet != null && !bout.hasFailed()) {
                if (mayLeaveDuet() && bout.objection() != null) {
                    leftDuet(bout);
                } else {
                    bout.join(duet);
                }
            }
        }
        // A case that only the new version can do is left out of the total, which would otherwise be lost.
        counted = bouts.stream()
                .filter(bout -> !(plan.versions() && bout.old.hasFailed()))
                .toList();
        Subject subject = plan.subject(match, null);
        for (Metric metric : metrics) {
            Rule rule = rule(subject, metric, counted.size());
            if (rule != null && !plan.bare() && !counted.isEmpty()) {
                totals.put(metric, new Total(subject, metric, rule, () -> parts(metric)));
            }
        }
        review();
    }

    private List<Series> parts(Metric metric) {
        List<Series> parts = new ArrayList<>(counted.size());
        for (Bout bout : counted) {
            parts.add(bout.part(metric));
        }
        return parts;
    }

    /** None once a case has failed, and none of wall time while every case is in a duet. */
    List<Total> totals() {
        return asked;
    }

    /** Call it when a case has failed or has changed its schedule. */
    void review() {
        asked = new ArrayList<>(counted.stream().anyMatch(Bout::hasFailed) ? List.of() : totals.values());
        if (counted.stream().allMatch(Bout::isDuet)) {
            asked.remove(totals.get(Metric.WALL));
        }
    }

    /** Why a case was interleaved, if Assay chose that. */
    @Nullable
    String reason(Bout bout) {
        return reasons.get(bout);
    }

    List<Comparison> conclude(int comparisons) {
        review();
        List<Comparison> all = new ArrayList<>();
        if (bouts.isEmpty()) {
            boolean missing = now == null || !now.isBuilt() || old != null;
            absent(
                    all,
                    plan.subject(match, null),
                    missing ? Status.MISSING : Status.NEW,
                    now == null
                            ? "only the baseline has it"
                            : missing ? "a side could not be built" : "the baseline lacks it");
        }
        for (Bout bout : bouts) {
            if (bout.now.hasFailed()) {
                absent(all, bout.subject, Status.MISSING, "the candidate failed");
            } else if (bout.old.mayHaveClashed()) {
                // Which side loses a clash is chance, and must not decide whether a gate passes.
                absent(all, bout.subject, Status.MISSING, "the baseline failed " + Trial.CLASH);
            } else if (plan.versions() && bout.old.isFlaky()) {
                absent(all, bout.subject, Status.INCONCLUSIVE, "the baseline passes only some of its runs");
            } else if (bout.old.hasFailed()) {
                absent(all, bout.subject, plan.versions() ? Status.NEW : Status.MISSING, "the baseline failed");
            } else {
                bout.anchor();
                // A reason that holds for all cases is given once, with the method.
                String reason = reasons.size() < bouts.size() ? reason(bout) : null;
                for (Series series : bout.asked()) {
                    all.add(series.conclude(comparisons, reason == null ? null : "interleaved because " + reason));
                }
            }
        }
        for (Total total : totals()) {
            all.add(total.conclude(comparisons, null));
        }
        return all;
    }

    /** One row, under the first metric that the settings do not ignore. */
    private void absent(List<Comparison> all, Subject subject, Status status, String note) {
        for (Metric metric : metrics) {
            Rule rule = rule(subject, metric, 1);
            if (rule != null) {
                all.add(subject.without(metric.label, metric.unit, rule.threshold(), status, note));
                return;
            }
        }
    }
}
