package dev.assay.grader.app;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.BatchRunner;
import dev.assay.grader.batch.GradingJob;
import dev.assay.grader.batch.SuiteFacts;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.session.Session;
import dev.assay.grader.suite.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges solutions on suites, and sums the results up. */
public final class GradeRun {
    private GradeRun() {}

    /**
     * @param entries those of one suite stand together, in the suites' order
     * @param findings what is known before anything runs
     * @param withInputs whether the results should describe the inputs
     */
    public static Results run(
            Session session,
            BatchRunner batch,
            List<Suite> suites,
            List<GradingJob> entries,
            List<Finding> findings,
            boolean withInputs)
            throws IOException {
        Map<String, CaseJudge> caseJudges = batch.caseJudges(suites);
        List<Finding> found = new ArrayList<>(findings);
        Map<String, List<BatchRunner.Judged>> bySuite = new HashMap<>();
        for (Suite suite : suites) {
            Optional<Finding> obstacle =
                    requireNonNull(caseJudges.get(suite.name())).obstacle();
            if (obstacle.isPresent()) {
                found.add(obstacle.get());
            }
            bySuite.put(suite.name(), new ArrayList<>());
        }
        for (BatchRunner.Judged judged : batch.run(entries, suite -> requireNonNull(caseJudges.get(suite.name())))) {
            requireNonNull(bySuite.get(judged.entry().suite().name())).add(judged);
        }
        List<SuiteInfo> infos = new ArrayList<>();
        List<CaseResult> results = new ArrayList<>();
        List<SolutionResult> solutions = new ArrayList<>();
        for (Suite suite : suites) {
            int from = results.size();
            List<BatchRunner.Judged> all = requireNonNull(bySuite.get(suite.name()));
            for (BatchRunner.Judged judged : all) {
                results.addAll(judged.results());
            }
            SuiteInfo info = SuiteFacts.of(
                    suite,
                    requireNonNull(caseJudges.get(suite.name())),
                    results.subList(from, results.size()),
                    withInputs);
            infos.add(info);
            for (BatchRunner.Judged judged : all) {
                solutions.add(SolutionScorer.of(info, judged.planned(), judged.results()));
            }
        }
        return Results.graded(
                "grade", !session.runners().isCancelled(), session.environment(), infos, results, solutions, found);
    }
}
