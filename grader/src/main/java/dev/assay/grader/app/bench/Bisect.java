package dev.assay.grader.app.bench;

import dev.assay.grader.app.Invocation;
import dev.assay.grader.app.RunListener;
import dev.assay.grader.git.Commit;
import dev.assay.grader.measure.bisect.CommitSearch;
import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the commit between a good one and a bad one that made a benchmark slower. */
public final class Bisect {
    private final Workspace workspace;
    private final VersionRequest request;
    private final RunListener listener;
    private final String good;
    private final String bad;
    private final TimedCommits commits;

    /** From the good commit to the bad one, each commit a child of the one before. */
    private final List<String> line = new ArrayList<>();

    private Bisect(String goodRef, String badRef, VersionRequest request, Workspace workspace, RunListener listener)
            throws IOException {
        this.workspace = workspace;
        this.request = request;
        this.listener = listener;
        good = workspace.repository.resolve(goodRef, "--good");
        bad = workspace.repository.resolve(badRef, "--bad");
        line.add(good);
        workspace.repository.commits().line(good, bad).forEach(commit -> line.add(commit.id()));
        if (line.size() == 1) {
            throw noRange(goodRef, badRef);
        }
        commits = new TimedCommits(workspace, good, bad, request.bench.budget.time(), listener);
    }

    /**
     * Never changes the user's files, index or branch. After an interruption, the candidates are the range so far.
     *
     * @param good a branch, a tag or a commit; the same holds for {@code bad}
     * @throws InputException if the request is wrong, or one of those two commits cannot be timed
     */
    public static Results run(
            String good, String bad, VersionRequest request, Invocation invocation, RunListener listener)
            throws IOException {
        try (Workspace workspace = new Workspace(request, invocation, listener)) {
            return new Bisect(good, bad, request, workspace, listener).search();
        }
    }

    private InputException noRange(String goodRef, String badRef) throws IOException {
        if (good.equals(bad)) {
            return new InputException(
                    "--good",
                    goodRef + " and " + badRef + " are the same commit",
                    "name an older commit that was still fast; for changes that are not committed, use assay gate");
        }
        if (workspace.repository.commits().isAncestor(bad, good)) {
            return new InputException(
                    "--good", goodRef + " comes after " + badRef, "swap the two: the good commit is the older one");
        }
        return new InputException(
                "--good",
                goodRef + " is not an ancestor of " + badRef,
                "use the commit where they parted: --good $(git merge-base " + Shell.quote(goodRef) + " "
                        + Shell.quote(badRef) + "); in a shallow clone, run git fetch --unshallow first");
    }

    private Results search() throws IOException {
        if (workspace.repository.describeWorkingTree().equals(bad + "-dirty")) {
            workspace.warn(
                    List.of(
                            Finding.note(
                                    FindingCode.UNCOMMITTED_CHANGES,
                                    null,
                                    null,
                                    "only commits are timed, so your uncommitted changes are left out; --share adds a file to every commit")));
        }
        listener.note("Searching " + Text.count(commits.range.size(), "commit") + " after " + commits.name(good)
                + ", up to " + commits.name(bad));
        Results ends = compareEnds();
        CommitSearch search = new CommitSearch(commits, line, ends.comparisons(), request.bench.budget);
        CommitSearch.Answer answer = ends.complete() ? search.run() : search.notStarted();
        Bisection bisection = bisection(answer);
        String commit = bisection.commit();
        Results results = (commit == null
                        ? ends
                        : commits.latest(answer.parent(), commit).orElse(ends))
                .withComparisons(
                        commit != null && request.bench.explain
                                ? commits.explain(answer.parent(), commit, answer.comparisons())
                                : answer.comparisons())
                .withOnlyFindings(ends.findings())
                .plusFindings(workspace.warnings());
        Environment environment = results.environment()
                .withTimesOf(workspace.environment())
                .withCommit(commit == null ? bad : commit)
                .withMethod("base commit", answer.parent());
        results = results.withKind(RunKind.BISECT)
                .withComplete(answer.outcome() != Bisection.Outcome.INTERRUPTED)
                .withEnvironment(environment)
                .withBisection(bisection);
        return commit == null ? request.bench.thresholds.apply(results) : results;
    }

    /** Times the bad commit against the good one, as a gate would. */
    private Results compareEnds() throws IOException {
        requireBuilds(bad, "--bad");
        requireBuilds(good, "--good");
        workspace.useSuitesOf(commits.version(bad));
        Results ends = workspace.measure(commits.version(good), commits.version(bad), false);
        if (ends.complete() && ends.comparisons().stream().allMatch(row -> row.pairs() == null)) {
            boolean badFails = ends.comparisons().stream().anyMatch(row -> row.status() == Comparison.Status.MISSING);
            String why = TimedCommits.failure(ends)
                    .or(() -> ends.comparisons().stream()
                            .flatMap(row -> Stream.ofNullable(row.note()))
                            .findFirst())
                    .map(reason -> ": " + reason)
                    .orElse("");
            throw new InputException(
                    badFails ? "--bad" : "--good",
                    "no benchmark ran in both " + commits.name(good) + " and " + commits.name(bad) + why,
                    "choose two commits in which it works; --share adds a benchmark's files to commits that lack them");
        }
        return ends;
    }

    private void requireBuilds(String commit, String flag) throws IOException {
        commits.build(commit).ifPresent(failure -> {
            throw new InputException(
                    flag,
                    commits.name(commit) + " does not build: " + failure,
                    "choose a commit that builds, or a --build that works in all commits; it runs in a copy, which has"
                            + " a file that is not committed only if --share names it");
        });
    }

    private Bisection bisection(CommitSearch.Answer answer) {
        List<String> suspects = commits.range.keySet().stream()
                .filter(answer.commits()::contains)
                .toList();
        Map<String, String> subjects = new LinkedHashMap<>();
        Stream.of(
                        Stream.of(good, bad),
                        suspects.stream(),
                        answer.steps().stream().flatMap(step -> Stream.of(step.commit(), step.against())))
                .flatMap(ids -> ids)
                .map(commits::commit)
                .forEach((Commit commit) -> subjects.put(commit.id(), commit.subject()));
        boolean found = answer.outcome() == Bisection.Outcome.FOUND;
        return new Bisection(
                found ? suspects.get(0) : null,
                found ? List.of() : suspects,
                answer.outcome(),
                good,
                bad,
                commits.range.size(),
                subjects,
                answer.notes(),
                answer.steps());
    }
}
