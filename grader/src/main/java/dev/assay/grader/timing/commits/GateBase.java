package dev.assay.grader.timing.commits;

import dev.assay.grader.support.InputException;
import dev.assay.grader.timing.git.Commits;
import dev.assay.grader.timing.git.Repository;
import java.io.IOException;
import java.util.List;
import java.util.Map;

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
