package dev.assay.grader.grade;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.batch.Batch;
import dev.assay.grader.batch.Entry;
import dev.assay.grader.batch.SuiteFacts;
import dev.assay.grader.batch.Workshop;
import dev.assay.grader.judge.Referee;
import dev.assay.grader.judge.Summary;
import dev.assay.grader.results.CaseResult;
import dev.assay.grader.results.Finding;
import dev.assay.grader.results.Results;
import dev.assay.grader.results.SolutionResult;
import dev.assay.grader.results.SuiteInfo;
import dev.assay.grader.suite.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges solutions on suites, and sums the results up. */
public final class Grading {
    private Grading() {}

    /**
     * @param entries those of one suite stand together, in the suites' order
     * @param findings what is known before anything runs
     * @param withInputs whether the results should describe the inputs
     */
    public static Results run(
            Workshop workshop,
            Batch batch,
            List<Suite> suites,
            List<Entry> entries,
            List<Finding> findings,
            boolean withInputs)
            throws IOException {
        Map<String, Referee> referees = batch.referees(suites);
        List<Finding> found = new ArrayList<>(findings);
        Map<String, List<Batch.Judged>> bySuite = new HashMap<>();
        for (Suite suite : suites) {
            Optional<Finding> obstacle =
                    requireNonNull(referees.get(suite.name())).obstacle();
            if (obstacle.isPresent()) {
                found.add(obstacle.get());
            }
            bySuite.put(suite.name(), new ArrayList<>());
        }
        for (Batch.Judged judged : batch.run(entries, suite -> requireNonNull(referees.get(suite.name())))) {
            requireNonNull(bySuite.get(judged.entry().suite().name())).add(judged);
        }
        List<SuiteInfo> infos = new ArrayList<>();
        List<CaseResult> results = new ArrayList<>();
        List<SolutionResult> solutions = new ArrayList<>();
        for (Suite suite : suites) {
            int from = results.size();
            List<Batch.Judged> all = requireNonNull(bySuite.get(suite.name()));
            for (Batch.Judged judged : all) {
                results.addAll(judged.results());
            }
            SuiteInfo info = SuiteFacts.of(
                    suite,
                    requireNonNull(referees.get(suite.name())),
                    results.subList(from, results.size()),
                    withInputs);
            infos.add(info);
            for (Batch.Judged judged : all) {
                solutions.add(Summary.of(info, judged.planned(), judged.results()));
            }
        }
        return Results.graded(
                "grade", !workshop.runners().isCancelled(), workshop.environment(), infos, results, solutions, found);
    }
}
