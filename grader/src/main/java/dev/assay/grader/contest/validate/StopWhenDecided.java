package dev.assay.grader.contest.validate;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Expectation;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExpectationTracker;
import dev.assay.grader.run.batch.GroupSkips;
import dev.assay.grader.run.batch.SkipRule;
import dev.assay.grader.suite.Suite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Skips a reference solution's cases once they can no longer change whether it does what is expected. It serves one
 * run.
 */
final class StopWhenDecided implements SkipRule {
    private static final String DECIDED =
            "the remaining cases cannot change whether the solution meets its expectation";

    private final Suite suite;
    private final List<ExpectationTracker> trackers = new ArrayList<>();
    private final Set<ExpectationTracker> measured = new HashSet<>();
    private final @Nullable SkipRule groups;
    private final double extension;
    private final boolean needsScore;
    private double limitSeconds;
    private int undecided;

    /** @param extension how many times its real limit the solution may run for */
    StopWhenDecided(Suite suite, Expectation expectation, double extension) {
        this.suite = suite;
        this.extension = extension;
        expectation.rules().forEach(rule -> trackers.add(new ExpectationTracker(rule)));
        Scoring scoring = suite.config().scoring();
        this.needsScore = (scoring != null && scoring.scored())
                || expectation.rules().stream().anyMatch(rule -> rule.score() != null);
        this.groups = GroupSkips.of(suite, () -> waiting().isEmpty());
        this.undecided = trackers.size();
    }

    @Override
    public void start(double timeLimitSeconds) {
        limitSeconds = ReferenceRun.realLimit(timeLimitSeconds, extension);
    }

    @Override
    public boolean expectsTimeLimit() {
        return extension > 1;
    }

    @Override
    public boolean allows(Verdict verdict) {
        return trackers.stream().anyMatch(tracker -> tracker.rule().permitted().contains(verdict));
    }

    @Override
    public void after(int index, CaseResult raw, Skipper skipper) {
        CaseResult result = ReferenceRun.underLimit(
                raw, suite.cases().get(index).caseConfig().limits().scale(limitSeconds), extension);
        for (ExpectationTracker tracker : trackers) {
            tracker.see(result);
            if (raw.verdict() == Verdict.TLE && tracker.covers(raw.caseName())) {
                measured.add(tracker);
            }
        }
        if (groups != null) {
            groups.after(index, result, skipper);
        }
        List<ExpectationTracker> waiting = waiting();
        if (result.verdict() == Verdict.JE) {
            skipper.skip(index + 1, Integer.MAX_VALUE, DECIDED);
        } else if (!needsScore && waiting.size() < undecided) {
            undecided = waiting.size();
            for (int i = index + 1; i < suite.cases().size(); i++) {
                String name = suite.cases().get(i).name();
                if (waiting.stream().noneMatch(tracker -> tracker.covers(name))) {
                    skipper.skip(i, i + 1, DECIDED);
                }
            }
        }
    }

    /** The rules that need more runs, for a verdict or for the time limit's margins. None, once any rule is broken. */
    private List<ExpectationTracker> waiting() {
        List<ExpectationTracker> waiting = new ArrayList<>();
        for (ExpectationTracker tracker : trackers) {
            if (tracker.breach() != null) {
                return List.of();
            }
            Expectation.Bound bound = tracker.rule().bound();
            if (tracker.wantsVerdicts()
                    || bound == Expectation.Bound.LOWER
                    || (bound == Expectation.Bound.UPPER && !measured.contains(tracker))) {
                waiting.add(tracker);
            }
        }
        return waiting;
    }
}
