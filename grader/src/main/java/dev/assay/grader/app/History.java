package dev.assay.grader.app;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.CommitResult;
import dev.assay.grader.model.CommitResult.Revision;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.bisect.CommitTimer.Untimeable;
import dev.assay.grader.timing.commits.CommitLine;
import dev.assay.grader.timing.commits.CommitStore;
import dev.assay.grader.timing.commits.FixedCommit;
import dev.assay.grader.timing.commits.TimedCommits;
import dev.assay.grader.timing.commits.VersionBuilds;
import dev.assay.grader.timing.commits.VersionRequest;
import dev.assay.grader.timing.git.Commit;
import dev.assay.grader.timing.git.Commits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Measures the commits of a range that a store lacks, and returns the store's history up to the end of the range. */
public final class History {
    private static final String RANGE = "A..B";

    /** A measurement that is too rough for a trend is resumed once, and gets this many more pairs for each that it has. */
    private static final int MORE_PAIRS = 3;

    private final VersionBuilds workspace;
    private final RunListener listener;
    private final CommitStore store;
    private final String workload;
    private final BenchRequest bench;
    private final TimedCommits timed;

    /** The commit before the range, if there is one, and then the range. */
    private final List<Revision> line;

    /** Unsound timings, and failures that need not be the commit's own. They are reported but not stored. */
    private final List<Results> unstored = new ArrayList<>();

    /**
     * @param from a branch, a tag or a commit; as in git's {@code from..to}, it is not part of the range
     * @param workload says what is timed; results of another workload are kept apart
     */
    public record Request(String from, String to, Path store, String workload, VersionRequest versions) {}

    private History(Request request, VersionBuilds workspace, Invocation invocation, RunListener listener)
            throws IOException {
        this.workspace = workspace;
        this.listener = listener;
        List<Commit> commits = commits(request);
        store = CommitStore.open(invocation.resolve(request.store()));
        workload = request.workload()
                + workspace.implicitWorkload(commits.get(commits.size() - 1).id());
        line = place(commits);
        bench = request.versions().bench();
        timed = new TimedCommits(workspace);
        timed.remember(commits);
    }

    /**
     * Never changes the user's files, index or branch. Each commit is stored as soon as it is measured.
     *
     * @throws InputException if the request is wrong, or no commit of the range can be measured
     */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        if (request.versions().bench().explain()) {
            listener.note("A history profiles nothing; to explain a step, run assay bisect --explain over it");
        }
        if (request.versions().bench().thresholds().failOnInconclusive()) {
            listener.note(
                    "--fail-on does not apply to a history; its headline counts the commits with a wide interval");
        }
        try (VersionBuilds workspace = new VersionBuilds(request.versions(), invocation, listener)) {
            return new History(request, workspace, invocation, listener).measureMissing();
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
        for (int i = 0; i < missing.size() && !workspace.isInterrupted() && !isUnsound(workspace.warnings()); i++) {
            List<Revision> upToIt = line.subList(0, missing.get(i) + 1);
            List<Revision> bases = FixedCommit.candidates(joined().commits(), store.commits(workload), upToIt);
            if (!bases.isEmpty()) {
                measure(line.get(missing.get(i)), bases, (i + 1) + " of " + missing.size());
            }
        }
        Results results = joined();
        if (results.complete()) {
            requireValues(results.commits());
        }
        listener.warnings(results.findings());
        return bench.thresholds().requireSound(results.plusFindings(workspace.warnings()));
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

    /** Then the run fails, and no later commit is measured, as its timing would be unsound too. */
    private boolean isUnsound(List<Finding> findings) {
        return findings.stream().anyMatch(bench.thresholds()::isUnsound);
    }

    /**
     * Times a commit against the first of {@code bases} that builds, unless that is the commit itself.
     *
     * @param count says how far the whole run is
     */
    private void measure(Revision commit, List<Revision> bases, String count) throws IOException {
        Revision base = firstThatBuilds(bases);
        if (base != null && base.id().equals(commit.id())) {
            return;
        }
        Optional<String> broken = timed.build(commit.id());
        if (base == null || broken.isPresent()) {
            keep(workspace.timer.nothingMeasured(), commit, base, "does not build: " + broken.orElse(""), base != null);
            return;
        }
        listener.note("Measuring " + commit.shortId() + " against " + base.shortId() + " (" + count + ")");
        try {
            time(commit, base);
        } catch (Untimeable e) {
            String why = requireNonNull(e.getMessage());
            if (runsAgainstItself(commit)) {
                listener.note(base.shortId() + " cannot be the fixed commit: "
                        + why.lines().findFirst().orElse(""));
                timed.drop(base.id(), why);
                measure(commit, bases, count);
            } else {
                timed.drop(commit.id(), why);
                keep(workspace.timer.nothingMeasured(), commit, base, "cannot be measured: " + why, false);
            }
        }
    }

    private @Nullable Revision firstThatBuilds(List<Revision> candidates) throws IOException {
        for (Revision candidate : candidates) {
            if (workspace.repository.commits().exists(candidate.id())
                    && timed.build(candidate.id()).isEmpty()) {
                return candidate;
            }
        }
        return null;
    }

    /** If it does, a refused run was the base's fault: its solution may not compile, or it may lack a jar. */
    private boolean runsAgainstItself(Revision commit) throws IOException {
        try {
            timed.time(commit.id(), commit.id(), workspace.thresholds, new Budget(null, 1));
            return true;
        } catch (Untimeable | InputException e) {
            return false;
        }
    }

    private void time(Revision commit, Revision base) throws IOException, Untimeable {
        Budget budget = bench.budget();
        Results run = timed.time(base.id(), commit.id(), workspace.thresholds, budget);
        int pairs = pairsToAdd(run);
        if (pairs > 0 && budget.time() == null && budget.runs() == null) {
            run = timed.time(
                    base.id(),
                    commit.id(),
                    workspace.thresholds,
                    new Budget(null, pairs).withEarlier(run.comparisons()));
        }
        // A commit's errors are its failure. A base that lacks a benchmark is replaced.
        workspace.warn(run.findings().stream()
                .filter(one -> one.severity() != Finding.Severity.ERROR && !one.is(FindingCode.BASELINE_FAILED))
                .toList());
        String failure = TimedCommits.failure(run)
                .map(first -> "has a benchmark that fails: " + first)
                .orElse(null);
        boolean outOfTime = run.findings().stream().anyMatch(one -> one.is(FindingCode.NOT_MEASURED));
        keep(
                run,
                commit,
                base,
                failure,
                ExitCode.of(run) != ExitCode.FAULT && !isUnsound(run.findings()) && !outOfTime);
        if (!FixedCommit.replacesItsBase(run.comparisons())) {
            workspace.remove(timed.version(commit.id()));
        }
    }

    /**
     * A comparison stops as soon as it is decided. Far from the fixed commit that is early, with an interval so wide that it
     * would hide the next step. Returns 0 if no interval is wider than its threshold for that reason.
     */
    private static int pairsToAdd(Results run) {
        int pairs = 0;
        for (Comparison row : run.comparisons()) {
            if (CommitResult.isImprecise(row)
                    && row.status() != Comparison.Status.INCONCLUSIVE
                    && row.basis() != Comparison.Basis.SCREENED
                    && row.pairs() != null) {
                pairs = Math.max(pairs, MORE_PAIRS * row.pairs());
            }
        }
        return Math.min(pairs, Budget.MAX_RUNS);
    }

    private void keep(Results run, Revision commit, @Nullable Revision base, @Nullable String failure, boolean stores) {
        if (!workspace.isInterrupted()) {
            Consumer<Results> keeper = stores ? store::save : unstored::add;
            keeper.accept(CommitStore.entry(run, commit, base, workload, failure));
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
