package dev.assay.grader.run.batch;

import static java.util.Objects.requireNonNull;

import dev.assay.grader.judge.checker.BuiltJuryProgram;
import dev.assay.grader.judge.checker.CheckResult;
import dev.assay.grader.judge.checker.GraderProtocol;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Scoring;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ScoreTree;
import dev.assay.grader.model.scoring.SolutionScorer;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs a package's own grader on the groups of judged solutions. Its replies go into the suite's {@link Scoring}, so
 * that scores stay a function of the results.
 */
public final class GroupGrading {
    private GroupGrading() {}

    /** The suite with all the replies that these solutions need. A failure of the grader is added to {@code results}. */
    public static Suite complete(
            Suite suite, List<BatchResults.Solution> solutions, BatchRunner batch, BatchResults results)
            throws IOException {
        JuryProgram program = suite.config().checkerConfig().grader();
        Scoring scoring = suite.config().scoring();
        if (program == null || scoring == null || batch.session().runners().isCancelled()) {
            return suite;
        }
        Worker worker = batch.session().worker(0);
        Build build = batch.builder().build(BuiltJuryProgram.sourceOf(program, suite), worker);
        if (build instanceof Build.Failed failed) {
            String message = "no score was computed, since the grader cannot run: " + failed.message();
            results.addFinding(
                    failed.verdict() == Verdict.SKIPPED
                            ? Finding.error(
                                    FindingCode.NOT_CHECKED,
                                    suite.name(),
                                    program.name(),
                                    message,
                                    "install its language")
                            : Finding.error(
                                    FindingCode.CHECKER_FAILED,
                                    suite.name(),
                                    program.name(),
                                    message,
                                    "run the grader by hand, and remove the cause of its failure"));
            return suite;
        }
        BuiltJuryProgram grader = BuiltJuryProgram.of(program, ((Build.Ready) build).program(), suite);
        for (BatchResults.Solution solution : solutions) {
            // Each round decides the groups whose members are all decided.
            for (List<ScoreTree.Question> open = questions(suite, scoring, solution);
                    !open.isEmpty();
                    open = questions(suite, scoring, solution)) {
                List<Scoring.Reply> replies = new ArrayList<>();
                for (ScoreTree.Question question : open) {
                    CheckResult reply =
                            GraderProtocol.ask(grader, question.group().flags(), question.members(), worker);
                    if (reply.verdict() == Verdict.JE) {
                        if (!batch.session().runners().isCancelled()) {
                            results.addFinding(Finding.error(
                                    FindingCode.CHECKER_FAILED,
                                    suite.name(),
                                    program.name(),
                                    "for " + solution.planned().solution() + " on data/"
                                            + question.group().name() + ", " + reply.message(),
                                    "run the grader by hand, and remove the cause of its failure"));
                        }
                        return suite.withConfig(suite.config().withScoring(scoring));
                    }
                    replies.add(new Scoring.Reply(question.key(), reply.verdict(), requireNonNull(reply.score())));
                }
                scoring = scoring.plusReplies(replies);
            }
        }
        return suite.withConfig(suite.config().withScoring(scoring));
    }

    private static List<ScoreTree.Question> questions(Suite suite, Scoring scoring, BatchResults.Solution solution) {
        return SolutionScorer.tally(BatchResults.casesOf(suite), scoring, solution.results())
                .questions();
    }
}
