package dev.assay.grader.timing.commits;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.model.Comparison;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.ResultsBuilder;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.support.Shell;
import dev.assay.grader.timing.Budget;
import dev.assay.grader.timing.Thresholds;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.bench.BenchRunner;
import dev.assay.grader.timing.bench.Versions;
import dev.assay.grader.timing.bench.Workload;
import dev.assay.grader.timing.sides.SideCheck;
import dev.assay.grader.timing.sides.Sides;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Times the versions that {@link VersionBuilds} has built, each in its own copy. */
public final class VersionTimer {
    private final VersionBuilds builds;
    private final BenchRequest request;
    private final Invocation invocation;
    private final RunListener listener;
    private final BenchRunner runner;
    private @Nullable Version suites;

    VersionTimer(VersionBuilds builds, BenchRequest request, Invocation inCopies, RunListener listener) {
        this.builds = builds;
        this.request = request;
        this.invocation = inCopies;
        this.listener = listener;
        runner = new BenchRunner(request.session(), inCopies, listener);
    }

    /** From now on every version runs on this one's suites. Otherwise each pair runs on those of its new version. */
    public void useSuitesOf(Version version) {
        suites = version;
    }

    /** Times two built versions in paired rounds, and shows what it finds. After an interruption the results are incomplete. */
    public Results measure(Version old, Version now, boolean explain) throws IOException {
        return measure(old, now, request.withExplain(explain), builds.thresholds, listener::warnings);
    }

    /** Like the other {@code measure}, for one step among many: it shows no finding, as the steps would repeat each other. */
    Results measureStep(Version old, Version now, Thresholds chosen, Budget budget, boolean explain)
            throws IOException {
        return measure(old, now, request.withBudget(budget).withExplain(explain), chosen, findings -> {});
    }

    private Results measure(
            Version old, Version now, BenchRequest bench, Thresholds chosen, Consumer<List<Finding>> shown)
            throws IOException {
        if (builds.isInterrupted() || !builds.prepare(suites == null ? now : suites, List.of(old, now))) {
            return nothingMeasured().withComplete(false);
        }
        while (true) {
            try {
                return measureOnce(old, now, bench, chosen, shown);
            } catch (Sides.Redirected e) {
                listener.note(requireNonNull(e.getMessage()));
            }
        }
    }

    public Results nothingMeasured() throws IOException {
        return ResultsBuilder.builder()
                .command(RunKind.BENCH.command())
                .complete(true)
                .environment(builds.environment())
                .build();
    }

    private Results measureOnce(
            Version old, Version now, BenchRequest bench, Thresholds chosen, Consumer<List<Finding>> shown)
            throws IOException {
        Path suiteDirectory = (suites == null ? now : suites).checkout.directory(builds.paths.start());
        Workload withSuites = builds.paths.withSuitesIn(suiteDirectory, builds.workload);
        SideCheck check = new SideCheck(
                builds.sides,
                old.side,
                now.side,
                withSuites.suites().paths().stream()
                        .map(suiteDirectory::resolve)
                        .toList());
        for (Version version : List.of(old, now)) {
            Path directory = version.checkout.directory(builds.paths.start());
            for (String hook : request.settings().hooks().toList()) {
                check.checkNames("--setup, --prepare or --cleanup", hook, directory);
            }
            check.checkNames("JMH", Shell.join(builds.workload.jmhOptions()), directory);
        }
        Versions versions = new Versions(
                old.checkout.directory(builds.paths.start()),
                now.checkout.directory(builds.paths.start()),
                suiteDirectory,
                builds.paths.start(),
                old.name(),
                now.name(),
                check);
        Results results = runner.measure(bench.withWorkload(withSuites), chosen, versions, shown);
        if (results.comparisons().stream().anyMatch(row -> row.status() == Comparison.Status.MISSING)
                && results.findings().stream().noneMatch(finding -> finding.is(FindingCode.NOT_COPIED))) {
            builds.warn(builds.paths.notCopied(versions.newDirectory(), builds.workload.programs()));
        }
        return results;
    }

    /** Times the JMH benchmarks of one built version, and compares nothing. */
    public Results measureAlone(Version version) throws IOException {
        if (!builds.prepare(version, List.of(version))) {
            return nothingMeasured().withComplete(false);
        }
        Invocation inCopy = invocation
                .withDirectory(version.checkout.directory(builds.paths.start()))
                .withEnvironment(builds.sides.environment(version.side));
        try (BenchRunner alone = new BenchRunner(request.session(), inCopy, listener)) {
            return alone.measure(request.withWorkload(builds.workload), builds.thresholds, planner -> {});
        }
    }

    /** Removes the programs that were built from the copies. A later run builds its own again. */
    void release() {
        runner.close();
    }
}
