package dev.assay.grader.timing.jmh;

import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Unit;
import dev.assay.grader.run.Machine;
import dev.assay.grader.support.Units;
import dev.assay.grader.timing.Figure;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.importers.JmhFile;
import dev.assay.grader.timing.importers.JmhMethod;
import dev.assay.grader.timing.importers.SampleHistogram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one fork. A score is the time of all turns over the operations of all turns. Slow turns are not trimmed,
 * since they hold the collections and other rare work.
 *
 * @param values the primary score first
 * @param flags of its JVM
 * @param drift the cost in the last third of the turns, over that in the first
 */
record ForkResult(Map<FigureId, Figure> values, double drift, String jvm, Iterations iterations, List<String> flags) {
    static final FigureId SCORE = FigureId.of(Metric.SCORE);
    static final FigureId ALLOCATION = FigureId.of(Metric.ALLOCATION);

    /** A bound on what JMH allocates in each worker for an iteration. */
    private static final double HARNESS_BYTES = 2048;

    /** The same for a fork's first iteration, in which classes are loaded. */
    private static final double FIRST_HARNESS_BYTES = 1 << 20;

    /** What fixtures allocate may vary by this share from one iteration to the next. */
    private static final double FIXTURE_SPREAD = 0.02;

    static ForkResult of(Fork fork, TurnPlan plan) throws Fork.Crash {
        ForkResult result = of(fork.spec, fork.turns, fork.emptyTurn, fork.pausesLeftOut, plan, fork.jvm());
        double score = result.score().value();
        if (!(score > 0 && Double.isFinite(score))) {
            throw fork.noScore();
        }
        return new ForkResult(result.values(), result.drift(), result.jvm(), result.iterations(), fork.flags());
    }

    static ForkResult of(
            BenchmarkSpec spec,
            List<Turn> turns,
            @Nullable Turn emptyTurn,
            double pausesLeftOut,
            TurnPlan plan,
            String jvm) {
        boolean onlyTimed = plan.split() && !spec.has(Trait.INVOCATION_FIXTURE);
        boolean single = plan.whyNoDuet() == null;
        double[] costs = turns.stream()
                .mapToDouble(
                        turn -> single ? turn.ownSeconds(onlyTimed) + (onlyTimed ? pausesLeftOut : 0) : turn.seconds())
                .toArray();
        Map<FigureId, Figure> values = new LinkedHashMap<>();
        for (Turn.Score score : turns.get(0).scores()) {
            String label = score.kind() == TurnProfiler.PRIMARY ? "" : score.label();
            if (score.kind() == TurnProfiler.COUNTER) {
                values.put(new FigureId(label, Metric.COUNTER), counter(turns, costs, score));
            } else if (spec.mode().equals("sample")) {
                SampleHistogram all = new SampleHistogram();
                turns.forEach(turn -> find(turn, score).ifPresent(one -> all.addAll(one.samples())));
                values.put(new FigureId(label, Metric.SCORE), new Figure(all.mean(), score.unit(), 0));
                values.put(
                        new FigureId(JmhFile.tailLabel(label), Metric.SCORE), new Figure(all.tail(), score.unit(), 0));
            } else {
                values.put(new FigureId(label, Metric.SCORE), score(spec, turns, costs, score));
            }
            if (label.isEmpty()) {
                allocation(spec, turns, emptyTurn, plan).ifPresent(bytes -> values.put(ALLOCATION, bytes));
            }
        }
        values.entrySet()
                .removeIf(entry -> !entry.getKey().equals(SCORE)
                        && !Double.isFinite(
                                entry.getValue().unit().toCost(entry.getValue().value())));
        int third = Math.max(1, costs.length / 3);
        double drift = Arrays.stream(costs, costs.length - third, costs.length).sum()
                / Arrays.stream(costs, 0, third).sum();
        return new ForkResult(values, spec.isSingleShot() ? 1 : drift, jvm, spec.iterations(), List.of());
    }

    Figure score() {
        return values.values().iterator().next();
    }

    private static Optional<Turn.Score> find(Turn turn, Turn.Score like) {
        return turn.scores().stream()
                .filter(score -> score.kind() == like.kind() && score.label().equals(like.label()))
                .findFirst();
    }

    private static Figure score(BenchmarkSpec spec, List<Turn> turns, double[] costs, Turn.Score like) {
        double seconds = 0;
        double operations = 0;
        for (int i = 0; i < costs.length; i++) {
            Turn turn = turns.get(i);
            // A group's method has no count of its own, but runs for as long as the group does.
            double slower = find(turn, like).orElse(like).seconds() / turn.seconds();
            double count = spec.isSingleShot() ? 1 : (double) turn.timedOps() / slower;
            seconds += costs[i] * slower * count;
            operations += count;
        }
        return new Figure(new Unit("s/op").convert(seconds / operations, like.unit()), like.unit(), 0);
    }

    private static Figure counter(List<Turn> turns, double[] costs, Turn.Score like) {
        double sum = 0;
        for (int i = 0; i < costs.length; i++) {
            Turn turn = turns.get(i);
            Turn.Score score = find(turn, like).orElse(like);
            sum += like.unit().isScore() ? turn.seconds() / costs[i] / score.seconds() : score.value();
        }
        return new Figure(sum / costs.length, like.unit().isScore() ? Unit.COUNT_PER_SECOND : Unit.COUNT, 0);
    }

    /** Bytes for an operation. Empty if they cannot be told from those of untimed fixtures. */
    private static Optional<Figure> allocation(
            BenchmarkSpec spec, List<Turn> all, @Nullable Turn empty, TurnPlan plan) {
        boolean cold = spec.iterations().warmups() == 0;
        List<Turn> turns = new ArrayList<>(all);
        if (!plan.split() && spec.has(Trait.TRIAL_TEARDOWN)) {
            turns.remove(turns.size() - 1);
        }
        if (cold && !turns.isEmpty() && (spec.has(Trait.TRIAL_SETUP) || turns.size() > 1)) {
            turns.remove(0);
            cold = false;
        }
        if (turns.isEmpty() || turns.get(0).bytes() < 0 || spec.has(Trait.INVOCATION_FIXTURE)) {
            return Optional.empty();
        }
        double bytes = turns.stream().mapToLong(Turn::bytes).average().orElseThrow();
        double operations = turns.stream().mapToLong(Turn::allOps).average().orElseThrow();
        int workers = spec.threads() == Integer.MAX_VALUE ? Machine.cores() : spec.threads();
        double unsure = cold && !spec.isSingleShot() ? FIRST_HARNESS_BYTES : HARNESS_BYTES * workers;
        if (spec.has(Trait.ITERATION_FIXTURE)) {
            if (empty == null || operations < 2.0 * (double) empty.allOps()) {
                return Optional.empty();
            }
            // Both kinds of iteration run the fixtures once, so the difference belongs to the operations.
            operations -= (double) empty.allOps();
            bytes = Math.max(0, bytes - (double) empty.bytes());
            unsure += FIXTURE_SPREAD * (double) empty.bytes();
        }
        return Optional.of(new Figure(
                bytes / operations,
                Metric.ALLOCATION.unit(),
                Math.max(Metric.ALLOCATION.noiseFloor(), unsure / operations)));
    }

    /** Says how this fork was run, as one of so many of its benchmark. */
    void describe(int forks, JmhMethod method) {
        method.add(
                Integer.toString(forks),
                Integer.toString(iterations.warmups()),
                length(iterations.warmupNanos()),
                Integer.toString(iterations.measured()),
                length(iterations.measuredNanos()));
        method.addFlags(flags);
    }

    /** A single shot has none. */
    private static String length(long nanos) {
        return nanos == 0 ? "" : Units.time(nanos / 1e9);
    }
}
