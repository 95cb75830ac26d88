package dev.assay.grader.timing.programs;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.process.Outcome;
import dev.assay.grader.stats.AlphaSpending;
import dev.assay.grader.timing.Duet;
import dev.assay.grader.timing.Figure;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.PairedBenchmark;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Presence;
import dev.assay.grader.timing.ScheduleSummary;
import dev.assay.grader.timing.SequentialTest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs two programs in rounds, whether Assay times them or they time themselves. In a duet, some rounds are still run
 * alone: they give the wall times, they check the CPU times, and if they show that the duet does not fit after all, the rest
 * is interleaved.
 */
abstract class ProgramPair extends PairedBenchmark {
    /** How the pairs of a cross-check differ: they do not share a core's caches. */
    static final String ALONE = "that ran alone";

    private static final int PAIRS_PER_SOLO = 5;

    /** Waiting that was seen once in N runs is looked for in this many times N interleaved pairs. */
    private static final int PAIRS_TO_SEE_AGAIN = 3;

    final CaseSampler old;
    final CaseSampler now;
    final SuitePair suitePair;

    /** Why Assay chose to interleave it; null if it did not. */
    @Nullable
    String whyInterleaved;

    /** Probes that have not been used as rounds yet. */
    private final Deque<Round> probes = new ArrayDeque<>();

    private final int leastSolos;
    private @Nullable Duet duet;
    private DuetEligibility.Waiting oldWaiting = DuetEligibility.Waiting.NONE;
    private DuetEligibility.Waiting newWaiting = DuetEligibility.Waiting.NONE;
    private int solos;
    private int duets;
    private int wantedSolos;

    private record Run(Outcome.Usage usage, Map<FigureId, Figure> figures) {
        Map<FigureId, Figure> figures(boolean validInDuet) {
            Map<FigureId, Figure> chosen = new HashMap<>(figures);
            chosen.keySet().removeIf(key -> key.metric().isValidInDuet() != validInDuet);
            return chosen;
        }
    }

    private record Round(Run old, Run now) {}

    /** @param leastSolos the solo rounds that it gets even if its comparisons are decided */
    ProgramPair(Sides sides, SuitePair suitePair, CaseSampler old, CaseSampler now, int leastSolos) {
        super(sides);
        this.suitePair = suitePair;
        this.old = old;
        this.now = now;
        this.leastSolos = leastSolos;
        this.wantedSolos = leastSolos;
    }

    /** What a program's runs say of all its figures. */
    static Presence presence(CaseSampler side) {
        if (side.mayHaveClashed()) {
            // When both sides want one file or port, chance decides which fails. A gate must not pass by that chance.
            return new Presence(Presence.State.BROKEN, "failed " + CaseSampler.CLASH);
        }
        if (side.hasFailed()) {
            return Presence.failed(side.isFlaky(), side.isFlaky() ? "passes only some of its runs" : "failed");
        }
        return side.hasRun() ? Presence.MEASURED : Presence.NOT_RUN;
    }

    /**
     * The figures of the run that a side has just made; null if it gave none.
     *
     * @param usage null if the run failed or was interrupted
     */
    abstract @Nullable Map<FigureId, Figure> read(CaseSampler side, Outcome.@Nullable Usage usage, boolean alone);

    /** The share of a whole run's time that matters, if it is spent waiting. */
    abstract double timeThreshold();

    boolean hasFailed() {
        return old.hasFailed() || now.hasFailed();
    }

    /** Why a duet cannot fit, however the runs turn out; null if it may. */
    @Nullable
    String lastingObjection() {
        if (suitePair.mayLeaveDuet() && suitePair.isPrepared()) {
            return "--prepare may reset something that both sides use";
        }
        if (suitePair.mayLeaveDuet()
                && (wasInterleaved(suitePair.budget())
                        || suitePair
                                .budget()
                                .resumesInterleaved(suitePair.totalId().name()))) {
            return WAS_INTERLEAVED;
        }
        boolean wallOnly = keys().stream()
                .anyMatch(key -> key.metric() == Metric.WALL
                        && isCompared(key)
                        && !isCompared(new FigureId(key.name(), Metric.CPU)));
        return wallOnly ? "the settings ask for wall time and not CPU time" : null;
    }

    /** Why a duet does not fit, from the runs so far; null if it does. */
    @Nullable
    String objection() {
        String objection = lastingObjection();
        if (objection == null) {
            objection = DuetEligibility.objection(nameOf(old), old.probe(), nameOf(now), now.probe(), timeThreshold());
        }
        return objection == null && waitsInSomeRuns() ? nameOf(now) + " waits in some runs" : objection;
    }

    /** What an objection calls a side. */
    abstract String nameOf(CaseSampler side);

    private boolean waitsInSomeRuns() {
        return newWaiting.runs() >= AlphaSpending.MINIMUM_PAIRS + leastSolos
                && newWaiting.exceeds(oldWaiting, timeThreshold());
    }

    /** A round of solo runs before the schedule is chosen. If the choice is to interleave, it counts as a pair. */
    void probe(boolean oldFirst) {
        Round round = runAlone(oldFirst);
        if (round != null) {
            probes.add(round);
        }
    }

    /** Joins the duet if that fits or was asked for. {@code offered} is null if there is to be none. */
    void start(@Nullable Duet offered) {
        if (offered == null || hasFailed()) {
            return;
        }
        whyInterleaved = suitePair.mayLeaveDuet() ? objection() : null;
        if (whyInterleaved == null) {
            duet = offered;
            keys().stream().filter(key -> key.metric() == Metric.CPU).forEach(key -> startCrossCheck(key, ALONE));
            probes.forEach(this::recordSolo);
            probes.clear();
        }
    }

    boolean isDuet() {
        return duet != null;
    }

    /** Counts its schedule, unless it failed or never ran. {@code fits} says why a duet fits. */
    void addTo(ScheduleSummary summary, String fits) {
        if (!hasFailed() && now.hasRun()) {
            summary.add(
                    isDuet() ? PairingMode.DUET : PairingMode.INTERLEAVED,
                    isDuet() ? fits : requireNonNullElse(whyInterleaved, "programs cannot be pinned to a core here"));
        }
    }

    boolean ranInDuet() {
        return duets > 0;
    }

    /** In a duet that was asked for and does not fit, the solo rounds compare wall time. */
    @Override
    protected boolean measures(Metric metric) {
        return metric.isValidInDuet() || !isDuet() || (!suitePair.mayLeaveDuet() && objection() != null);
    }

    /** A duet that does not fit adds the comparisons of wall time. */
    @Override
    public int reservedComparisons() {
        return isDuet()
                ? (int) keys().stream()
                        .filter(key -> !key.metric().isValidInDuet())
                        .count()
                : 0;
    }

    @Override
    public boolean needsMoreRounds() {
        return solos < wantedSolos;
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
        return ran && !sequentialTests().isEmpty();
    }

    private boolean runRound(boolean oldFirst) {
        Duet current = duet;
        if (current == null) {
            Round round = probes.isEmpty() ? runAlone(oldFirst) : probes.remove();
            if (round != null) {
                add(round.old().figures(), round.now().figures(), PairingMode.INTERLEAVED);
            }
            return round != null;
        }
        if (sequentialTests().stream().allMatch(SequentialTest::isSettled)) {
            return checkAlone(oldFirst);
        }
        // Under a budget the pairs come first, and the wanted solo rounds wait until the comparisons are decided.
        boolean soloIsDue = duets++ >= solos * PAIRS_PER_SOLO || (needsMoreRounds() && !suitePair.hasBudget());
        Round round = runTogether(current, oldFirst);
        if (round == null) {
            return false;
        }
        add(round.old().figures(true), round.now().figures(true), PairingMode.DUET);
        return !(soloIsDue || waitsInSomeRuns()) || checkAlone(oldFirst);
    }

    private boolean checkAlone(boolean oldFirst) {
        Round round = runAlone(oldFirst);
        if (round == null) {
            return false;
        }
        recordSolo(round);
        whyInterleaved = suitePair.mayLeaveDuet() ? objection() : null;
        if (whyInterleaved != null) {
            if (waitsInSomeRuns()) {
                wantedSolos = solos + PAIRS_TO_SEE_AGAIN * (solos + duets);
            }
            duet = null;
            stopCrossChecks();
            keys().forEach(key -> series(key).switchTo(PairingMode.INTERLEAVED));
            suitePair.updateTotals();
        }
        return true;
    }

    private void recordSolo(Round round) {
        addPlain(round.old().figures(), round.now().figures());
        add(round.old().figures(false), round.now().figures(false), PairingMode.INTERLEAVED);
    }

    private @Nullable Round runAlone(boolean oldFirst) {
        solos++;
        Run first = runAlone(oldFirst ? old : now);
        Run second = runAlone(oldFirst ? now : old);
        return oldFirst ? completed(first, second) : completed(second, first);
    }

    private @Nullable Run runAlone(CaseSampler side) {
        return run(side, side.runOnWorkerOf(old, true), true);
    }

    private @Nullable Round runTogether(Duet shared, boolean oldFirst) {
        (oldFirst ? old : now).prepare();
        (oldFirst ? now : old).prepare();
        Outcome.@Nullable Usage[] usages = new Outcome.Usage[2];
        Runnable oldSide = () -> usages[0] = old.runIn(shared);
        Runnable newSide = () -> usages[1] = now.runIn(shared);
        shared.runTogether(oldFirst ? oldSide : newSide, oldFirst ? newSide : oldSide);
        return completed(run(old, usages[0], false), run(now, usages[1], false));
    }

    private @Nullable Run run(CaseSampler side, Outcome.@Nullable Usage usage, boolean alone) {
        Map<FigureId, Figure> figures = read(side, usage, alone);
        return usage == null || figures == null ? null : new Run(usage, figures);
    }

    private @Nullable Round completed(@Nullable Run oldRun, @Nullable Run newRun) {
        if (oldRun == null || newRun == null) {
            return null;
        }
        oldWaiting = oldWaiting.and(oldRun.usage());
        newWaiting = newWaiting.and(newRun.usage());
        return new Round(oldRun, newRun);
    }

    @Override
    protected List<String> notes(FigureId key) {
        return old.statuses().equals(now.statuses())
                ? List.of()
                : List.of("the exit codes differ, so the work may differ too: " + old.statuses() + " and "
                        + now.statuses());
    }

    /** A harness's score is a wall time too. */
    @Override
    protected Comparison withDoubts(FigureId key, Comparison row) {
        return (key.metric() == Metric.WALL || key.metric() == Metric.SCORE)
                        && row.status() == Comparison.Status.UNCHANGED
                        && DuetEligibility.hidesLostThread(old.probe(), now.probe())
                ? row.undecided("only the baseline runs several threads, and no second core was free for them")
                : row;
    }
}
