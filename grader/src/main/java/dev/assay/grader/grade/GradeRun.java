package dev.assay.grader.grade;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.classroom.submissions.EntryPointReview;
import dev.assay.grader.classroom.submissions.SubmissionMatcher;
import dev.assay.grader.judge.CaseJudge;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.Review;
import dev.assay.grader.model.RunKind;
import dev.assay.grader.model.SolutionResult;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.build.ProgramMaker;
import dev.assay.grader.run.Session;
import dev.assay.grader.run.batch.BatchResults;
import dev.assay.grader.run.batch.BatchRunner;
import dev.assay.grader.run.batch.DialectNotes;
import dev.assay.grader.run.batch.GradingJob;
import dev.assay.grader.run.batch.GroupGrading;
import dev.assay.grader.suite.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Judges solutions on suites, and assembles the results. */
public final class GradeRun {
    private GradeRun() {}

    /**
     * @param jobs grouped by suite, in the suites' order
     * @param findings what is known before anything runs
     * @param withInputs whether the results should describe the inputs
     */
    public static Results run(
            Session session,
            BatchRunner batch,
            List<Suite> suites,
            List<GradingJob> jobs,
            List<Finding> findings,
            boolean withInputs)
            throws IOException {
        Map<String, CaseJudge> caseJudges = batch.caseJudges(suites);
        BatchResults results = new BatchResults(withInputs).addFindings(findings);
        Map<String, List<BatchResults.Solution>> bySuite = new HashMap<>();
        Map<String, List<Source>> sources = new HashMap<>();
        for (Suite suite : suites) {
            bySuite.put(suite.name(), new ArrayList<>());
            sources.put(suite.name(), new ArrayList<>());
        }
        for (GradingJob job : jobs) {
            requireNonNull(sources.get(job.suite().name())).add(job.source());
        }
        Set<Finding> guesses = new LinkedHashSet<>();
        for (BatchRunner.Judged judged : batch.run(jobs, suite -> requireNonNull(caseJudges.get(suite.name())))) {
            SolutionResult row = reviewed(
                            judged,
                            batch.builder(),
                            requireNonNull(caseJudges.get(judged.job().suite().name())))
                    .plusReview(SuiteFileReview.of(judged, batch.builder()));
            requireNonNull(bySuite.get(row.suite())).add(new BatchResults.Solution(row, judged.results()));
            for (Review review : row.review()) {
                // What a download leaves open is the same for each suite, and is said once. A checker has its own
                // warning.
                if (!review.is(FindingCode.NOT_CHECKED)) {
                    guesses.add(review.warning(
                            review.is(FindingCode.UNCLEAR_DOWNLOAD) ? null : row.suite(), row.solution()));
                }
            }
        }
        results.addFindings(List.copyOf(guesses));
        for (Suite suite : suites) {
            CaseJudge caseJudge = requireNonNull(caseJudges.get(suite.name()));
            Optional<Finding> obstacle = caseJudge.obstacle();
            if (obstacle.isPresent()) {
                results.addFinding(obstacle.get());
            }
            results.addFindings(DialectNotes.of(suite, requireNonNull(sources.get(suite.name())), batch.builder()));
            List<BatchResults.Solution> rows = requireNonNull(bySuite.get(suite.name()));
            results.addSuite(GroupGrading.complete(suite, rows, batch, results), caseJudge, rows);
        }
        return results.build(RunKind.GRADE.command(), !session.runners().isCancelled(), session.environment());
    }

    /** A job's row, with all that was guessed about its submission. */
    private static SolutionResult reviewed(BatchRunner.Judged judged, ProgramMaker builder, CaseJudge caseJudge) {
        GradingJob job = judged.job();
        SolutionResult row = judged.planned()
                .plusReview(builder.entryPointOf(job.source())
                        .map(EntryPointReview::of)
                        .orElse(List.of()));
        GradingJob.Origin origin = job.origin();
        if (origin == null) {
            return row;
        }
        String message = row.message();
        if (job.absence() == null && message != null && row.language() == null) {
            Finding obstacle = caseJudge.obstacle().orElse(null);
            if (obstacle == null && judged.results().stream().anyMatch(result -> result.verdict() != Verdict.JE)) {
                row = row.plusReview(List.of(SubmissionMatcher.unread(message)));
            } else if (obstacle != null && obstacle.is(FindingCode.NOT_CHECKED)) {
                // Without this, the total would count the suite as if nothing had been submitted.
                row = row.withStudentMessage("the program that checks the answers could not run")
                        .plusReview(
                                List.of(Review.of(FindingCode.NOT_CHECKED, message, requireNonNull(obstacle.fix()))));
            }
        }
        return (origin.missing() ? row.withMissing(true) : row).plusReview(origin.review());
    }
}
