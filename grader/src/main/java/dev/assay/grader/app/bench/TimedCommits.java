package dev.assay.grader.app.bench;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.app.RunListener;
import dev.assay.grader.app.bench.Workspace.Version;
import dev.assay.grader.git.Commit;
import dev.assay.grader.git.Commits;
import dev.assay.grader.measure.Budget;
import dev.assay.grader.measure.Thresholds;
import dev.assay.grader.measure.bisect.Project;
import dev.assay.grader.measure.bisect.Series;
import dev.assay.grader.measure.importers.JmhFile;
import dev.assay.grader.measure.profile.Explainer;
import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Explanation;
import dev.assay.grader.model.Metric;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Progress;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The commits of a bisection, which are built and timed as the search asks for them. */
final class TimedCommits implements Project {
    private static final int MAX_SUBJECT = 60;

    /** The commits after the good one, up to the bad one, with parents first. */
    final Map<String, Commit> range = new LinkedHashMap<>();

    private final Workspace workspace;
    private final Commits history;
    private final RunListener listener;
    private final @Nullable Duration timeForEach;
    private final Map<String, Commit> known = new HashMap<>();
    private final Map<String, String> unbuildable = new HashMap<>();
    private final Map<List<String>, Results> latest = new HashMap<>();

    TimedCommits(Workspace workspace, String good, String bad, @Nullable Duration timeForEach, RunListener listener)
            throws IOException {
        this.workspace = workspace;
        this.history = workspace.repository.commits();
        this.listener = listener;
        this.timeForEach = timeForEach;
        history.range(good, bad).forEach(commit -> range.put(commit.id(), commit));
        known.putAll(range);
        known.put(good, history.get(good));
    }

    /** One that the search has met. */
    Commit commit(String id) {
        return requireNonNull(known.get(id));
    }

    Version version(String id) throws IOException {
        return workspace.commit(id, name(id));
    }

    /** Returns why it does not build. */
    Optional<String> build(String id) throws IOException {
        return workspace.build(
                version(id), name(id) + " " + Text.shorten(commit(id).subject(), MAX_SUBJECT));
    }

    /** The results of the last batch that the search gave two commits; empty if it needed none. */
    Optional<Results> latest(String old, String now) {
        return Optional.ofNullable(latest.get(List.of(old, now)));
    }

    @Override
    public List<Comparison> time(String old, String now, Set<Series> series, int pairs) throws IOException, Untimeable {
        Results results;
        try {
            results = workspace.measure(built(old), built(now), only(series), new Budget(timeForEach, pairs), quiet());
        } catch (InputException e) {
            stopIfInterrupted();
            throw new Untimeable(firstLine(CommitFailure.of(e)));
        }
        stopIfInterrupted();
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
    List<Comparison> explain(String parent, String commit, List<Comparison> rows) throws IOException {
        Set<Series> series = new HashSet<>();
        rows.stream().filter(Explainer::isRegression).forEach(row -> series.add(Series.of(row)));
        if (series.isEmpty()) {
            return rows;
        }
        Map<Series, Comparison> again = new HashMap<>();
        workspace
                .measure(version(parent), version(commit), only(series), new Budget(timeForEach, null), quiet(), true)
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

    private Version built(String id) throws IOException, Untimeable {
        stopIfInterrupted();
        if (!unbuildable.containsKey(id)) {
            Optional<String> failure = build(id);
            if (failure.isEmpty()) {
                return version(id);
            }
            unbuildable.put(id, "it does not build: " + buildError(failure.get()));
            workspace.remove(version(id));
        }
        throw new Untimeable(requireNonNull(unbuildable.get(id)));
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
    static Optional<String> failure(Results results) {
        return CommitFailure.of(results).map(TimedCommits::firstLine);
    }

    /** A benchmark keeps its other metrics, and so its schedule. Only instructions, which take runs of their own, are left out. */
    private Thresholds only(Set<Series> series) {
        Set<String> names = new HashSet<>();
        for (Series one : series) {
            names.add(one.name());
            names.add(JmhFile.withoutLabel(one.name()));
        }
        Thresholds all = workspace.thresholds;
        String instructions = Metric.INSTRUCTIONS.jsonName();
        boolean counts = series.stream().anyMatch(one -> one.metric().equals(instructions));
        Thresholds chosen = (name, metric) -> names.contains(name) && (counts || !metric.equals(instructions))
                ? all.of(name, metric)
                : OptionalDouble.empty();
        return chosen.withDirections(all::direction);
    }

    /** The warnings of a step would repeat those of the two ends. */
    private RunListener quiet() {
        return new RunListener() {
            @Override
            public Progress progress() {
                return listener.progress();
            }
        };
    }

    @Override
    public List<List<String>> mergedBranches(String commit, String parent) throws IOException {
        List<List<String>> branches = new ArrayList<>();
        for (String other : commit(commit).parents()) {
            List<Commit> commits = other.equals(parent) ? List.of() : history.firstParents(parent, other);
            if (commits.isEmpty()) {
                continue;
            }
            List<Commit> branch = new ArrayList<>(commits);
            // A branch with a history of its own was forked from nothing, and starts at its root.
            if (!commits.get(0).parents().isEmpty()) {
                branch.add(0, history.get(commits.get(0).parents().get(0)));
            }
            branch.forEach(one -> known.put(one.id(), one));
            branches.add(branch.stream().map(Commit::id).toList());
        }
        return branches;
    }

    @Override
    public boolean reverts(String later, String commit) {
        return commit(later).reverts(commit(commit));
    }

    @Override
    public boolean isInRange(String commit) {
        return range.containsKey(commit);
    }

    @Override
    public String name(String commit) {
        return commit(commit).shortId();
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
