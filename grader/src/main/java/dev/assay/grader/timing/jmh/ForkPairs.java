package dev.assay.grader.timing.jmh;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.Figure;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.Lanes;
import dev.assay.grader.timing.PairedBenchmark;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Screenable;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.changes.Impact;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One benchmark in two jars. A round is one fork of each, and both follow the new jar's plan of iterations. */
final class ForkPairs extends PairedBenchmark implements Screenable {
    final ForkSampler old;
    final ForkSampler now;

    /** Why the forks did not share one core; null if they did. */
    @Nullable
    String whyNoDuet;

    Impact impact = Impact.UNKNOWN;

    RoundBudget budget = RoundBudget.NONE;

    /** How and why their turns differ from the usual ones. */
    private @Nullable String note;

    private final ComparisonId id;
    private final ForkPlan full;
    private ForkPlan brief;
    private Lanes lanes = new Lanes(1);
    private PairingMode requested = PairingMode.INTERLEAVED;
    private @Nullable SharedCore sharedCore;
    private boolean staysInterleaved;
    private boolean started;
    private boolean startedFull;

    /** Whether no other benchmark may run beside it. */
    private boolean needsMachine;

    private boolean heapGrew;
    private boolean shortened;

    ForkPairs(ComparisonId id, ForkSampler old, ForkSampler now, Thresholds thresholds) {
        super(new Sides(old, now, key -> idOf(key, id, now), thresholds, true));
        this.id = id;
        this.old = old;
        this.now = now;
        this.full = ForkPlan.full(now);
        this.brief = ForkPlan.brief(now);
        this.needsMachine = now.spec.threads() > 1 || !now.spec.allowsForegroundCompilation();
    }

    private static ComparisonId idOf(FigureId key, ComparisonId id, ForkSampler now) {
        String name = now.spec.name(key.name()) + id.name().substring(now.name().length());
        return new ComparisonId(name, null, null, id.params(), id.baseline(), id.candidate());
    }

    void use(PairingMode schedule, @Nullable SharedCore core, Budget run, Lanes sideBySide) {
        lanes = sideBySide;
        staysInterleaved = schedule == PairingMode.AUTO && wasInterleaved(run);
        requested = schedule;
        sharedCore = staysInterleaved ? null : core;
        whyNoDuet = schedule == PairingMode.INTERLEAVED ? "that was asked for" : null;
    }

    boolean compilesInForeground() {
        return started && requested != PairingMode.INTERLEAVED && now.spec.allowsForegroundCompilation();
    }

    PairingMode schedule() {
        return whyNoDuet == null ? PairingMode.DUET : PairingMode.INTERLEAVED;
    }

    @Override
    public String name() {
        return id.name();
    }

    /** Whether it has a pair, or a crash to report. */
    boolean wasReached() {
        return started || old.crash != null || now.crash != null;
    }

    @Override
    public boolean isTouched() {
        return impact.tier() == Impact.Tier.MEASURE;
    }

    @Override
    public long extraNanosOfFullRound() {
        return full.iterations().pairNanos() - brief.iterations().pairNanos();
    }

    @Override
    public boolean shortRound(boolean oldFirst) {
        return round(oldFirst, brief);
    }

    @Override
    public boolean round(boolean oldFirst) {
        return round(oldFirst, full);
    }

    private boolean round(boolean oldFirst, ForkPlan plan) {
        if (old.crash != null || now.crash != null) {
            return false;
        }
        ForkSampler first = oldFirst ? old : now;
        ForkSampler second = oldFirst ? now : old;
        if (lanes.count() > 1 && !needsMachine) {
            needsMachine = !lanes.beside(() -> runBesideOthers(first, second, plan));
            if (!needsMachine) {
                return true;
            }
        }
        return lanes.alone(() -> requested == PairingMode.INTERLEAVED
                ? runApart(first, second, plan)
                : runInLockstep(first, second, plan));
    }

    private void keep(ForkSampler first, ForkResult ofFirst, ForkResult ofSecond, ForkPlan plan) {
        Map<FigureId, Figure> olds = (first == old ? ofFirst : ofSecond).values();
        Map<FigureId, Figure> news = (first == old ? ofSecond : ofFirst).values();
        boolean startsFull = !plan.isShort() && !startedFull;
        if (!started || startsFull) {
            started = true;
            startedFull = startsFull;
            // The sub-scores, the units and the floors are known only once a fork has run.
            track(olds, news);
            if (startsFull && compilesInForeground() && isCompared(ForkResult.SCORE)) {
                startCrossCheck(ForkResult.SCORE, "in whole iterations and without -Xbatch");
            }
        }
        if (plan.isShort()) {
            addShort(olds, news, schedule());
        } else {
            add(olds, news, schedule());
        }
    }

    private boolean runApart(ForkSampler first, ForkSampler second, ForkPlan plan) {
        if (!started && first == now) {
            return runApart(old, now, plan); // The old version's time is needed to see that the new one hangs.
        }
        ForkResult ofFirst = first.runAlone(plan);
        ForkResult ofSecond = second.runAlone(plan);
        if (ofFirst == null || ofSecond == null) {
            return false;
        }
        keep(first, ofFirst, ofSecond, plan);
        return true;
    }

    private boolean runApartFromNowOn(ForkSampler first, ForkSampler second, ForkPlan plan, String why) {
        requested = PairingMode.INTERLEAVED;
        stopCrossChecks();
        whyNoDuet = why;
        note = "each fork ran alone, since " + why;
        return runApart(first, second, plan);
    }

    /**
     * With -Xbatch all forks of a jar get the same machine code, which may not be the usual one. Short turns start with cold
     * caches, and on a crowded machine make light of a sleep. This pair has neither.
     */
    @Override
    public boolean crossCheck(boolean oldFirst) {
        return lanes.alone(() -> runPlain(oldFirst));
    }

    private boolean runPlain(boolean oldFirst) {
        try {
            Lockstep.Pair pair = runTogether(oldFirst ? old : now, oldFirst ? now : old, full, true);
            if (pair == null) {
                return false;
            }
            addPlain(
                    (oldFirst ? pair.first() : pair.second()).values(),
                    (oldFirst ? pair.second() : pair.first()).values());
            return true;
        } catch (Fork.Blocked e) {
            return false;
        } catch (Fork.Crash e) {
            (e.jar == old.jar ? old : now).crashed(e);
            return false;
        }
    }

    private Lockstep.@Nullable Pair runTogether(ForkSampler first, ForkSampler second, ForkPlan plan, boolean plain)
            throws Fork.Crash {
        try (Fork one = new Fork(first.jar, first.spec.withIterations(plan.iterations()), !plain, plan.jvmOptions());
                Fork other = new Fork(
                        second.jar, second.spec.withIterations(plan.iterations()), !plain, plan.jvmOptions())) {
            return Lockstep.together(
                    one,
                    other,
                    plan.warmUp(),
                    plan.isShort() ? RoundBudget.SHORT : budget,
                    sharedCore,
                    requested == PairingMode.DUET,
                    plain);
        }
    }

    /** False, with nothing kept, if it may have needed other cores, or something that another benchmark held. */
    private boolean runBesideOthers(ForkSampler first, ForkSampler second, ForkPlan plan) {
        try {
            Lockstep.Pair pair = runTogether(first, second, plan, false);
            if (pair == null || pair.whyNoDuet() != null) {
                return false;
            }
            keep(first, second, pair, plan);
            return true;
        } catch (Fork.Crash e) {
            return false;
        }
    }

    private boolean runInLockstep(ForkSampler first, ForkSampler second, ForkPlan plan) {
        Lockstep.Pair pair;
        try {
            pair = runTogether(first, second, plan, false);
        } catch (Fork.Crash e) {
            if (!plan.jvmOptions().isEmpty()) {
                // The benchmark's own options may rule out those of a short round.
                brief = plan.withJvmOptions(List.of());
                return runInLockstep(first, second, brief);
            }
            // Forks that need one port or file fail in their first round. A true crash happens again in a fork that
            // runs alone.
            if (!started || e instanceof Fork.Blocked) {
                return runApartFromNowOn(first, second, plan, "two forks could not run at once: " + e.getMessage());
            }
            (e.jar == old.jar ? old : now).crashed(e);
            return false;
        }
        if (pair == null) {
            return runApartFromNowOn(first, second, plan, "its threads go on working between iterations");
        }
        keep(first, second, pair, plan);
        return true;
    }

    private void keep(ForkSampler first, ForkSampler second, Lockstep.Pair pair, ForkPlan plan) {
        whyNoDuet = staysInterleaved ? WAS_INTERLEAVED : pair.whyNoDuet();
        note = pair.note();
        heapGrew |= pair.heapGrew() && !plan.isShort();
        shortened |= pair.shortened();
        first.keep(pair.first(), plan);
        second.keep(pair.second(), plan);
        keep(first, pair.first(), pair.second(), plan);
    }

    @Override
    protected Comparison withDoubts(FigureId key, Comparison row) {
        boolean steady = old.unsteadiness().isEmpty() && now.unsteadiness().isEmpty();
        return steady || key.metric() != Metric.SCORE ? row : row.undecided("its speed was not steady");
    }

    @Override
    protected List<String> notes(FigureId key) {
        List<String> notes = new ArrayList<>();
        if (!key.equals(ForkResult.SCORE)) {
            return notes;
        }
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
        return notes;
    }
}
