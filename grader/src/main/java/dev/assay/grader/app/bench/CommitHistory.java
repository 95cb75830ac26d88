package dev.assay.grader.app.bench;

import dev.assay.grader.app.Invocation;
import dev.assay.grader.app.RunListener;
import dev.assay.grader.git.Commit;
import dev.assay.grader.git.Commits;
import dev.assay.grader.measure.history.CommitLine;
import dev.assay.grader.measure.history.CommitStore;
import dev.assay.grader.measure.history.FixedCommit;
import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.CommitResult.Revision;
import dev.assay.grader.model.Results;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Measures the commits of a range that a store lacks, and returns the store's history up to the end of the range. */
public final class CommitHistory {
    private static final String RANGE = "A..B";

    private final Workspace workspace;
    private final RunListener listener;
    private final CommitStore store;
    private final String workload;
    private final CommitMeasurer measurer;

    /** The commit before the range, if there is one, and then the range. */
    private final List<Revision> line;

    /** Failures that need not be the commit's own, and so are reported but not stored. */
    private final List<Results> unstored = new ArrayList<>();

    /**
     * @param from a branch, a tag or a commit; as in git's {@code from..to}, it is not part of the range
     * @param workload says what is timed; results of another workload are kept apart
     */
    public record Request(String from, String to, Path store, String workload, VersionRequest versions) {}

    private CommitHistory(Request request, Workspace workspace, Invocation invocation, RunListener listener)
            throws IOException {
        this.workspace = workspace;
        this.listener = listener;
        List<Commit> commits = commits(request);
        store = CommitStore.open(invocation.resolve(request.store()));
        workload = request.workload()
                + workspace.implicitWorkload(commits.get(commits.size() - 1).id());
        line = place(commits);
        measurer = new CommitMeasurer(workspace, request.versions().bench.budget, workload, listener);
    }

    /**
     * Never changes the user's files, index or branch. Each commit is stored as soon as it is measured.
     *
     * @throws InputException if the request is wrong, or no commit of the range can be measured
     */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        if (request.versions().bench.explain) {
            listener.note("A history profiles nothing; to explain a step, run assay bisect --explain over it");
        }
        if (request.versions().bench.thresholds.failOnInconclusive()) {
            listener.note(
                    "--fail-on does not apply to a history; its headline counts the commits with a wide interval");
        }
        try (Workspace workspace = new Workspace(request.versions(), invocation, listener)) {
            return new CommitHistory(request, workspace, invocation, listener).measureMissing();
        }
    }

    private List<Commit> commits(Request request) throws IOException {
        Commits git = workspace.repository.commits();
        List<Commit> commits = new ArrayList<>(git.firstParents(
                workspace.repository.resolve(request.from(), RANGE),
                workspace.repository.resolve(request.to(), RANGE)));
        if (!commits.isEmpty() && !commits.get(0).parents().isEmpty()) {
            commits.add(0, git.get(commits.get(0).parents().get(0)));
        }
        if (commits.size() < 2) {
            throw new InputException(
                    RANGE,
                    "there are no commits in " + Text.quote(request.from() + ".." + request.to()),
                    "name the older commit first, like HEAD~20..HEAD");
        }
        return commits;
    }

    /** Positions continue those in the store, since git counts fewer commits in a shallow clone. */
    private List<Revision> place(List<Commit> commits) throws IOException {
        Map<String, Integer> known = new HashMap<>();
        for (CommitResult one : store.commits(workload).values()) {
            known.put(one.commit().id(), one.commit().position());
            known.put(Objects.toString(one.commit().parent(), ""), one.commit().position() - 1);
        }
        int start = workspace.repository.commits().depth(commits.get(0).id());
        for (int i = 0; i < commits.size(); i++) {
            start = known.getOrDefault(commits.get(i).id(), start + i) - i;
        }
        List<Revision> revisions = new ArrayList<>();
        for (Commit commit : commits) {
            String parent = commit.parents().isEmpty() ? null : commit.parents().get(0);
            revisions.add(new Revision(commit.id(), commit.subject(), parent, start + revisions.size()));
        }
        return revisions;
    }

    private Results measureMissing() throws IOException {
        workspace.warn(store.warnings());
        List<Integer> missing = missing();
        int count = line.size() - 1;
        listener.note("The store has " + (count - missing.size()) + " of " + Text.count(count, "commit"));
        for (int i = 0; i < missing.size() && !workspace.isInterrupted(); i++) {
            List<Revision> upToIt = line.subList(0, missing.get(i) + 1);
            List<Revision> bases = FixedCommit.candidates(joined().commits(), store.commits(workload), upToIt);
            if (!bases.isEmpty()) {
                measurer.measure(line.get(missing.get(i)), bases, (i + 1) + " of " + missing.size())
                        .ifPresent(this::keep);
            }
        }
        Results results = joined();
        if (results.complete()) {
            requireValues(results.commits());
        }
        listener.warnings(results.findings());
        return results.plusFindings(workspace.warnings());
    }

    /**
     * The indices in the line to measure. A failure after the last commit that has values is tried again, since its cause may
     * have been the machine's, and have hit all commits since. So is any failure of the last commit, which fails the run.
     */
    private List<Integer> missing() {
        Map<String, CommitResult> stored = store.commits(workload);
        List<Integer> missing = new ArrayList<>();
        boolean laterHasValues = false;
        for (int i = line.size() - 1; i > 0; i--) {
            CommitResult result = stored.get(line.get(i).id());
            laterHasValues |= result != null && result.hasValues();
            if (result == null || !laterHasValues || (i == line.size() - 1 && result.failure() != null)) {
                missing.add(0, i);
            }
        }
        return missing;
    }

    private void keep(CommitMeasurer.Attempt attempt) {
        if (attempt.worthStoring()) {
            store.save(attempt.results());
        } else {
            unstored.add(attempt.results());
        }
    }

    private Results joined() {
        List<Results> runs = new ArrayList<>(store.runs());
        runs.addAll(unstored);
        return CommitLine.join(runs, workload, line, !workspace.isInterrupted());
    }

    private void requireValues(List<CommitResult> commits) {
        List<CommitResult> inRange = commits.stream()
                .filter(one -> one.commit().position() > line.get(0).position())
                .toList();
        if (inRange.stream().noneMatch(CommitResult::hasValues)) {
            Optional<String> why = inRange.stream()
                    .filter(one -> one.failure() != null)
                    .reduce((earlier, later) -> later)
                    .map(one -> one.commit().shortId() + " " + one.failure());
            throw new InputException(
                    "assay history",
                    "no commit of the range could be measured: " + why.orElse("it takes two commits that build"),
                    "check --build and the programs; they run in a copy, which has a file that git ignores only if --share names it");
        }
    }
}
