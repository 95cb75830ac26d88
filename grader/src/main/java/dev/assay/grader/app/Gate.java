package dev.assay.grader.app;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.Shard;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.Diagnostic;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.files.Digest;
import dev.assay.grader.timing.commits.AcceptedRegressions;
import dev.assay.grader.timing.commits.GateBase;
import dev.assay.grader.timing.commits.Version;
import dev.assay.grader.timing.commits.VersionBuilds;
import dev.assay.grader.timing.commits.VersionRequest;
import dev.assay.grader.timing.git.Repository;
import dev.assay.grader.timing.settings.ThresholdPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds copies of a git commit and of the working tree, and times each program against its old version. */
public final class Gate {
    private Gate() {}

    /**
     * @param base a branch, a tag or a commit, from which {@link GateBase} finds the commit to compare with; null to find that branch too
     * @param exactBase whether to compare with the very commit that is named, and not with the merge base
     * @param runsAllSaved whether it runs all that the settings file gives it, so that each pattern there must match
     */
    public record Request(@Nullable String base, boolean exactBase, boolean runsAllSaved, VersionRequest versions) {}

    /** The base is unknown, or does not build. That is so whatever the working tree holds. */
    public static final class BadBase extends InputException {
        private BadBase(List<Diagnostic> diagnostics) {
            super(diagnostics);
        }
    }

    /**
     * Never changes the user's files, index or branch.
     *
     * @throws InputException if the request is wrong, the base is unknown, or a version does not build
     */
    public static Results run(Request request, Invocation invocation, RunListener listener) throws IOException {
        try (VersionBuilds workspace = new VersionBuilds(request.versions(), invocation, listener)) {
            Repository repository = workspace.repository;
            // Every step of a search must be measured against one commit.
            boolean bisecting = repository.isBisecting();
            GateBase chosen;
            try {
                String ref = request.base() != null ? request.base() : workspace.findBase();
                if (request.exactBase() || bisecting) {
                    chosen = GateBase.exactly(ref, repository);
                } else if (request.base() == null) {
                    chosen = GateBase.ofBranch(ref, repository, invocation.environment());
                } else {
                    chosen = GateBase.of(ref, repository, invocation.environment());
                }
            } catch (InputException e) {
                throw new BadBase(e.diagnostics());
            }
            if (!chosen.reason().isEmpty()) {
                listener.note("The base is " + chosen.name() + ", " + chosen.reason());
            }
            String currentCommit = repository.describeWorkingTree();
            ThresholdPolicy policy = request.versions().bench().thresholds();
            if (bisecting) {
                workspace.warn(List.of(duringGitBisect()));
            } else if (currentCommit.equals(chosen.commit())) {
                workspace.warn(List.of(sameAsBase(chosen, policy)));
            }
            return policy.applyToGate(compare(request, chosen, currentCommit, workspace));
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

    private static Results compare(Request request, GateBase chosen, String currentCommit, VersionBuilds workspace)
            throws IOException {
        String base = chosen.name();
        boolean isWhole = request.versions().bench().budget().shard().equals(Shard.Part.WHOLE);
        String files = isWhole ? "" : workspace.repository.digestOfTrackedFiles();
        Version current = workspace.workingTree();
        Version old = workspace.commit(chosen.commit(), base);
        // The working tree is built first, because it is more likely to fail.
        workspace.requireBuilds(current);
        workspace.build(old, "the base, " + base).ifPresent(failure -> {
            throw new BadBase(List.of(new Diagnostic(
                    "--base",
                    "the base, " + base + ", does not build: " + failure,
                    "choose a --base that builds, or a --build that works in both versions")));
        });
        Results results =
                workspace.timer.measure(old, current, request.versions().bench().explain());
        workspace.warn(workspace.thresholds.unusedPatterns(results, request.runsAllSaved()));
        workspace.warn(unshared(old, results));
        results = AcceptedRegressions.apply(results, workspace.repository.commits(), chosen.commit());
        Shard shard = results.shard();
        if (shard != null) {
            String run = new Digest()
                    .add(shard.run())
                    .add(chosen.commit())
                    .add(files)
                    .hex();
            results = results.withShard(new Shard(shard.index(), shard.count(), run, shard.solutions()));
        }
        return results.withKind(RunKind.GATE)
                .withEnvironment(results.environment()
                        .withTimesOf(workspace.environment())
                        .withCommit(currentCommit)
                        .withMethod("base", base)
                        .withMethod("base commit", chosen.commit()))
                .plusFindings(workspace.warnings());
    }

    /** A new benchmark in a file that the user meant to share was meant to be compared, and was not. */
    private static List<Finding> unshared(Version old, Results results) {
        boolean missed = results.comparisons().stream().anyMatch(row -> row.status() == Comparison.Status.NEW);
        List<Finding> findings = new ArrayList<>();
        for (Path file : old.unshared) {
            String problem = "--share never replaces code, so " + old.name() + " kept its own " + file;
            findings.add(
                    missed
                            ? Finding.warning(
                                    FindingCode.INPUT_DIFFERS,
                                    null,
                                    null,
                                    problem + ", and a new benchmark was not compared",
                                    "if that file holds benchmarks, and not the code that they time, name it with --share-code")
                            : Finding.note(
                                    FindingCode.INPUT_DIFFERS, null, null, problem + "; --share-code replaces it"));
        }
        return findings;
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
                "to check the last commit, use --base HEAD~1; to measure the noise with --all");
    }
}
