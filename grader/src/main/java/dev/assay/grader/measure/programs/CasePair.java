package dev.assay.grader.measure.programs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.measure.Benchmark;
import dev.assay.grader.measure.ComparisonId;
import dev.assay.grader.measure.CrossCheck;
import dev.assay.grader.measure.Duet;
import dev.assay.grader.measure.PairedSeries;
import dev.assay.grader.measure.PairingMode;
import dev.assay.grader.measure.SequentialTest;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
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

    /** Waiting that was seen once in N runs is looked for in this many times N interleaved pairs. */
    private static final int PAIRS_TO_SEE_AGAIN = 3;

    /** For a metric that is left out, and is still needed as a part of a total. */
    private static final DecisionRule IGNORED = new DecisionRule(Double.MAX_VALUE, 0);

    final ComparisonId id;
    final CaseSampler old;
    final CaseSampler now;
    private final SuitePair suitePair;
    private final Map<Metric, PairedSeries> series = new EnumMap<>(Metric.class);

    /** Probes that have not been used as rounds yet. */
    private final Deque<Round> probes = new ArrayDeque<>();

    /** The sides of a duet share a core's caches, and solo runs do not. */
    private final CrossCheck soloCpu;

    private @Nullable Duet duet;
    private DuetEligibility.Waiting oldWaiting = DuetEligibility.Waiting.NONE;
    private DuetEligibility.Waiting newWaiting = DuetEligibility.Waiting.NONE;
    private int solos;
    private int duets;
    private int wantedSolos = WANTED_SOLOS;

    private record Round(Outcome.Usage old, Outcome.Usage now) {}

    CasePair(SuitePair suitePair, ComparisonId id, CaseSampler old, CaseSampler now) {
        this.suitePair = suitePair;
        this.id = id;
        this.old = old;
        this.now = now;
        for (Metric metric : ProgramMetrics.ALL) {
            DecisionRule rule = requireNonNullElse(suitePair.rule(id, metric, 1), IGNORED);
            series.put(metric, new PairedSeries(id, metric, metric.unit(), rule, PairingMode.INTERLEAVED));
        }
        soloCpu = new CrossCheck(requireNonNull(series.get(Metric.CPU)), "that ran alone");
    }

    boolean hasFailed() {
        return old.hasFailed() || now.hasFailed();
    }

    /** Why a duet does not fit, from the solo runs so far; null if it does. */
    @Nullable
    String objection() {
        if (suitePair.mayLeaveDuet() && suitePair.isPrepared()) {
            return "--prepare may reset something that both sides use";
        }
        if (!isCompared(Metric.CPU) && isCompared(Metric.WALL)) {
            return "the settings ask for wall time and not CPU time";
        }
        String objection =
                DuetEligibility.objection(id.baseline(), old.probe(), id.candidate(), now.probe(), timeThreshold());
        return objection == null && waitsInSomeRuns() ? id.candidate() + " waits in some runs" : objection;
    }

    private boolean waitsInSomeRuns() {
        return newWaiting.exceeds(oldWaiting, timeThreshold());
    }

    private double timeThreshold() {
        return Math.min(
                series(Metric.WALL).rule().threshold(),
                series(Metric.CPU).rule().threshold());
    }

    /** A round of solo runs before the schedule is chosen. If the choice is to interleave, it counts as a pair. */
    void probe(boolean oldFirst) {
        Round round = runAlone(oldFirst);
        if (round != null) {
            probes.add(round);
        }
    }

    void join(Duet duet) {
        this.duet = duet;
        for (Round probe : probes) {
            recordSolo(probe);
        }
        probes.clear();
        switchTo(PairingMode.DUET);
    }

    private void switchTo(PairingMode schedule) {
        ProgramMetrics.IN_DUET.forEach(metric -> series(metric).switchTo(schedule));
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

    private boolean isCompared(Metric metric) {
        return !series(metric).rule().equals(IGNORED);
    }

    /** Its own comparisons, without the totals and without the metrics that the settings ignore. */
    List<PairedSeries> ownSeries() {
        // In a duet that was asked for and does not fit, the solo rounds compare wall time.
        boolean needsWall = !isDuet() || (!suitePair.mayLeaveDuet() && objection() != null);
        List<PairedSeries> ownSeries = new ArrayList<>();
        for (Metric metric : suitePair.metrics) {
            if ((metric.isValidInDuet() || needsWall) && isCompared(metric)) {
                ownSeries.add(series(metric));
            }
        }
        return ownSeries;
    }

    @Override
    public String name() {
        return id.name();
    }

    @Override
    public List<SequentialTest> sequentialTests() {
        List<SequentialTest> sequentialTests = new ArrayList<>(ownSeries());
        sequentialTests.addAll(suitePair.totals());
        return sequentialTests;
    }

    /** A duet that does not fit adds a comparison of wall time. The first case also reserves one for the total of wall time. */
    @Override
    public int reservedComparisons() {
        return !isDuet() ? 0 : suitePair.casePairs.get(0).equals(this) ? 2 : 1;
    }

    @Override
    public boolean needsMoreRounds() {
        return solos < wantedSolos;
    }

    @Override
    public boolean wantsCrossCheck() {
        return isDuet() && !hasFailed() && isCompared(Metric.CPU) && soloCpu.wantsPair();
    }

    @Override
    public boolean crossCheck(boolean oldFirst) {
        boolean ran = checkAlone(oldFirst);
        suitePair.updateTotals();
        return ran;
    }

    @Override
    public boolean round(boolean oldFirst) {
        boolean ran = !hasFailed() && runRound(oldFirst);
        if (!ran) {
            suitePair.updateTotals();
        }
        return ran;
    }

    private boolean runRound(boolean oldFirst) {
        Duet current = duet;
        if (current == null) {
            return record(probes.isEmpty() ? runAlone(oldFirst) : probes.remove(), ProgramMetrics.ALL);
        }
        if (sequentialTests().stream().allMatch(SequentialTest::isSettled)) {
            return checkAlone(oldFirst);
        }
        // Under a budget the pairs come first, and the wanted solo rounds wait until the comparisons are decided.
        boolean soloIsDue = duets++ >= solos * PAIRS_PER_SOLO || (needsMoreRounds() && !suitePair.hasBudget());
        return record(runTogether(current, oldFirst), ProgramMetrics.IN_DUET)
                && (!(soloIsDue || waitsInSomeRuns()) || checkAlone(oldFirst));
    }

    private boolean checkAlone(boolean oldFirst) {
        boolean ran = recordSolo(runAlone(oldFirst));
        if (ran && suitePair.mayLeaveDuet() && objection() != null) {
            if (waitsInSomeRuns()) {
                wantedSolos = solos + PAIRS_TO_SEE_AGAIN * (solos + duets);
            }
            duet = null;
            switchTo(PairingMode.INTERLEAVED);
            suitePair.leftDuet(this);
            suitePair.updateTotals();
        }
        return ran;
    }

    private boolean recordSolo(@Nullable Round round) {
        if (round != null) {
            soloCpu.add(ProgramMetrics.value(Metric.CPU, round.old()), ProgramMetrics.value(Metric.CPU, round.now()));
        }
        return record(round, ProgramMetrics.SOLO_ONLY);
    }

    private boolean record(@Nullable Round round, List<Metric> metrics) {
        if (round == null) {
            return false;
        }
        oldWaiting = oldWaiting.and(round.old());
        newWaiting = newWaiting.and(round.now());
        for (Metric metric : metrics) {
            series(metric).add(ProgramMetrics.value(metric, round.old()), ProgramMetrics.value(metric, round.now()));
        }
        return true;
    }

    private @Nullable Round runAlone(boolean oldFirst) {
        solos++;
        Outcome.Usage first = (oldFirst ? old : now).runOnWorkerOf(old, true);
        Outcome.Usage second = (oldFirst ? now : old).runOnWorkerOf(old, true);
        return oldFirst ? round(first, second) : round(second, first);
    }

    private @Nullable Round runTogether(Duet shared, boolean oldFirst) {
        (oldFirst ? old : now).prepare();
        (oldFirst ? now : old).prepare();
        Outcome.@Nullable Usage[] usages = new Outcome.Usage[2];
        Runnable oldSide = () -> usages[0] = old.runIn(shared);
        Runnable newSide = () -> usages[1] = now.runIn(shared);
        shared.runTogether(oldFirst ? oldSide : newSide, oldFirst ? newSide : oldSide);
        return round(usages[0], usages[1]);
    }

    private static @Nullable Round round(Outcome.@Nullable Usage old, Outcome.@Nullable Usage now) {
        return old == null || now == null ? null : new Round(old, now);
    }

    /** The row of one of {@link #ownSeries}, undecided if the solo runs put it in doubt. */
    Comparison conclude(PairedSeries own, int comparisons, @Nullable String note) {
        Comparison row = own.conclude(comparisons, note);
        if (Metric.CPU.is(row.metric()) && isDuet()) {
            return soloCpu.conclude(row, comparisons);
        }
        return Metric.WALL.is(row.metric())
                        && row.status() == Comparison.Status.UNCHANGED
                        && DuetEligibility.hidesLostThread(old.probe(), now.probe())
                ? row.undecided("only the baseline runs several threads, and no second core was free for them")
                : row;
    }

    /** After a duet, reports the baseline's solo values as the old values. */
    void useSoloOldValue() {
        for (Metric metric : suitePair.metrics) {
            Double typical = old.typical(metric);
            if (typical != null && duets > 0) {
                series(metric).useSoloOldValue(typical);
            }
        }
    }
}
