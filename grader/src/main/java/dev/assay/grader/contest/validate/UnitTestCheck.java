package dev.assay.grader.contest.validate;

import dev.assay.grader.judge.CaseRunner;
import dev.assay.grader.judge.JudgedRun;
import dev.assay.grader.judge.UnitRun;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.process.WorkDirectory;
import dev.assay.grader.process.workers.Worker;
import dev.assay.grader.program.Build;
import dev.assay.grader.program.Source;
import dev.assay.grader.program.source.SourceFiles;
import dev.assay.grader.suite.ReferenceSolution;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.UnitTests;
import dev.assay.grader.support.Text;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Checks that unit tests fail an empty solution, and that an accepted one passes them in the opposite order too. */
final class UnitTestCheck {
    private UnitTestCheck() {}

    /** One way to run all the tests. */
    private record Trial(Source source, boolean isReversed) {}

    static void run(CheckContext context, UnitTests tests, WorkDirectory work) throws IOException {
        ReferenceSolution reference = context.suite.referenceSolutions().stream()
                .filter(solution -> solution.isAccepted() && Files.exists(solution.path()))
                .findFirst()
                .orElse(null);
        if (reference == null) {
            return;
        }
        Source accepted = Source.reference(reference, context.suite);
        Source empty = accepted.withPath(emptied(reference.path(), tests, work.newDirectory()));
        List<List<TestCase>> passed = context.each(
                "Checking the tests",
                List.of(new Trial(empty, false), new Trial(accepted, false), new Trial(accepted, true)),
                (trial, worker) -> passed(context, trial, worker));
        checkEmpty(context, passed.get(0));
        List<String> unsteady = context.suite.cases().stream()
                .filter(test -> passed.get(1).contains(test) != passed.get(2).contains(test))
                .map(TestCase::name)
                .toList();
        if (!unsteady.isEmpty()) {
            context.error(
                    FindingCode.ORDER_DEPENDENT,
                    null,
                    "with " + reference.name() + ", the result of " + Text.some(unsteady, 4)
                            + " changes when the tests run in the opposite order",
                    "let each test set up all that it needs, and undo what it changes");
        }
    }

    /** A test that is worth nothing, such as one that looks for the files, may pass. */
    private static void checkEmpty(CheckContext context, List<TestCase> passed) {
        List<String> names = passed.stream()
                .filter(test -> !Objects.equals(test.caseConfig().points(), 0.0))
                .map(TestCase::name)
                .toList();
        String message = "a solution whose sources are empty passes " + Text.some(names, 4);
        String fix = "make each test call the code under test, and check its result";
        if (passed.size() == context.suite.cases().size()) {
            context.error(FindingCode.EMPTY_PASSES, null, message, fix);
        } else if (!names.isEmpty()) {
            context.warning(FindingCode.EMPTY_PASSES, null, message, fix);
        }
    }

    private static Path emptied(Path solution, UnitTests tests, Path directory) throws IOException {
        SourceFiles files = new SourceFiles(path -> false);
        files.followAllLinks();
        files.add(solution);
        for (String place : files.places()) {
            if (tests.framework().isSource(place)) {
                Files.createDirectories(FileTrees.parent(directory.resolve(place)));
                Files.createFile(directory.resolve(place));
            }
        }
        return directory;
    }

    private static List<TestCase> passed(CheckContext context, Trial trial, Worker worker) throws IOException {
        List<TestCase> passed = new ArrayList<>();
        if (context.builder.build(trial.source(), worker) instanceof Build.Ready ready) {
            UnitRun run = new UnitRun(
                    CaseRunner.of(context.caseJudge, ready.program()), context.suite.cases(), trial.isReversed());
            for (TestCase test : context.suite.cases()) {
                JudgedRun judged = run.take(worker, test).requireNoFault();
                if (judged.verdict() == Verdict.AC) {
                    passed.add(test);
                }
            }
        }
        return passed;
    }
}
