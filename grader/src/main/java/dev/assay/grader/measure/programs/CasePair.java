package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.SequentialTest;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.stats.DecisionRule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Two programs on one case. In a duet, some rounds are still run alone: they give the absolute times, and if they show
 * that the duet does not fit after all, the rest is interleaved.
 */
final class CasePair implements Benchmark {
    private static final int PAIRS_PER_SOLO = 5;
    private static final int WANTED_SOLOS = 5;

    /** For a metric that is left out, and is still needed as a part of a total. */
    private static final DecisionRule IGNORED = new DecisionRule(Double.MAX_VALUE, 0);

    final ComparisonId subject;
    final CaseSampler old;
    final CaseSampler now;
    private final SuitePair suitePair;
    private final Map<Metric, PairedSeries> series = new EnumMap<>(Metric.class);

    /** Probes that have not been used as rounds yet. */
    private final Deque<Round> probes = new ArrayDeque<>();

    private @Nullable Duet duet;
    private int solos;
    private int duets;

    private record Round(Outcome.Usage old, Outcome.Usage now) {}

    CasePair(SuitePair suitePair, ComparisonId subject, CaseSampler old, CaseSampler now) {
        this.suitePair = suitePair;
        this.subject = subject;
        this.old = old;
        this.now = now;
        for (Metric metric : Metric.values()) {
            DecisionRule rule = requireNonNullElse(suitePair.rule(subject, metric, 1), IGNORED);
            series.put(metric, new PairedSeries(subject, metric.label, metric.unit, rule, PairingMode.INTERLEAVED));
        }
    }

    boolean hasFailed() {
        return old.hasFailed() || now.hasFailed();
    }

    /** Why a duet does not fit, from the solo runs so far; null if it does. */
    @Nullable
    String objection() {
        if (!isAsked(Metric.CPU) && isAsked(Metric.WALL)) {
            return "the settings ask for wall time and not CPU time";
        }
        return DuetEligibility.objection(
                subject.baseline(),
                old.probe(),
                subject.candidate(),
                now.probe(),
                Math.min(
                        series(Metric.WALL).rule.threshold(),
                        series(Metric.CPU).rule.threshold()));
    }

    /** A round of solo runs before the schedule is chosen. If the choice is to interleave, it counts as a pair. */
    void probe(boolean oldFirst) {
        Round round = runAlone(oldFirst);
        if (round != null) {
            probes.add(round);
        }
    }

    void join(Duet stage) {
        duet = stage;
        for (Round probe : probes) {
            record(probe, Metric.WALL);
        }
        probes.clear();
        series(Metric.CPU).switchTo(PairingMode.DUET);
        series(Metric.MEMORY).switchTo(PairingMode.DUET);
    }

    boolean isDuet() {
        return duet != null;
    }

    PairedSeries series(Metric metric) {
        return requireNonNull(series.get(metric));
    }

    /** Its part in a total. In a duet, CPU time stands for wall time. */
    PairedSeries part(Metric metric) {
        return series(metric == Metric.WALL && isDuet() ? Metric.CPU : metric);
    }

    private boolean isAsked(Metric metric) {
        return !series(metric).rule.equals(IGNORED);
    }

    /** The comparisons of its own. */
    List<PairedSeries> asked() {
        List<PairedSeries> asked = new ArrayList<>();
        for (Metric metric : suitePair.metrics) {
            if (!(metric == Metric.WALL && isDuet()) && isAsked(metric)) {
                asked.add(series(metric));
            }
        }
        return asked;
    }

    @Override
    public String name() {
        return subject.name();
    }

    @Override
    public List<SequentialTest> sequentialTests() {
        List<SequentialTest> sequentialTests = new ArrayList<>(asked());
        sequentialTests.addAll(suitePair.totals());
        return sequentialTests;
    }

    @Override
    public int spareQuestions() {
        return !isDuet() || !suitePair.mayLeaveDuet()
                ? 0
                : suitePair.casePairs.get(0).equals(this) ? 2 : 1;
    }

    @Override
    public boolean isShort() {
        return solos < WANTED_SOLOS;
    }

    @Override
    public boolean round(boolean oldFirst) {
        boolean ran = !hasFailed() && play(oldFirst);
        if (!ran) {
            suitePair.review();
        }
        return ran;
    }

    private boolean play(boolean oldFirst) {
        Duet stage = duet;
        if (stage == null) {
            return record(probes.isEmpty() ? runAlone(oldFirst) : probes.remove(), Metric.values());
        }
        if (sequentialTests().stream().allMatch(SequentialTest::isSettled)) {
            return checkAlone(oldFirst);
        }
        // Under a budget the pairs come first, and the wanted solo rounds wait until the questions are settled.
        boolean soloIsDue = duets++ >= solos * PAIRS_PER_SOLO || (isShort() && !suitePair.hasBudget());
        return record(runTogether(stage, oldFirst), Metric.CPU, Metric.MEMORY) && (!soloIsDue || checkAlone(oldFirst));
    }

    private boolean checkAlone(boolean oldFirst) {
        boolean ran = record(runAlone(oldFirst), Metric.WALL);
        if (ran && suitePair.mayLeaveDuet() && objection() != null) {
            duet = null;
            series(Metric.CPU).switchTo(PairingMode.INTERLEAVED);
            series(Metric.MEMORY).switchTo(PairingMode.INTERLEAVED);
            suitePair.leftDuet(this);
            suitePair.review();
        }
        return ran;
    }

    private boolean record(@Nullable Round round, Metric... metrics) {
        if (round == null) {
            return false;
        }
        for (Metric metric : metrics) {
            series(metric).add(metric.of(round.old()), metric.of(round.now()));
        }
        return true;
    }

    private @Nullable Round runAlone(boolean oldFirst) {
        solos++;
        Outcome.Usage first = (oldFirst ? old : now).runAlone(true);
        Outcome.Usage second = (oldFirst ? now : old).runAlone(true);
        return oldFirst ? round(first, second) : round(second, first);
    }

    private @Nullable Round runTogether(Duet stage, boolean oldFirst) {
        Outcome.@Nullable Usage[] usages = new Outcome.Usage[2];
        Runnable oldSide = () -> usages[0] = old.runIn(stage);
        Runnable newSide = () -> usages[1] = now.runIn(stage);
        stage.play(oldFirst ? oldSide : newSide, oldFirst ? newSide : oldSide);
        return round(usages[0], usages[1]);
    }

    private static @Nullable Round round(Outcome.@Nullable Usage old, Outcome.@Nullable Usage now) {
        return old == null || now == null ? null : new Round(old, now);
    }

    /** After a duet, reports the baseline's solo figures as the old values. */
    void anchor() {
        for (Metric metric : suitePair.metrics) {
            Double typical = old.typical(metric);
            if (typical != null && duets > 0) {
                series(metric).anchor(typical);
            }
        }
    }
}
