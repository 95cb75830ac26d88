package dev.assay.grader.validate;

import dev.assay.grader.batch.GroupSkips;
import dev.assay.grader.batch.SkipRule;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExpectationTracker;
import dev.assay.grader.suite.Suite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Skips an example solution's cases once they can no longer change whether it does what is expected. It serves one run. */
final class StopWhenDecided implements SkipRule {
    private static final String SETTLED = "its result was already settled";

    private final Suite suite;
    private final List<ExpectationTracker> watches = new ArrayList<>();
    private final Set<ExpectationTracker> measured = new HashSet<>();
    private final @Nullable SkipRule groups;
    private final double extension;
    private final boolean needsScore;
    private double limitSeconds;
    private int open;

    /** @param extension how many times its real limit the solution may run for */
    StopWhenDecided(Suite suite, Expectation expectation, double extension) {
        this.suite = suite;
        this.extension = extension;
        expectation.rules().forEach(rule -> watches.add(new ExpectationTracker(rule)));
        Scoring scoring = suite.rules().scoring();
        this.needsScore = (scoring != null && scoring.scored())
                || expectation.rules().stream().anyMatch(rule -> rule.score() != null);
        this.groups = GroupSkips.of(suite, () -> waiting().isEmpty());
        this.open = watches.size();
    }

    @Override
    public void start(double timeLimitSeconds) {
        limitSeconds = ReferenceRun.realLimit(timeLimitSeconds, extension);
    }

    @Override
    public void after(int index, CaseResult raw, Skipper skipper) {
        CaseResult result = extension > 1 ? ReferenceRun.underLimit(raw, limitSeconds) : raw;
        for (ExpectationTracker watch : watches) {
            watch.see(result);
            if (raw.verdict() == Verdict.TLE && watch.covers(raw.caseName())) {
                measured.add(watch);
            }
        }
        if (groups != null) {
            groups.after(index, result, skipper);
        }
        List<ExpectationTracker> waiting = waiting();
        if (result.verdict() == Verdict.JE) {
            skipper.skip(index + 1, Integer.MAX_VALUE, SETTLED);
        } else if (!needsScore && waiting.size() < open) {
            open = waiting.size();
            for (int i = index + 1; i < suite.cases().size(); i++) {
                String name = suite.cases().get(i).name();
                if (waiting.stream().noneMatch(watch -> watch.covers(name))) {
                    skipper.skip(i, i + 1, SETTLED);
                }
            }
        }
    }

    /** The rules that need more runs, for a verdict or for the time limit's margins. A broken rule settles them all. */
    private List<ExpectationTracker> waiting() {
        List<ExpectationTracker> waiting = new ArrayList<>();
        for (ExpectationTracker watch : watches) {
            if (watch.breach() != null) {
                return List.of();
            }
            Expectation.Bound bound = watch.rule().bound();
            if (watch.wantsVerdicts()
                    || bound == Expectation.Bound.LOWER
                    || (bound == Expectation.Bound.UPPER && !measured.contains(watch))) {
                waiting.add(watch);
            }
        }
        return waiting;
    }
}
