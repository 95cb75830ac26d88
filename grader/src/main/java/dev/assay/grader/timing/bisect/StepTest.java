package dev.assay.grader.timing.bisect;

import dev.assay.grader.model.Bisection.Result;
import dev.assay.grader.timing.bisect.CommitSamples.CommitPair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/**
 * Answers questions about one series, and measures on until it can. A commit's <em>level</em> is its cost over the good
 * commit's. A <em>step</em> is a rise that is large enough to count.
 */
final class StepTest {
    private final CommitSamples samples;
    private final String good;
    private final Series series;

    /** The logarithm of the whole slowdown, as it was first measured. */
    private final double total;

    /** The logarithm of the smallest step. */
    private double smallest;

    private boolean countsSmallSteps;

    /** Whether a rise is a step. */
    enum Answer {
        YES,
        NO,
        UNKNOWN
    }

    /** The bad commit must have been timed against the good one. */
    StepTest(CommitSamples samples, String good, String bad, Series series) {
        this.samples = samples;
        this.good = good;
        this.series = series;
        total = level(bad).centre();
        // Real commits move a timing by a few per cent for no reason that anyone could fix, such as the layout of code.
        smallest = Math.max(total / 10, Math.min(total / 3, samples.logThreshold(toGood(bad))));
    }

    /** As a fraction. */
    double smallestStep() {
        return Math.expm1(smallest);
    }

    /** Once one step is known not to be the whole slowdown, smaller steps count too, so that no candidate is left out. */
    void countSmallSteps() {
        smallest /= countsSmallSteps ? 1 : 2;
        countsSmallSteps = true;
    }

    /** Times a commit, if that is still to be done. False if it has to be skipped. */
    boolean isMeasurable(String commit) throws IOException {
        if (commit.equals(good) || samples.isMeasurable(toGood(commit))) {
            return true;
        }
        samples.decide(toGood(commit), Result.SKIPPED);
        return false;
    }

    /** A commit is like the end that it is nearer to, once its interval excludes the other end. */
    Result place(String commit, String fast, String slow) throws IOException {
        if (!isMeasurable(commit)) {
            return Result.SKIPPED;
        }
        Result result = Result.INCONCLUSIVE;
        do {
            LogRatio own = level(commit);
            double low = level(fast).centre();
            double high = level(slow).centre();
            boolean nearerToSlow = own.centre() > (low + high) / 2;
            if (nearerToSlow ? own.low() > low : own.high() < high) {
                result = nearerToSlow ? Result.BAD : Result.GOOD;
            }
        } while (result == Result.INCONCLUSIVE && samples.measureOn(toGood(commit)));
        samples.decide(toGood(commit), result);
        return result;
    }

    /** Records whether a merged branch is slower at its tip than where it was forked. Both must be measurable. */
    boolean placeBranch(String fork, String tip) throws IOException {
        boolean slower = rises(fork, tip);
        if (!fork.equals(good)) {
            samples.decideOnce(toGood(fork), Result.GOOD);
        }
        samples.decide(toGood(tip), slower ? Result.BAD : Result.GOOD);
        return slower;
    }

    /** Times two commits against each other, and says whether there is a step between them. */
    boolean confirm(String before, String commit) throws IOException {
        CommitPair pair = pair(before, commit);
        // Pairs that exist already are those that chose this commit, or that failed to confirm it.
        if (samples.has(pair)) {
            samples.measureOn(pair);
        }
        if (!samples.isMeasurable(pair)) {
            samples.decide(pair, Result.SKIPPED);
            return false;
        }
        Answer answer = isStep(() -> change(pair), List.of(pair));
        samples.decide(
                pair,
                switch (answer) {
                    case YES -> Result.CONFIRMED;
                    case NO -> Result.NOT_CONFIRMED;
                    case UNKNOWN -> Result.INCONCLUSIVE;
                });
        return answer == Answer.YES;
    }

    /** Gives a commit's level one more batch. */
    void measureAgain(String commit) throws IOException {
        if (!commit.equals(good)) {
            samples.measureOn(toGood(commit));
        }
    }

    /** Whether a step is left of the rise from {@code from} to {@code to}, after the part that has been timed directly. */
    Answer hasRest(String from, String to, Slowdown part) throws IOException {
        if (from.equals(part.before()) && to.equals(part.last())) {
            return Answer.NO;
        }
        CommitPair pair = pair(part.before(), part.last());
        if (!samples.isMeasurable(pair)) {
            return Answer.YES;
        }
        Supplier<LogRatio> rest = () -> rise(from, to).minus(change(pair));
        List<CommitPair> sources = List.of(toGood(from), toGood(to), pair);
        Answer answer = isStep(rest, sources);
        if (answer != Answer.YES) {
            return answer;
        }
        // A false alarm here would withhold a right answer, so it must last through more pairs.
        samples.measureOn(pair);
        measureAgain(to);
        return isStep(rest, sources);
    }

    boolean rises(String from, String to) throws IOException {
        return !from.equals(to) && isStep(() -> rise(from, to), List.of(toGood(from), toGood(to))) == Answer.YES;
    }

    /** Whether a commit is a step faster than an earlier one. It measures on only if the pairs so far suggest that. */
    boolean falls(String from, String to) throws IOException {
        return rise(to, from).centre() > smallest && rises(to, from);
    }

    /** The share of the rise from {@code before} to {@code commit} that is left at {@code later}. */
    double shareLeft(String before, String commit, String later) {
        return rise(before, later).centre() / rise(before, commit).centre();
    }

    /** Whether confirmed steps make up the rise of a range, as far as the pairs so far show. */
    boolean isMadeUpOf(Range range, List<Slowdown> steps) {
        LogRatio rise = rise(range.before(), range.last());
        LogRatio rest = rise;
        for (Slowdown step : steps) {
            rest = rest.minus(change(pair(step.before(), step.last())));
        }
        return rest.centre() <= rise.centre() / 2 && (rest.centre() <= smallest || rest.low() <= 0);
    }

    /** Whether a commit is already known to be at the level of {@code end}. */
    boolean isLevelWith(String commit, String end) {
        if (!samples.has(toGood(commit))) {
            return false;
        }
        LogRatio difference = rise(end, commit);
        return Math.abs(difference.centre()) < smallest / 3 && difference.margin() < smallest;
    }

    /** Measures on, always where the interval is widest, until a difference is clearly a step or clearly none. */
    private Answer isStep(Supplier<LogRatio> difference, List<CommitPair> sources) throws IOException {
        List<CommitPair> improvable = new ArrayList<>(sources);
        improvable.removeIf(pair -> !samples.has(pair));
        while (true) {
            LogRatio size = difference.get();
            if (size.centre() > smallest ? size.low() > 0 : size.high() < Math.max(1.5 * smallest, total / 4)) {
                return size.centre() > smallest ? Answer.YES : Answer.NO;
            }
            if (improvable.isEmpty()) {
                return Answer.UNKNOWN;
            }
            improvable.sort(Comparator.comparingDouble(pair -> -change(pair).margin()));
            if (!samples.measureOn(improvable.get(0))) {
                improvable.remove(0);
            }
        }
    }

    private CommitPair pair(String old, String now) {
        return new CommitPair(old, now, series);
    }

    private CommitPair toGood(String commit) {
        return pair(good, commit);
    }

    private LogRatio change(CommitPair pair) {
        return samples.change(pair);
    }

    private LogRatio level(String commit) {
        return commit.equals(good) ? LogRatio.ZERO : change(toGood(commit));
    }

    private LogRatio rise(String from, String to) {
        return level(to).minus(level(from));
    }
}
