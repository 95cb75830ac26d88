package dev.assay.grader.timing.jmh;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Metric;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.ComparisonId;
import dev.assay.grader.timing.FigureId;
import dev.assay.grader.timing.PairedBenchmark;
import dev.assay.grader.timing.PairingMode;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.changes.Impact;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One benchmark in two jars. A round is one fork of each, and both follow the new jar's plan of iterations. */
final class ForkPairs extends PairedBenchmark {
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
    private final Iterations iterations;
    private PairingMode requested = PairingMode.INTERLEAVED;
    private @Nullable SharedCore sharedCore;
    private boolean staysInterleaved;
    private boolean started;
    private boolean heapGrew;
    private boolean shortened;

    ForkPairs(ComparisonId id, ForkSampler old, ForkSampler now, Thresholds thresholds) {
        super(new Sides(old, now, key -> idOf(key, id, now), thresholds, true));
        this.id = id;
        this.old = old;
        this.now = now;
        this.iterations = now.spec.iterations();
    }

    private static ComparisonId idOf(FigureId key, ComparisonId id, ForkSampler now) {
        String name = now.spec.name(key.name()) + id.name().substring(now.name().length());
        return new ComparisonId(name, null, null, id.params(), id.baseline(), id.candidate());
    }

    void use(PairingMode schedule, @Nullable SharedCore core, Budget run) {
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

    @Override
    public boolean round(boolean oldFirst) {
        if (old.crash != null || now.crash != null) {
            return false;
        }
        ForkSampler first = oldFirst ? old : now;
        ForkSampler second = oldFirst ? now : old;
        if (!(requested == PairingMode.INTERLEAVED ? runApart(first, second) : runInLockstep(first, second))) {
            return false;
        }
        if (!started) {
            started = true;
            // The sub-scores, the units and the floors are known only once a fork has run.
            track(old.latest(), now.latest());
            if (compilesInForeground() && isCompared(ForkResult.SCORE)) {
                startCrossCheck(ForkResult.SCORE, "in whole iterations and without -Xbatch");
            }
        }
        add(old.latest(), now.latest(), schedule());
        return true;
    }

    private boolean runApart(ForkSampler first, ForkSampler second) {
        if (!started && first == now) {
            return runApart(old, now); // The old version's time is needed to see that the new one hangs.
        }
        boolean ran = first.runAlone(iterations) != null;
        return second.runAlone(iterations) != null && ran;
    }

    private boolean runApartFromNowOn(ForkSampler first, ForkSampler second, String why) {
        requested = PairingMode.INTERLEAVED;
        stopCrossChecks();
        whyNoDuet = why;
        note = "each fork ran alone, since " + why;
        return runApart(first, second);
    }

    /**
     * With -Xbatch all forks of a jar get the same machine code, which may not be the usual one. Short turns start with cold
     * caches, and on a crowded machine make light of a sleep. This pair has neither.
     */
    @Override
    public boolean crossCheck(boolean oldFirst) {
        try {
            Lockstep.Pair pair = runTogether(oldFirst ? old : now, oldFirst ? now : old, true);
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

    private Lockstep.@Nullable Pair runTogether(ForkSampler first, ForkSampler second, boolean plain)
            throws Fork.Crash {
        try (Fork one = new Fork(first.jar, first.spec.withIterations(iterations), !plain);
                Fork other = new Fork(second.jar, second.spec.withIterations(iterations), !plain)) {
            return Lockstep.together(one, other, now.warmUp, budget, sharedCore, requested == PairingMode.DUET, plain);
        }
    }

    private boolean runInLockstep(ForkSampler first, ForkSampler second) {
        Lockstep.Pair pair;
        try {
            pair = runTogether(first, second, false);
        } catch (Fork.Crash e) {
            // Forks that need one port or file fail in their first round. A true crash happens again in a fork that
            // runs alone.
            if (!started || e instanceof Fork.Blocked) {
                return runApartFromNowOn(first, second, "two forks could not run at once: " + e.getMessage());
            }
            (e.jar == old.jar ? old : now).crashed(e);
            return false;
        }
        if (pair == null) {
            return runApartFromNowOn(first, second, "its threads go on working between iterations");
        }
        whyNoDuet = staysInterleaved ? WAS_INTERLEAVED : pair.whyNoDuet();
        note = pair.note();
        heapGrew |= pair.heapGrew();
        shortened |= pair.shortened();
        first.forks.add(pair.first());
        second.forks.add(pair.second());
        return true;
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
