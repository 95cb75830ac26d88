package dev.assay.grader.timing.bisect;

import static java.util.Objects.requireNonNullElse;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Bisection.Outcome;
import dev.assay.grader.model.Bisection.Result;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Comparison.Status;
import dev.assay.grader.stats.DecisionRule;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.bisect.CommitSamples.CommitPair;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the commit that made benchmarks slower. It follows the clearest regression first, and then any other that the
 * commits found so far do not explain.
 */
public final class CommitSearch {
    private static final int MAX_SERIES = 4;

    private final CommitTimer project;
    private final CommitSamples samples;
    private final List<String> line;
    private final String good;
    private final String bad;
    private final List<Slowdown> found = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final List<Comparison> ends;

    /**
     * What the search found.
     *
     * @param commits the one commit if it was found, and otherwise the candidates
     * @param parent against which that one commit was confirmed; otherwise the good commit
     * @param comparisons of that one commit with its parent; otherwise of the bad commit with the good one
     */
    public record Answer(
            Outcome outcome,
            Set<String> commits,
            String parent,
            List<Comparison> comparisons,
            List<String> notes,
            List<Bisection.Step> steps) {}

    /**
     * @param line from the good commit to the bad one, each commit a child of the one before
     * @param ends the comparisons of the bad commit with the good one
     * @param budget for each step
     */
    public CommitSearch(CommitTimer project, List<String> line, List<Comparison> ends, Budget budget) {
        this.project = project;
        this.samples = new CommitSamples(project, budget);
        this.line = line;
        this.good = line.get(0);
        this.bad = line.get(line.size() - 1);
        this.ends = new ArrayList<>(ends);
        ends.stream().filter(CommitSamples::isUsable).forEach(row -> samples.add(good, bad, row));
    }

    /** The answer of a run that was interrupted before the two ends were compared. */
    public Answer notStarted() {
        found.add(new Slowdown(good, line.subList(1, line.size()), false));
        return answer(Outcome.INTERRUPTED);
    }

    public Answer run() throws IOException {
        try {
            settleEnds();
            List<Series> regressed = regressed();
            if (regressed.isEmpty()) {
                boolean open = ends.stream().anyMatch(CommitSearch::mayBeSlower);
                return answer(open ? Outcome.INCONCLUSIVE : Outcome.NOT_SLOWER);
            }
            searchAll(regressed);
            return conclude(regressed);
        } catch (InterruptedIOException e) {
            if (found.size() == 1 && !found.get(0).confirmed()) {
                notes.add("To go on from here, use --good "
                        + project.name(found.get(0).before()) + " --bad "
                        + project.name(found.get(0).last())
                        + ".");
            }
            return found.isEmpty() ? notStarted() : answer(Outcome.INTERRUPTED);
        }
    }

    private static boolean mayBeSlower(Comparison row) {
        Double high = row.high();
        return row.status() == Status.INCONCLUSIVE && (high == null || high > 1 + row.threshold());
    }

    /** Without a clear regression, measures on where the estimate is above the threshold. */
    private void settleEnds() throws IOException {
        for (int i = 0; i < ends.size() && regressed().isEmpty(); i++) {
            CommitPair key = new CommitPair(good, bad, Series.of(ends.get(i)));
            while (ends.get(i).status() == Status.INCONCLUSIVE
                    && samples.has(key)
                    && samples.change(key).centre() > samples.logThreshold(key)
                    && samples.measureOn(key)) {
                ends.set(i, samples.row(key));
            }
        }
    }

    /** The clearest first. A suite's total is left out if one of its cases regressed, since a case is quicker to time. */
    private List<Series> regressed() {
        List<Comparison> rows = ends.stream()
                .filter(row -> row.status() == Status.REGRESSION && CommitSamples.isUsable(row))
                .toList();
        return rows.stream()
                .filter(row -> row.caseName() != null || rows.stream().noneMatch(other -> isCaseOf(other, row)))
                .map(Series::of)
                .sorted(Comparator.comparingDouble(series -> -level(series).low()))
                .toList();
    }

    private static boolean isCaseOf(Comparison row, Comparison total) {
        return row.caseName() != null
                && Objects.equals(row.suite(), total.suite())
                && row.candidate().equals(total.candidate())
                && row.metric().equals(total.metric());
    }

    private LogRatio level(Series series) {
        return samples.change(new CommitPair(good, bad, series));
    }

    private StepTest levelsOf(Series series) {
        return new StepTest(samples, good, bad, series);
    }

    private void searchAll(List<Series> regressed) throws IOException {
        List<Series> left = new ArrayList<>(regressed);
        for (int count = 0; count < MAX_SERIES && !left.isEmpty(); count++) {
            Series series = left.remove(0);
            samples.decide(new CommitPair(good, bad, series), Result.BAD);
            SeriesSearch search = new SeriesSearch(project, levelsOf(series));
            try {
                search.run(line);
                if (found.stream().anyMatch(Slowdown::confirmed)
                        && search.found.stream().noneMatch(Slowdown::confirmed)) {
                    // A doubtful regression elsewhere is no reason to withhold a confirmed commit.
                    search.found.clear();
                    notes.add(Text.quote(series.name())
                            + " is also slower over the whole range, but no commit was confirmed as its cause.");
                }
            } finally {
                found.addAll(search.found);
                found.addAll(search.unfinished());
                notes.addAll(search.notes);
            }
            if (search.found.size() == 1 && search.found.get(0).confirmed()) {
                removeExplained(left, search.found.get(0));
            } else {
                // Another metric of this benchmark would only find the same steps again.
                left.removeIf(other -> other.name().equals(series.name()));
            }
        }
        if (!left.isEmpty()) {
            notes.add("The search did not follow " + Text.count(left.size(), "more regression") + ", such as "
                    + Text.quote(left.get(0).name()) + ". Other commits may have caused that.");
        }
    }

    private void removeExplained(List<Series> left, Slowdown slowdown) throws IOException {
        if (!left.isEmpty()) {
            samples.measure(slowdown.before(), slowdown.last(), Set.copyOf(left));
        }
        for (Series other : List.copyOf(left)) {
            if (levelsOf(other).hasRest(good, bad, slowdown) != StepTest.Answer.YES) {
                left.remove(other);
            }
        }
    }

    private Answer conclude(List<Series> regressed) {
        List<Slowdown> distinct = found.stream().distinct().toList();
        Slowdown first = distinct.get(0);
        if (distinct.size() == 1 && first.confirmed() && first.commits().size() == 1) {
            return foundAnswer(first.before(), first.commits().get(0), regressed);
        }
        for (Slowdown one : distinct) {
            String range = project.name(one.before()) + ".." + project.name(one.last());
            if (!one.confirmed()) {
                notes.add("Some or all of the slowdown in " + range
                        + " belongs to no confirmed step. It came in small steps, or the noise is too large.");
            } else if (one.commits().size() > 1) {
                notes.add("A slowdown came in " + range
                        + ". The commits in between were skipped, or could not be told apart.");
            }
        }
        return answer(
                distinct.stream().filter(Slowdown::confirmed).count() > 1 ? Outcome.SEVERAL_STEPS : Outcome.NOT_PINNED);
    }

    private Answer foundAnswer(String parent, String commit, List<Series> regressed) {
        List<Comparison> comparisons = new ArrayList<>();
        for (Series series : regressed) {
            CommitPair key = new CommitPair(parent, commit, series);
            if (samples.has(key)) {
                comparisons.add(asStep(samples.row(key), levelsOf(series).smallestStep()));
            }
        }
        return new Answer(Outcome.FOUND, Set.of(commit), parent, comparisons, List.copyOf(notes), samples.steps());
    }

    /** The whole range passed the threshold. Its one step may fall a little short of it, and is then decided as it was confirmed. */
    private static Comparison asStep(Comparison row, double smallestStep) {
        double old = requireNonNullElse(row.oldValue(), 0.0);
        double floor = requireNonNullElse(row.noiseFloor(), 0.0);
        if (row.status() == Status.REGRESSION || LogRatio.isExact(row) || old <= floor) {
            return row;
        }
        LogRatio change = LogRatio.of(row);
        double threshold = change.centre() > Math.log1p(row.threshold())
                ? row.threshold()
                : Math.min(row.threshold(), Math.floor(1000 * smallestStep) / 1000);
        return new DecisionRule(threshold, floor)
                .onLogRatio(old, change.centre(), change.margin())
                .into(row.with()
                        .threshold(threshold)
                        .note(null)
                        .newValue(old * Math.exp(row.moreIsBetter() ? -change.centre() : change.centre())));
    }

    private Answer answer(Outcome outcome) {
        Set<String> commits = new LinkedHashSet<>();
        found.forEach(one -> commits.addAll(one.commits()));
        return new Answer(outcome, commits, good, ends, List.copyOf(notes), samples.steps());
    }
}
