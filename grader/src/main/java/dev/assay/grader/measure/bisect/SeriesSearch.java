package dev.assay.grader.measure.bisect;

import dev.assay.grader.measure.bisect.Timings.CommitPair;
import dev.assay.grader.model.Bisection.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * Finds where one series became slower.
 *
 * <p>A commit's <em>level</em> is its cost over the good commit's. Halving a range by levels ends at two neighbours,
 * which are then timed against each other. If their difference is not the whole slowdown, the ranges before and after
 * them are searched in the same way.
 */
final class SeriesSearch {
    /** After this many inconclusive commits, the noise is too large for more of them to help. */
    private static final int MAX_INCONCLUSIVE = 3;

    /** The most ranges that are halved. Any further range is given as it is. */
    private static final int MAX_RANGES = 8;

    /** What was found so far. */
    final List<Slowdown> found = new ArrayList<>();

    final List<String> notes = new ArrayList<>();

    /** The ranges that are being searched, or that wait for it. */
    private final List<Range> open = new ArrayList<>();

    private final Project project;
    private final Timings timings;
    private final String good;
    private final Series series;

    /** The logarithm of the whole slowdown, as it was first measured. */
    private final double total;

    /** A smaller part of the slowdown is not a step of its own. */
    private double tolerance;

    private boolean looksCloser;

    private int inconclusive;
    private int ranges;

    /**
     * Commits among which a part of the slowdown came.
     *
     * @param before the commit before the first of them
     * @param confirmed whether the last of them was shown to be slower than {@code before}
     */
    record Slowdown(String before, List<String> commits, boolean confirmed) {
        String last() {
            return commits.get(commits.size() - 1);
        }
    }

    /** The commits of a line after index {@code low}, up to {@code high}. */
    private static final class Range {
        final List<String> line;
        int low;
        int high;

        Range(List<String> line, int low, int high) {
            this.line = line;
            this.low = low;
            this.high = high;
        }

        String first() {
            return line.get(low);
        }

        String last() {
            return line.get(high);
        }

        Slowdown slowdown(boolean confirmed) {
            return new Slowdown(first(), List.copyOf(line.subList(low + 1, high + 1)), confirmed);
        }
    }

    /** Whether a difference is large enough to be a step. */
    private enum Answer {
        YES,
        NO,
        UNKNOWN
    }

    /** The bad commit must have been timed against the good one. */
    SeriesSearch(Project project, Timings timings, String good, String bad, Series series) {
        this.project = project;
        this.timings = timings;
        this.good = good;
        this.series = series;
        total = level(bad).centre();
        // Real commits move a timing by a few per cent for no reason that anyone could fix, such as the layout of code.
        tolerance =
                Math.max(total / 10, Math.min(total / 3, timings.pool(key(bad)).logThreshold()));
    }

    /** {@code line} goes from the good commit to the bad one. */
    void run(List<String> line) throws IOException {
        search(opened(line, 0, line.size() - 1));
    }

    /** After an interruption: the ranges that were not finished. */
    List<Slowdown> unfinished() {
        return open.stream().map(range -> range.slowdown(false)).toList();
    }

    /** The smallest step, as a fraction. */
    double threshold() {
        return Math.expm1(tolerance);
    }

    /** Whether the step from {@code before} to {@code commit} may be the whole slowdown up to {@code bad}. */
    boolean isExplainedBy(String before, String commit, String bad) throws IOException {
        CommitPair step = new CommitPair(before, commit, series);
        return timings.isMeasurable(step) && hasRest(good, bad, step) != Answer.YES;
    }

    private Range opened(List<String> line, int low, int high) {
        Range range = new Range(line, low, high);
        open.add(range);
        return range;
    }

    private void search(Range range) throws IOException {
        Range whole = new Range(range.line, range.low, range.high);
        if (++ranges > MAX_RANGES) {
            found.add(whole.slowdown(false));
            open.remove(range);
            return;
        }
        narrow(range);
        CommitPair step = new CommitPair(range.first(), range.last(), series);
        boolean confirmed = confirm(step);
        List<Range> sides = List.of();
        if (!confirmed) {
            // One of the two may have been put on the wrong side.
            for (String commit : List.of(range.first(), range.last())) {
                if (!commit.equals(good) && !key(commit).equals(step)) {
                    timings.measureOn(key(commit));
                }
            }
            lookCloser();
            confirmed = timings.has(step) && judge(step);
            sides = risingSides(whole, range);
        } else {
            Answer rest = hasRest(whole.first(), whole.last(), step);
            if (rest == Answer.YES) {
                lookCloser();
            }
            sides = rest == Answer.NO ? sides : risingSides(whole, range);
        }
        int before = found.size();
        if (confirmed && !searchMergedBranches(range, step)) {
            found.add(range.slowdown(true));
        }
        open.remove(range);
        for (Range side : sides) {
            search(side);
        }
        addDrift(whole, found.subList(before, found.size()));
    }

    /**
     * Unless confirmed steps make up the rise of a range, its level has drifted. Any commit may have a part in that, also
     * where it rises too little to be searched.
     *
     * @param inside what was found in the range, which is changed
     */
    private void addDrift(Range whole, List<Slowdown> inside) {
        boolean unconfirmed = inside.removeIf(one -> !one.confirmed());
        LogRatio rise = rise(whole.first(), whole.last());
        LogRatio rest = rise;
        for (Slowdown one : inside) {
            rest = rest.minus(change(new CommitPair(one.before(), one.last(), series)));
        }
        if (unconfirmed || inside.isEmpty() || rest.centre() > rise.centre() / 2 || (rest.centre() > tolerance && rest.low() > 0)) {
            inside.add(trimmed(whole).slowdown(false));
        }
    }

    /** Once one step is known not to be the whole slowdown, smaller steps count too, so that no candidate is left out. */
    private void lookCloser() {
        tolerance /= looksCloser ? 1 : 2;
        looksCloser = true;
    }

    /** Halves the range until no commit inside it can be placed. */
    private void narrow(Range range) throws IOException {
        String fast = range.first();
        String slow = range.last();
        TreeSet<Integer> passed = new TreeSet<>();
        for (int next = pick(range, passed); next >= 0 && inconclusive < MAX_INCONCLUSIVE; next = pick(range, passed)) {
            Result result = place(range.line.get(next), fast, slow);
            timings.decide(key(range.line.get(next)), result);
            if (result == Result.GOOD) {
                range.low = next;
            } else if (result == Result.BAD) {
                range.high = next;
            } else {
                passed.add(next);
                inconclusive += result == Result.INCONCLUSIVE ? 1 : 0;
            }
        }
    }

    /** The middle of the longest run of untried commits, since broken commits come in runs too. -1 if there is none. */
    private static int pick(Range range, SortedSet<Integer> passed) {
        List<Integer> ends = new ArrayList<>(passed.subSet(range.low, range.high));
        ends.add(range.high);
        int best = -1;
        int longest = 1;
        int start = range.low;
        for (int end : ends) {
            if (end - start > longest) {
                longest = end - start;
                best = (start + end) / 2;
            }
            start = end;
        }
        return best;
    }

    /** A commit is like the end that it is nearer to, once its interval excludes the other end. */
    private Result place(String commit, String fast, String slow) throws IOException {
        if (!timings.isMeasurable(key(commit))) {
            return Result.SKIPPED;
        }
        do {
            LogRatio own = level(commit);
            double low = level(fast).centre();
            double high = level(slow).centre();
            if (own.centre() > (low + high) / 2 ? own.low() > low : own.high() < high) {
                return own.centre() > (low + high) / 2 ? Result.BAD : Result.GOOD;
            }
        } while (timings.measureOn(key(commit)));
        return Result.INCONCLUSIVE;
    }

    private boolean confirm(CommitPair step) throws IOException {
        // Against the good commit, the pairs so far are those that chose this commit. They need a second opinion.
        if (timings.has(step)) {
            timings.measureOn(step);
        }
        if (!timings.isMeasurable(step)) {
            timings.decide(step, Result.SKIPPED);
            return false;
        }
        return judge(step);
    }

    private boolean judge(CommitPair step) throws IOException {
        Answer answer = isStep(() -> change(step), List.of(step));
        timings.decide(
                step,
                switch (answer) {
                    case YES -> Result.CONFIRMED;
                    case NO -> Result.NOT_CONFIRMED;
                    case UNKNOWN -> Result.INCONCLUSIVE;
                });
        return answer == Answer.YES;
    }

    private Answer hasRest(String from, String to, CommitPair step) throws IOException {
        return from.equals(step.old()) && to.equals(step.now())
                ? Answer.NO
                : isStep(() -> rise(from, to).minus(change(step)), List.of(key(from), key(to), step));
    }

    /** Those of the ranges before and after {@code middle} in which the level rises too. They are opened. */
    private List<Range> risingSides(Range whole, Range middle) throws IOException {
        List<Range> sides = new ArrayList<>();
        if (rises(whole.first(), middle.first())) {
            sides.add(opened(whole.line, whole.low, middle.low));
        }
        if (rises(middle.last(), whole.last())) {
            sides.add(opened(whole.line, middle.high, whole.high));
        }
        return sides;
    }

    private boolean rises(String from, String to) throws IOException {
        return !from.equals(to) && isStep(() -> rise(from, to), List.of(key(from), key(to))) == Answer.YES;
    }

    /** Measures on, always where the interval is widest, until a difference is clearly a step or clearly none. */
    private Answer isStep(Supplier<LogRatio> difference, List<CommitPair> sources) throws IOException {
        List<CommitPair> improvable = new ArrayList<>(sources);
        improvable.removeIf(key -> !timings.has(key));
        while (true) {
            LogRatio size = difference.get();
            if (size.centre() > tolerance ? size.low() > 0 : size.high() < Math.max(1.5 * tolerance, total / 4)) {
                return size.centre() > tolerance ? Answer.YES : Answer.NO;
            }
            if (improvable.isEmpty()) {
                return Answer.UNKNOWN;
            }
            improvable.sort(Comparator.comparingDouble(key -> -change(key).margin()));
            if (!timings.measureOn(improvable.get(0))) {
                improvable.remove(0);
            }
        }
    }

    /** The range, without the commits at each end that were measured to be at that end's level. */
    private Range trimmed(Range whole) {
        Range range = new Range(whole.line, whole.low, whole.high);
        for (int i = whole.low + 1; i < whole.high; i++) {
            range.low = isLevel(whole.line.get(i), whole.first()) ? i : range.low;
        }
        for (int i = whole.high - 1; i > range.low; i--) {
            range.high = isLevel(whole.line.get(i), whole.last()) ? i : range.high;
        }
        return range;
    }

    private boolean isLevel(String commit, String end) {
        if (!timings.has(key(commit))) {
            return false;
        }
        LogRatio difference = rise(end, commit);
        return Math.abs(difference.centre()) < tolerance / 3 && difference.margin() < total / 2;
    }

    /** If the step is a merge, looks for it in the merged branches. Returns whether it was found there. */
    private boolean searchMergedBranches(Range range, CommitPair step) throws IOException {
        List<List<String>> branches =
                range.high - range.low == 1 ? project.mergedBranches(step.now(), step.old()) : List.of();
        String merge = project.name(step.now());
        boolean measured = true;
        int before = found.size();
        for (List<String> branch : branches) {
            String fork = branch.get(0);
            String tip = branch.get(branch.size() - 1);
            if (!hasLevel(fork) || !hasLevel(tip)) {
                measured = false;
                continue;
            }
            boolean slower = rises(fork, tip);
            if (!fork.equals(good)) {
                timings.decideOnce(key(fork), Result.GOOD);
            }
            timings.decide(key(tip), slower ? Result.BAD : Result.GOOD);
            if (slower) {
                search(opened(branch, 0, branch.size() - 1));
            }
        }
        // A branch that took in newer work also shows slowdowns that the good commit has already.
        found.subList(before, found.size())
                .removeIf(one -> one.commits().stream().noneMatch(project::isInRange));
        boolean inside = found.size() > before;
        if (inside) {
            notes.add(
                    "The merge " + merge + " brought a slowdown, so the search went on in the branch that it merged.");
        } else if (!branches.isEmpty()) {
            notes.add(
                    measured
                            ? merge + " is a merge, and the merged branch is not slower by itself. The cause is in"
                                    + " how the two sides work together, or in the merge's own changes."
                            : merge + " is a merge. An end of the merged branch cannot be timed, so the cause may be"
                                    + " any commit of that branch.");
        }
        return inside;
    }

    private boolean hasLevel(String commit) throws IOException {
        if (commit.equals(good) || timings.isMeasurable(key(commit))) {
            return true;
        }
        timings.decide(key(commit), Result.SKIPPED);
        return false;
    }

    private CommitPair key(String commit) {
        return new CommitPair(good, commit, series);
    }

    private LogRatio change(CommitPair key) {
        return timings.pool(key).logRatio();
    }

    private LogRatio level(String commit) {
        return commit.equals(good) ? LogRatio.ZERO : change(key(commit));
    }

    private LogRatio rise(String from, String to) {
        return level(to).minus(level(from));
    }
}
