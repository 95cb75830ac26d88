package dev.assay.grader.timing.commits;

import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.git.Commits;
import dev.assay.grader.timing.git.Repository;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The commit that a gate compares with: the one that the change was made on. Against any other, a gain or a loss of someone
 * else's would count as the change's.
 *
 * @param name what results call it
 * @param reason why it is not the commit that was named; empty if it is
 */
public record GateBase(String commit, String name, String reason) {
    private static final String FLAG = "--base";
    private static final int SHORT_ID = 10;

    /** The commit that {@code ref} names. */
    public static GateBase exactly(String ref, Repository repository) throws IOException {
        return new GateBase(repository.resolve(ref, FLAG), ref, "");
    }

    /** @throws InputException if the clone lacks {@code ref}, or the history that joins it to the working tree */
    public static GateBase of(String ref, Repository repository, Map<String, String> environment) throws IOException {
        Commits commits = repository.commits();
        if (!commits.exists("HEAD")) {
            return exactly(ref, repository);
        }
        String head = repository.resolve("HEAD", FLAG);
        List<String> parents = commits.parents(head);
        // An event gives the id that the target branch once had. A branch or a tag is the user's own choice.
        if (ref.matches("[0-9a-f]{40}|[0-9a-f]{64}") && parents.size() == 2 && isPullRequestMerge(head, environment)) {
            String first = repository.resolve(parents.get(0), FLAG);
            return first.equals(ref)
                    ? exactly(ref, repository)
                    : other(first, "the first parent of the pull request's merge commit");
        }
        GateBase named = exactly(ref, repository);
        if (parents.contains(named.commit()) && !repository.isMerging()) {
            return named; // Even a clone that is too shallow to have a merge base shows this.
        }
        String common = repository.mergeBase(named.commit(), ref, FLAG);
        return common.equals(named.commit()) ? named : other(common, "the merge base with " + ref);
    }

    /**
     * The branch that the change is for: the target of the pull request, or else the saved branch, or else the main one.
     *
     * @throws InputException if there is none
     */
    public static String findBranch(Optional<String> saved, Repository repository, Map<String, String> environment)
            throws IOException {
        String gitLab = environment.getOrDefault("CI_MERGE_REQUEST_DIFF_BASE_SHA", "");
        String gitHub = environment.getOrDefault("GITHUB_BASE_REF", "");
        if (!gitLab.isEmpty() || !gitHub.isEmpty()) {
            return gitLab.isEmpty() ? "origin/" + gitHub : gitLab;
        }
        if (saved.isPresent()) {
            return saved.get();
        }
        List<String> candidates =
                new ArrayList<>(repository.defaultBranch().stream().toList());
        candidates.addAll(List.of("origin/main", "origin/master", "main", "master"));
        for (String branch : candidates) {
            if (repository.commits().exists(branch)) {
                return branch;
            }
        }
        throw new InputException(
                "the base",
                "no base is named, and this clone has no branch main or master",
                "give the commit to compare with, like --base develop, or --good for bisect; in CI, fetch the history first");
    }

    /** Like {@link #of}. If the branch already holds all that is checked out, the change is the last commit. */
    public static GateBase ofBranch(String branch, Repository repository, Map<String, String> environment)
            throws IOException {
        GateBase base = of(branch, repository, environment);
        if (!base.commit.equals(repository.resolve("HEAD", FLAG))
                || repository.hasEdits()
                || repository.commits().parents(base.commit).isEmpty()) {
            return base;
        }
        return other(repository.resolve("HEAD~1", FLAG), "the parent of HEAD, since " + branch + " already holds HEAD");
    }

    private static GateBase other(String commit, String reason) {
        return new GateBase(commit, commit.substring(0, SHORT_ID), reason);
    }

    /** Whether GitHub or GitLab made this commit, by merging a pull request into its target. */
    private static boolean isPullRequestMerge(String head, Map<String, String> environment) {
        return (head.equals(environment.get("GITHUB_SHA"))
                        && environment.getOrDefault("GITHUB_REF", "").matches("refs/pull/\\d+/merge"))
                || (head.equals(environment.get("CI_COMMIT_SHA"))
                        && environment
                                .getOrDefault("CI_MERGE_REQUEST_EVENT_TYPE", "")
                                .matches("merged_result|merge_train"));
    }
}
