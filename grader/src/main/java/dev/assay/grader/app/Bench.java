package dev.assay.grader.app;

import dev.assay.grader.grade.JobPlanner;
import dev.assay.grader.grade.RerunCommands;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.timing.bench.BenchPlanner;
import dev.assay.grader.timing.bench.BenchRequest;
import dev.assay.grader.timing.bench.BenchRunner;
import dev.assay.grader.timing.commits.Version;
import dev.assay.grader.timing.commits.VersionBuilds;
import dev.assay.grader.timing.commits.VersionRequest;
import dev.assay.grader.timing.settings.BenchRules;
import java.io.IOException;
import java.util.List;

/** Times programs or JMH benchmarks over repeated runs, and compares them. */
public final class Bench {
    private Bench() {}

    /** @throws InputException if the request is wrong, or its files cannot be read */
    public static Results run(BenchRequest request, Invocation invocation, RunListener listener) throws IOException {
        BenchRules rules = request.thresholds().load(invocation);
        try (BenchRunner runner = new BenchRunner(request.session(), invocation, listener)) {
            Results results = runner.measure(request, rules, planner -> match(planner, request, invocation));
            List<Finding> unused = rules.unusedPatterns(results, false);
            listener.warnings(unused);
            return request.thresholds().apply(results.plusFindings(unused));
        }
    }

    /** Builds a copy of a JMH project's working tree, and times its benchmarks. */
    public static Results run(VersionRequest request, Invocation invocation, RunListener listener) throws IOException {
        try (VersionBuilds workspace = new VersionBuilds(request, invocation, listener)) {
            Version current = workspace.workingTree();
            workspace.requireBuilds(current);
            Results results = workspace.timer.measureAlone(current);
            return results.withEnvironment(results.environment().withTimesOf(workspace.environment()))
                    .plusFindings(workspace.warnings());
        }
    }

    /** It times the programs that {@code grade} would run. */
    private static void match(BenchPlanner planner, BenchRequest request, Invocation invocation) throws IOException {
        JobPlanner jobs = new JobPlanner(
                planner.programs, invocation, new RerunCommands(invocation, request.rerunFlags(), List.of()));
        planner.matchWithFirst(
                invocation.absoluteDirectory(),
                sources -> jobs.plan(planner.suites, planner.suites, sources, planner.session));
        planner.findings.addAll(jobs.findings());
    }
}
