package dev.assay.grader.app.bench;

import dev.assay.grader.app.Invocation;
import dev.assay.grader.app.RunListener;
import dev.assay.grader.app.bench.Workspace.Version;
import dev.assay.grader.git.Repository;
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
     * @param base a branch, a tag or a commit, from which {@link GateBase} finds the commit to compare with
     * @throws InputException if the request is wrong, the base is unknown, or a version does not build
     */
    public static Results run(String base, VersionRequest request, Invocation invocation, RunListener listener)
            throws IOException {
        try (Workspace workspace = new Workspace(request, invocation, listener)) {
            Repository repository = workspace.repository;
            // Every step of a search must be measured against one commit.
            boolean bisecting = repository.isBisecting();
            GateBase chosen = request.exactBase || bisecting
                    ? GateBase.exactly(base, repository)
                    : GateBase.of(base, repository, invocation.environment());
            if (!chosen.reason().isEmpty()) {
                listener.note("The base is " + chosen.name() + ", " + chosen.reason());
            }
            String currentCommit = repository.describeWorkingTree();
            ThresholdPolicy policy = request.bench.thresholds;
            if (bisecting) {
                workspace.warn(List.of(duringGitBisect()));
            } else if (currentCommit.equals(chosen.commit())) {
                workspace.warn(List.of(sameAsBase(chosen, policy)));
            }
            return policy.applyToGate(compare(chosen.commit(), chosen.name(), currentCommit, workspace));
        }
    }

    /** Whether a {@code git bisect} is in progress here. It then reads the gate's exit code. */
    public static boolean isUnderGitBisect(Invocation invocation) {
        try {
            return Repository.around(invocation.absoluteDirectory(), invocation.environment())
                    .isBisecting();
        } catch (InputException | IOException noRepository) {
            return false;
        }
    }

    private static Results compare(String baseCommit, String base, String currentCommit, Workspace workspace)
            throws IOException {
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
                .plusFindings(workspace.warnings());
    }

    private static Finding duringGitBisect() {
        return Finding.note(
                FindingCode.GIT_BISECT,
                null,
                null,
                "a git bisect is in progress, so the exit code is 125 for a commit that cannot be built or decided");
    }

    private static Finding sameAsBase(GateBase base, ThresholdPolicy policy) {
        return policy.unchecked(
                FindingCode.SAME_AS_BASE,
                "the working tree is " + (base.reason().isEmpty() ? base.name() : base.reason())
                        + " itself, so this times one version against itself",
                "to check the last commit, use --base HEAD~1; to measure the noise");
    }
}
