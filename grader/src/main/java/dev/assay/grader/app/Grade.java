package dev.assay.grader.app;

import dev.assay.grader.grade.BatchRequest;
import dev.assay.grader.grade.Distribution;
import dev.assay.grader.grade.GradeRun;
import dev.assay.grader.grade.JobPlanner;
import dev.assay.grader.grade.LocalBatch;
import dev.assay.grader.grade.RerunCommands;
import dev.assay.grader.grade.SlurmBatch;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.discovery.SuiteFinder;
import dev.assay.grader.support.InputException;
import dev.assay.grader.support.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs programs over suites, and judges every case. */
public final class Grade {
    private Grade() {}

    /**
     * What to grade.
     *
     * @param suiteNames the only suites to grade; empty for all. Submissions are still matched to all of them.
     */
    public record Request(BatchRequest batch, List<String> suiteNames) {}

    /** @throws InputException if the request is wrong, or its files cannot be read */
    public static Results run(Request grading, Invocation invocation, RunListener listener) throws IOException {
        BatchRequest request = grading.batch();
        request.programs().checkReadable(invocation.directory());
        try (Session session = invocation.open(request.session());
                LocalBatch batch = new LocalBatch(request, false, session, invocation, listener)) {
            SuiteFinder.Found found = request.suites().find(invocation.directory(), request.programs(), session);
            List<Suite> suites = named(found.chosen(), grading.suiteNames());
            SuiteSelection.checkTimeFactors(suites, session.languages());
            RerunCommands reruns = new RerunCommands(
                    invocation,
                    request.rerunFlags(),
                    found.all().size() > 1 ? request.suites().paths() : List.of());
            JobPlanner planner = new JobPlanner(request.programs(), invocation, reruns);
            List<GradingJob> jobs = planner.plan(suites, found.all(), session);
            batch.announce(found.all());

            MissingLimits limits = new MissingLimits(suites, request.suites(), request.programs(), invocation, session);
            limits.refuse(request.distribution());
            List<Source> sources = limits.sources();
            boolean untrusted = false;
            for (GradingJob job : jobs) {
                sources.add(job.source());
                untrusted |= !job.source().isTrusted();
            }
            // No solution may read the class's files, even those that are built from a copy.
            for (Path directory : request.programs().submissionDirectories()) {
                sources.add(Source.solution("", invocation.resolve(directory), List.of()));
            }
            Distribution.JobArray slurm = request.distribution().slurm();
            // Slurm's tasks check their own nodes.
            if (slurm == null && !request.programs().submissionDirectories().isEmpty()) {
                session.requireProtectedFiles();
            }
            List<Finding> findings = new ArrayList<>(slurm != null ? List.of() : session.checkMachine(untrusted));
            for (Suite suite : suites) {
                findings.addAll(limits.findingsOf(suite));
            }
            findings.addAll(planner.findings());
            listener.warnings(findings);

            if (slurm != null) {
                Results results = new SlurmBatch(RunKind.GRADE, request, slurm, invocation).run(listener);
                listener.warnings(results.findings().stream()
                        .filter(finding -> !findings.contains(finding))
                        .toList());
                return results;
            }
            ProgramMaker builder = session.builder(found.all(), sources);
            BatchRunner runner = batch.runner(builder, request.session().jobsFor(suites));
            List<GradingJob> share = batch.share(suites, jobs, builder);
            List<Finding> known = new ArrayList<>(findings);
            known.addAll(limits.infer(runner));
            List<Suite> limited = limits.limit(suites);
            Results graded = GradeRun.run(
                    session, runner, limited, limits.move(share, limited), known, request.describeInputs());
            List<Finding> later = graded.findings().stream()
                    .filter(finding -> finding.severity() != Finding.Severity.ERROR)
                    .filter(finding -> !findings.contains(finding))
                    .toList();
            if (!later.isEmpty()) {
                listener.warnings(later);
            }
            return batch.finish(found.lacksCases() ? asPartial(graded) : graded);
        } finally {
            listener.progress().end();
        }
    }

    private static Results asPartial(Results results) {
        return results.withSuites(
                results.suites().stream().map(suite -> suite.withPartial(true)).toList());
    }

    private static List<Suite> named(List<Suite> suites, List<String> names) {
        if (names.isEmpty()) {
            return suites;
        }
        List<String> known = suites.stream().map(Suite::name).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new InputException(
                        "--suite",
                        "no suite with cases to run is named " + Text.quote(name),
                        "use one of " + Text.some(known, 8));
            }
        }
        return suites.stream().filter(suite -> names.contains(suite.name())).toList();
    }
}
