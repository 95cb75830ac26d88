package dev.assay.grader.app;

import dev.assay.grader.contest.validate.InferredLimits;
import dev.assay.grader.contest.validate.ValidateRun;
import dev.assay.grader.contest.validate.ValidationScope;
import dev.assay.grader.grade.BatchRequest;
import dev.assay.grader.grade.Distribution;
import dev.assay.grader.grade.LocalBatch;
import dev.assay.grader.grade.RerunCommands;
import dev.assay.grader.grade.SlurmBatch;
import dev.assay.grader.model.AcceptedFinding;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.scoring.AcceptedFindings;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Invocation;
import dev.assay.grader.run.RunListener;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.SuiteSelection;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.Setting;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.discovery.AcceptList;
import dev.assay.grader.support.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the data, validators, checker, reference solutions and time limit of suites. */
public final class Validate {
    private Validate() {}

    /**
     * What to validate.
     *
     * @param strict whether a warning about a suite fails the run
     * @param fullMatrix whether every solution runs on every case, even after its result is decided
     * @param writesTimeLimit whether an inferred time limit is written into its package
     */
    public record Request(BatchRequest batch, boolean strict, boolean fullMatrix, boolean writesTimeLimit) {}

    /**
     * The findings about suites are what this command produces, so they are returned and not announced as warnings.
     *
     * @throws InputException if a path does not exist, or holds nothing that looks like a suite
     */
    public static Results run(Request validation, Invocation invocation, RunListener listener) throws IOException {
        BatchRequest request = validation.batch();
        boolean someCases = request.suites().settings().get(Setting.CASES).isPresent();
        boolean isSplit =
                request.distribution().shard() != null || request.distribution().slurm() != null;
        if (validation.writesTimeLimit()
                && (someCases || isSplit || !request.programs().isEmpty())) {
            throw new InputException(
                    "--write-time-limit",
                    "a limit is written only after one run of all cases and solutions",
                    "leave out --cases, --solution, --shard and --slurm");
        }
        try (Session session = invocation.open(request.session());
                LocalBatch batch = new LocalBatch(request, true, session, invocation, listener)) {
            List<Suite> suites = ValidationScope.apply(
                    request.suites().findIncludingBroken(invocation.directory(), session),
                    request.programs(),
                    someCases,
                    invocation.absoluteDirectory());
            Map<String, List<AcceptedFinding>> accepted = new HashMap<>();
            suites.forEach(suite -> accepted.put(suite.name(), AcceptList.of(suite)));
            SuiteSelection.checkTimeFactors(suites, session.languages());
            batch.announce(suites);
            Distribution.JobArray slurm = request.distribution().slurm();
            if (slurm != null) {
                return new SlurmBatch(RunKind.VALIDATE, request, slurm, invocation).run(listener);
            }
            List<Source> sources = new ArrayList<>();
            for (Suite suite : suites) {
                for (ReferenceSolution solution : suite.referenceSolutions()) {
                    sources.add(Source.reference(solution, suite));
                }
            }
            List<Finding> machineFindings = session.checkMachine(!sources.isEmpty());
            ProgramMaker builder = session.builder(suites, sources);
            int jobs = request.session().jobsFor(suites);
            RerunCommands reruns = new RerunCommands(invocation, request.rerunFlags(), List.of());
            Results found = batch.finish(ValidateRun.run(
                    batch.runner(builder, jobs),
                    new ValidateRun.Options(
                            validation.strict(),
                            validation.fullMatrix(),
                            request.describeInputs(),
                            (suite, solution) -> reruns.ofReference(
                                    suite, solution, request.suites().settings())),
                    suites,
                    batch.share(suites, builder),
                    machineFindings));
            session.store().summary().ifPresent(listener::note);
            Results results = AcceptedFindings.apply(found, accepted);
            return validation.writesTimeLimit()
                    ? results.plusFindings(InferredLimits.write(suites, results, invocation))
                    : results;
        } finally {
            listener.progress().end();
        }
    }
}
