package dev.assay.grader.app.bench;

import dev.assay.grader.app.Invocation;
import dev.assay.grader.app.RunListener;
import dev.assay.grader.app.bench.Workspace.Version;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.util.List;

/** Builds copies of a git commit and of the working tree, and times each program against its old version. */
public final class Gate {
    private Gate() {}

    /**
     * Never changes the user's files, index or branch.
     *
     * @param base a branch, a tag or a commit
     * @throws InputException if the request is wrong, the base is unknown, or a version does not build
     */
    public static Results run(String base, VersionRequest request, Invocation invocation, RunListener listener)
            throws IOException {
        try (Workspace workspace = new Workspace(request, invocation, listener)) {
            if (!request.suitsGitBisect && workspace.repository.isBisecting()) {
                workspace.warn(List.of(duringGitBisect()));
            }
            return request.bench.thresholds.apply(compare(base, workspace));
        }
    }

    private static Results compare(String base, Workspace workspace) throws IOException {
        String baseCommit = workspace.repository.resolve(base, "--base");
        String currentCommit = workspace.repository.describeWorkingTree();
        if (currentCommit.equals(baseCommit)) {
            workspace.warn(List.of(sameAsBase(base)));
        }
        Version current = workspace.workingTree();
        Version old = workspace.commit(baseCommit, base);
        // The working tree is built first, because it is more likely to fail.
        workspace.build(current, current.name).ifPresent(failure -> {
            throw new InputException(
                    "--build",
                    "the working tree does not build: " + failure,
                    "make the command succeed on your code; it runs in a copy, which has a file that git ignores only if --share names it");
        });
        workspace.build(old, "the base, " + base).ifPresent(failure -> {
            throw new InputException(
                    "--base",
                    "the base, " + base + ", does not build: " + failure,
                    "choose a --base that builds, or a --build that works in both versions");
        });
        Results results = workspace.measure(old, current);
        return results.withKind(RunKind.GATE)
                .withEnvironment(results.environment()
                        .withCommit(currentCommit)
                        .withMethod("base", base)
                        .withMethod("base commit", baseCommit))
                .withFindings(workspace.warnings());
    }

    private static Finding duringGitBisect() {
        return Finding.warning(
                FindingCode.GIT_BISECT,
                null,
                null,
                "a git bisect is in progress; git bisect run takes an inconclusive gate for a good commit, and a failed"
                        + " build for a bad one, so it can name the wrong commit",
                "use assay bisect --good REF, which measures on until it knows; or add --git-bisect, so that git skips such commits");
    }

    private static Finding sameAsBase(String base) {
        return Finding.warning(
                FindingCode.SAME_AS_BASE,
                null,
                null,
                "the working tree is " + base + " itself, so this times one version against itself",
                "to check the last commit, use --base HEAD~1");
    }
}
