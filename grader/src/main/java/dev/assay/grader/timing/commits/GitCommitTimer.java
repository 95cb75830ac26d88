package dev.assay.grader.timing.commits;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.bisect.CommitTimer;
import dev.assay.grader.timing.bisect.Series;
import dev.assay.grader.timing.git.Commit;
import dev.assay.grader.timing.git.Commits;
import dev.assay.grader.timing.profile.Explainer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What a search for a slow commit asks of a git repository and its builds. */
public final class GitCommitTimer implements CommitTimer {
    /** The commits after the good one, up to the bad one, with parents first. */
    public final Set<String> range = new LinkedHashSet<>();

    /** The warnings of the steps that make their timings unsound. */
    public final Set<Finding> unsound = new LinkedHashSet<>();

    private final VersionBuilds workspace;
    private final TimedCommits commits;
    private final Commits history;
    private final RunListener listener;
    private final BenchRequest request;
    private final Map<List<String>, Results> latest = new HashMap<>();

    public GitCommitTimer(
            VersionBuilds workspace,
            TimedCommits commits,
            List<Commit> range,
            BenchRequest request,
            RunListener listener) {
        this.workspace = workspace;
        this.commits = commits;
        this.history = workspace.repository.commits();
        this.listener = listener;
        this.request = request;
        commits.remember(range);
        range.forEach(commit -> this.range.add(commit.id()));
    }

    /** The results of the last batch that the search gave two commits; empty if it needed none. */
    public Optional<Results> latest(String old, String now) {
        return Optional.ofNullable(latest.get(List.of(old, now)));
    }

    @Override
    public List<Comparison> time(String old, String now, Set<Series> series, Budget budget)
            throws IOException, Untimeable {
        requireBuilds(old);
        requireBuilds(now);
        Results results;
        try {
            results = commits.time(old, now, workspace.thresholds.selecting(series), budget);
        } catch (Untimeable e) {
            stopIfInterrupted();
            throw new Untimeable(firstLine(requireNonNull(e.getMessage())));
        }
        stopIfInterrupted();
        // A data file may differ in some commits between the two ends only.
        results.findings().stream().filter(request.thresholds()::isUnsound).forEach(unsound::add);
        latest.put(List.of(old, now), results);
        Optional<String> failure = failure(results);
        if (failure.isPresent()
                && results.comparisons().stream()
                        .noneMatch(row -> row.pairs() != null && series.contains(Series.of(row)))) {
            throw new Untimeable(failure.get());
        }
        return results.comparisons();
    }

    /** Times a commit's regressions against its parent once more, with profiles, and gives them the causes that this finds. */
    public List<Comparison> explain(String parent, String commit, List<Comparison> rows) throws IOException {
        Set<Series> series = new HashSet<>();
        rows.stream().filter(Explainer::isRegression).forEach(row -> series.add(Series.of(row)));
        if (series.isEmpty()) {
            return rows;
        }
        Map<Series, Comparison> again = new HashMap<>();
        workspace
                .timer
                .measureStep(
                        commits.version(parent),
                        commits.version(commit),
                        workspace.thresholds.selecting(series),
                        new Budget(request.budget().time(), null),
                        true)
                .comparisons()
                .forEach(row -> again.put(Series.of(row), row));
        Explanation none = Explanation.none(
                "Not profiled: one more run did not show the regression; try assay gate --explain with more --runs.");
        return rows.stream()
                .map(row -> {
                    Comparison other = again.getOrDefault(Series.of(row), row);
                    return Explainer.isRegression(row)
                            ? row.explained(other.causes(), Objects.requireNonNullElse(other.explanation(), none))
                            : row;
                })
                .toList();
    }

    private void stopIfInterrupted() throws InterruptedIOException {
        if (workspace.isInterrupted()) {
            throw new InterruptedIOException();
        }
    }

    private void requireBuilds(String id) throws IOException, Untimeable {
        stopIfInterrupted();
        Optional<String> failure = commits.build(id);
        if (failure.isPresent()) {
            throw new Untimeable("it does not build: " + buildError(failure.get()));
        }
    }

    /** The log's first line about an error, or else how the command ended. */
    private static String buildError(String failure) {
        return firstLine(failure.lines()
                .skip(1)
                .filter(line -> line.matches("(?i).*\\berror\\b.*"))
                .findFirst()
                .orElse(failure));
    }

    private static String firstLine(String text) {
        return Text.shorten(text.lines().findFirst().orElse("").strip().replaceFirst(":$", ""), 200);
    }

    /** How the new side's program failed, if it did. */
    public static Optional<String> failure(Results results) {
        return TimedCommits.failure(results).map(GitCommitTimer::firstLine);
    }

    @Override
    public List<List<String>> mergedBranches(String commit, String parent) throws IOException {
        List<List<String>> branches = new ArrayList<>();
        for (String other : commits.commit(commit).parents()) {
            List<Commit> merged = other.equals(parent) ? List.of() : history.firstParents(parent, other);
            if (merged.isEmpty()) {
                continue;
            }
            List<Commit> branch = new ArrayList<>(merged);
            // A branch with a history of its own was forked from nothing, and starts at its root.
            if (!merged.get(0).parents().isEmpty()) {
                branch.add(0, history.get(merged.get(0).parents().get(0)));
            }
            commits.remember(branch);
            branches.add(branch.stream().map(Commit::id).toList());
        }
        return branches;
    }

    @Override
    public boolean reverts(String later, String commit) {
        return commits.commit(later).reverts(commits.commit(commit));
    }

    @Override
    public boolean isInRange(String commit) {
        return range.contains(commit);
    }

    @Override
    public String name(String commit) {
        return commits.commit(commit).shortId();
    }

    @Override
    public void decided(Bisection.Step step) {
        String against = name(step.against());
        listener.note(name(step.commit())
                + switch (step.result()) {
                    case GOOD -> " is good";
                    case BAD -> " is bad";
                    case CONFIRMED -> " is slower than " + against;
                    case NOT_CONFIRMED -> " is not much slower than " + against;
                    case INCONCLUSIVE -> " stays inconclusive";
                    case SKIPPED -> " is skipped: " + step.note();
                });
    }
}
