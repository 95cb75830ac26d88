package dev.assay.grader.timing.commits;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.bisect.CommitTimer.Untimeable;
import dev.assay.grader.timing.git.Commit;
import dev.assay.grader.timing.sides.Sides;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Builds and times commits for the commands that go on when one of them fails. It remembers which do not build, and tries
 * none of those twice. Commits are named by their full ids.
 */
public final class TimedCommits {
    private static final int MAX_SUBJECT = 60;

    private final VersionBuilds workspace;
    private final Map<String, Commit> known = new HashMap<>();
    private final Map<String, String> failures = new HashMap<>();

    public TimedCommits(VersionBuilds workspace) {
        this.workspace = workspace;
    }

    /** Spares {@link #commit} a call of git. */
    public void remember(List<Commit> commits) {
        commits.forEach(commit -> known.put(commit.id(), commit));
    }

    public Commit commit(String id) {
        try {
            if (!known.containsKey(id)) {
                known.put(id, workspace.repository.commits().get(id));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return requireNonNull(known.get(id));
    }

    public Version version(String id) throws IOException {
        return workspace.commit(id, commit(id).shortId());
    }

    /** Returns why it does not build, or why it was dropped. */
    public Optional<String> build(String id) throws IOException {
        if (!failures.containsKey(id)) {
            Commit commit = commit(id);
            Optional<String> failure =
                    workspace.build(version(id), commit.shortId() + " " + Text.shorten(commit.subject(), MAX_SUBJECT));
            if (failure.isPresent()) {
                drop(id, failure.get());
            }
        }
        return Optional.ofNullable(failures.get(id));
    }

    /** Gives up on a commit, and removes its copy. */
    public void drop(String id, String why) throws IOException {
        failures.put(id, why);
        workspace.remove(version(id));
    }

    /**
     * Times two commits that {@link #build}, and profiles nothing.
     *
     * @throws Untimeable if the run is refused, as when an old commit lacks a suite or a program
     * @throws InputException if the versions do not run their own code, since that is so for every commit
     */
    public Results time(String old, String now, Thresholds thresholds, Budget budget) throws IOException, Untimeable {
        try {
            return workspace.timer.measureStep(version(old), version(now), thresholds, budget, false);
        } catch (Sides.ForeignCode e) {
            throw e;
        } catch (InputException e) {
            Diagnostic first = e.diagnostics().get(0);
            throw new Untimeable(first.where() + ": " + first.problem());
        }
    }

    /** The first failure of a program in a run, if there is one. */
    public static Optional<String> failure(Results run) {
        Stream<String> cases = run.results().stream()
                .filter(row -> row.verdict().isFailure())
                .map(row -> row.solution() + " got " + row.verdict() + ": " + row.message());
        Stream<String> solutions = run.solutions().stream()
                .filter(ExitCode::fails)
                .map(row -> row.solution() + " got " + row.verdict() + ": " + row.message());
        Stream<String> errors = run.findings().stream()
                .filter(finding -> finding.severity() == Finding.Severity.ERROR)
                .map(Finding::message);
        return Stream.concat(cases, Stream.concat(solutions, errors)).findFirst();
    }
}
