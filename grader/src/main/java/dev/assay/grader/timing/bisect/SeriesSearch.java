package dev.assay.grader.timing.bisect;

import dev.assay.grader.model.Bisection.Result;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds where one series became slower.
 *
 * <p>Halving a range by {@link StepTest} ends at two neighbours, which are then timed against each other. If their
 * difference is not the whole slowdown, the ranges before and after them are searched in the same way. A step that a
 * later commit undid is passed over.
 */
final class SeriesSearch {
    /** After this many inconclusive commits, the noise is too large for more of them to help. */
    private static final int MAX_INCONCLUSIVE = 3;

    /** The most ranges that are halved. Any further range is given as it is. */
    private static final int MAX_RANGES = 8;

    /** If less than this share of a step is left, the rest may as well come from any commit that the step hid. */
    private static final double LEAST_SHARE_LEFT = 0.25;

    /** What was found so far. */
    final List<Slowdown> found = new ArrayList<>();

    final List<String> notes = new ArrayList<>();

    /** The ranges that are being searched, or that wait for it. */
    private final List<Range> open = new ArrayList<>();

    private final CommitTimer project;
    private final StepTest levels;
    private int inconclusive;
    private int ranges;

    SeriesSearch(CommitTimer project, StepTest levels) {
        this.project = project;
        this.levels = levels;
    }

    /** {@code line} goes from the good commit to the bad one. */
    void run(List<String> line) throws IOException {
        search(opened(line, 0, line.size() - 1));
    }

    /** After an interruption: the ranges that were not finished. */
    List<Slowdown> unfinished() {
        return open.stream().map(range -> range.slowdown(false)).toList();
    }

    private Range opened(List<String> line, int low, int high) {
        Range range = new Range(line, low, high);
        open.add(range);
        return range;
    }

    private void search(Range range) throws IOException {
        if (++ranges > MAX_RANGES) {
            found.add(range.slowdown(false));
            open.remove(range);
            return;
        }
        Range whole = range.copy();
        do {
            narrow(range, whole);
        } while (movePastUndone(range, whole));
        boolean confirmed = levels.confirm(range.before(), range.last());
        StepTest.Answer rest =
                confirmed ? levels.hasRest(whole.before(), whole.last(), range.slowdown(true)) : StepTest.Answer.YES;
        if (rest == StepTest.Answer.YES) {
            levels.countSmallSteps();
        }
        if (!confirmed) {
            // The step may be a small one, or one of the two commits may have been put on the wrong side.
            levels.measureAgain(range.before());
            levels.measureAgain(range.last());
            confirmed = levels.confirm(range.before(), range.last());
        }
        List<Range> sides = rest == StepTest.Answer.NO ? List.of() : risingSides(whole, range);
        int earlier = found.size();
        if (confirmed && !searchMergedBranches(range)) {
            found.add(range.slowdown(true));
        }
        open.remove(range);
        for (Range side : sides) {
            search(side);
        }
        // If the level drifts, any commit may have a part in that, also where it rises too little to be searched.
        List<Slowdown> inside = found.subList(earlier, found.size());
        if (rest != StepTest.Answer.NO
                && (inside.removeIf(one -> !one.confirmed())
                        || inside.isEmpty()
                        || !levels.isMadeUpOf(whole, inside))) {
            found.add(trimmed(whole).slowdown(false));
        }
    }

    /** Halves the range until no commit inside it can be placed. */
    private void narrow(Range range, Range whole) throws IOException {
        SortedSet<Integer> tried = new TreeSet<>();
        for (int next = range.middle(tried); next >= 0 && inconclusive < MAX_INCONCLUSIVE; next = range.middle(tried)) {
            Result result = place(next, whole);
            if (result == Result.GOOD) {
                range.low = next;
            } else if (result == Result.BAD) {
                range.high = next;
            } else {
                tried.add(next);
                inconclusive += result == Result.INCONCLUSIVE ? 1 : 0;
            }
        }
    }

    private Result place(int index, Range whole) throws IOException {
        return levels.place(whole.line.get(index), whole.before(), whole.last());
    }

    /**
     * Halving finds any place where the level rises, also one that was undone. So this times later commits. If one
     * is fast again, the range moves behind it.
     *
     * @return whether the range moved
     */
    private boolean movePastUndone(Range range, Range whole) throws IOException {
        for (int later : inconclusive < MAX_INCONCLUSIVE ? probes(range, whole) : List.<Integer>of()) {
            Result result = place(later, whole);
            if (result == Result.GOOD && levels.falls(range.last(), range.line.get(later))) {
                return moveBehind(later, range, whole);
            }
            if (result == Result.INCONCLUSIVE) {
                break;
            }
        }
        return levels.falls(range.last(), whole.last()) && followFall(range, whole);
    }

    /** The commits that say that they revert the range's last, and those 1, 2, 4, … places after it, as a repair mostly comes soon. */
    private List<Integer> probes(Range range, Range whole) {
        List<Integer> probes = new ArrayList<>();
        for (int later = range.high + 1; later < whole.high; later++) {
            if (project.reverts(range.line.get(later), range.last())) {
                probes.add(0, later);
            } else if (Integer.bitCount(later - range.high) == 1) {
                probes.add(later);
            }
        }
        return probes;
    }

    /** The range ends far above the whole slowdown. Finds where the level came down, and returns whether the range moved. */
    private boolean followFall(Range range, Range whole) throws IOException {
        Range fall = new Range(range.line, range.high, whole.high);
        SortedSet<Integer> skipped = new TreeSet<>();
        for (int next = fall.middle(skipped); next >= 0; next = fall.middle(skipped)) {
            Result result = place(next, whole);
            if (result == Result.SKIPPED) {
                skipped.add(next);
            } else if (levels.falls(range.line.get(next), whole.last())) {
                fall.low = next;
            } else if (result == Result.GOOD) {
                return moveBehind(next, range, whole);
            } else {
                fall.high = next;
            }
        }
        boolean little = levels.shareLeft(range.before(), range.last(), fall.last()) < LEAST_SHARE_LEFT;
        notes.add("By " + project.name(fall.last()) + ", " + (little ? "most" : "a part") + " of the slowdown at "
                + project.name(range.last()) + " was gone."
                + (little ? " The rest may come from either commit, or from one between them." : ""));
        if (little) {
            range.high = fall.high;
        }
        return false;
    }

    private boolean moveBehind(int fast, Range range, Range whole) {
        notes.add(project.name(range.last()) + " was slow too, but " + project.name(range.line.get(fast))
                + " was fast again, so the search went on after that.");
        range.low = fast;
        range.high = whole.high;
        return true;
    }

    /** Those of the ranges before and after {@code middle} in which the level rises too. They are opened. */
    private List<Range> risingSides(Range whole, Range middle) throws IOException {
        List<Range> sides = new ArrayList<>();
        if (levels.rises(whole.before(), middle.before())) {
            sides.add(opened(whole.line, whole.low, middle.low));
        }
        if (levels.rises(middle.last(), whole.last())) {
            sides.add(opened(whole.line, middle.high, whole.high));
        }
        return sides;
    }

    /** The range, without the commits at each end that were measured to be at that end's level. */
    private Range trimmed(Range whole) {
        Range range = whole.copy();
        for (int i = whole.low + 1; i < whole.high; i++) {
            range.low = levels.isLevelWith(whole.line.get(i), whole.before()) ? i : range.low;
        }
        for (int i = whole.high - 1; i > range.low; i--) {
            range.high = levels.isLevelWith(whole.line.get(i), whole.last()) ? i : range.high;
        }
        return range;
    }

    /** If the range is one merge, looks for its step in the merged branches. Returns whether it was found there. */
    private boolean searchMergedBranches(Range range) throws IOException {
        List<List<String>> branches =
                range.high - range.low == 1 ? project.mergedBranches(range.last(), range.before()) : List.of();
        boolean measured = true;
        int earlier = found.size();
        for (List<String> branch : branches) {
            String fork = branch.get(0);
            String tip = branch.get(branch.size() - 1);
            if (!levels.isMeasurable(fork) || !levels.isMeasurable(tip)) {
                measured = false;
            } else if (levels.placeBranch(fork, tip)) {
                search(opened(branch, 0, branch.size() - 1));
            }
        }
        // A branch that took in newer work also shows slowdowns that the good commit has already.
        found.subList(earlier, found.size())
                .removeIf(one -> one.commits().stream().noneMatch(project::isInRange));
        String merge = project.name(range.last());
        if (found.size() > earlier) {
            notes.add(
                    "The merge " + merge + " brought a slowdown, so the search went on in the branch that it merged.");
        } else if (!measured) {
            notes.add(merge + " is a merge. An end of the merged branch cannot be timed, so the cause may be any commit"
                    + " of that branch.");
        } else if (!branches.isEmpty()) {
            notes.add(merge + " is a merge, and the merged branch is not slower by itself. The cause is in how the two"
                    + " sides work together, or in the merge's own changes.");
        }
        return found.size() > earlier;
    }
}
