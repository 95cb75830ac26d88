package dev.assay.grader.app;

import dev.assay.grader.model.Bisection;
import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Environment;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Shell;
import dev.assay.grader.support.Text;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.bisect.CommitSearch;
import dev.assay.grader.timing.commits.GitCommitTimer;
import dev.assay.grader.timing.commits.TimedCommits;
import dev.assay.grader.timing.commits.VersionBuilds;
import dev.assay.grader.timing.commits.VersionRequest;
import dev.assay.grader.timing.git.Commit;
import dev.assay.grader.timing.git.Repository;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the commit between a good one and a bad one that made a benchmark slower. */
public final class Bisect {
    private final VersionBuilds workspace;
    private final BenchRequest request;
    private final RunListener listener;
    private final String good;
    private final String bad;
    private final TimedCommits commits;
    private final GitCommitTimer project;

    /** From the good commit to the bad one, each commit a child of the one before. */
    private final List<String> line = new ArrayList<>();

    /** @param good a branch, a tag or a commit; the same holds for {@code bad}. Null for where {@code HEAD} left the main branch. */
    public record Request(@Nullable String good, String bad, VersionRequest versions) {}

    private Bisect(Request asked, VersionBuilds workspace, RunListener listener) throws IOException {
        this.workspace = workspace;
        this.request = asked.versions().bench();
        this.listener = listener;
        String goodRef = asked.good() != null ? asked.good() : startOfBranch(workspace);
        good = workspace.repository.resolve(goodRef, "--good");
        bad = workspace.repository.resolve(asked.bad(), "--bad");
        line.add(good);
        workspace.repository.commits().line(good, bad).forEach(commit -> line.add(commit.id()));
        if (line.size() == 1) {
            throw noRange(goodRef, asked.bad());
        }
        commits = new TimedCommits(workspace);
        project = new GitCommitTimer(
                workspace, commits, workspace.repository.commits().range(good, bad), request, listener);
    }

    /**
     * Never changes the user's files, index or branch. After an interruption, the candidates are the range so far.
     *
     * @throws InputException if the request is wrong, or one of those two commits cannot be timed
     */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        try (VersionBuilds workspace = new VersionBuilds(request.versions(), invocation, listener)) {
            return new Bisect(request, workspace, listener).search();
        }
    }

    private static String startOfBranch(VersionBuilds workspace) throws IOException {
        Repository repository = workspace.repository;
        String branch = workspace.findBase();
        String start = repository.mergeBase(repository.resolve(branch, "--good"), branch, "--good");
        if (start.equals(repository.resolve("HEAD", "--bad"))) {
            throw new InputException(
                    "assay bisect",
                    "--good names no commit, and HEAD has none that " + branch + " lacks",
                    "name one that was still fast, like --good v1.2");
        }
        return start;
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
        listener.note("Searching " + Text.count(project.range.size(), "commit") + " after " + project.name(good)
                + ", up to " + project.name(bad));
        Results ends = compareEnds();
        CommitSearch search = new CommitSearch(project, line, ends.comparisons(), request.budget());
        CommitSearch.Answer answer = ends.complete() ? search.run() : search.notStarted();
        workspace.warn(project.unsound.stream()
                .filter(one -> !ends.findings().contains(one))
                .toList());
        Bisection bisection = bisection(answer);
        String commit = bisection.commit();
        Results results = (commit == null
                        ? ends
                        : project.latest(answer.parent(), commit).orElse(ends))
                .withComparisons(
                        commit != null && request.explain()
                                ? project.explain(answer.parent(), commit, answer.comparisons())
                                : answer.comparisons())
                .withFindings(ends.findings())
                .plusFindings(workspace.warnings());
        Environment environment = results.environment()
                .withTimesOf(workspace.environment())
                .withCommit(commit == null ? bad : commit)
                .withMethod("base commit", answer.parent());
        results = request.thresholds()
                .requireSound(results)
                .withKind(RunKind.BISECT)
                .withComplete(answer.outcome() != Bisection.Outcome.INTERRUPTED)
                .withEnvironment(environment)
                .withBisection(bisection);
        return commit == null ? request.thresholds().apply(results) : results;
    }

    /** Times the bad commit against the good one, as a gate would. */
    private Results compareEnds() throws IOException {
        requireBuilds(bad, "--bad");
        requireBuilds(good, "--good");
        workspace.timer.useSuitesOf(commits.version(bad));
        Results ends = workspace.timer.measure(commits.version(good), commits.version(bad), false);
        workspace.warn(workspace.thresholds.unusedPatterns(ends, false));
        if (ends.complete() && ends.comparisons().stream().allMatch(row -> row.pairs() == null && !row.isSameCode())) {
            boolean badFails = ends.comparisons().stream().anyMatch(row -> row.status() == Comparison.Status.MISSING);
            String why = GitCommitTimer.failure(ends)
                    .or(() -> ends.comparisons().stream()
                            .flatMap(row -> Stream.ofNullable(row.note()))
                            .findFirst())
                    .map(reason -> ": " + reason)
                    .orElse("");
            throw new InputException(
                    badFails ? "--bad" : "--good",
                    "no benchmark ran in both " + project.name(good) + " and " + project.name(bad) + why,
                    "choose two commits in which it works; --share adds a benchmark's files to commits that lack them");
        }
        return ends;
    }

    private void requireBuilds(String commit, String flag) throws IOException {
        commits.build(commit).ifPresent(failure -> {
            throw new InputException(
                    flag,
                    project.name(commit) + " does not build: " + failure,
                    "choose a commit that builds, or a --build that works in all commits; it runs in a copy, which has"
                            + " a file that is not committed only if --share names it");
        });
    }

    private Bisection bisection(CommitSearch.Answer answer) {
        List<String> suspects =
                project.range.stream().filter(answer.commits()::contains).toList();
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
                project.range.size(),
                subjects,
                answer.notes(),
                answer.steps());
    }
}
