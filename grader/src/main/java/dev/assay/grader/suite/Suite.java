package dev.assay.grader.suite;

import dev.assay.grader.model.Finding;
import dev.assay.grader.support.Buildable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cases of one problem, and how to judge them.
 *
 * @param name unique in a run, and relative
 * @param origin the folder or zip as the user would type it, for messages and rerun commands
 * @param root the absolute directory that holds the files; for a zip, where it was unpacked
 * @param cases in the order in which they run
 * @param settings the suite's own settings, overridden by the flags
 * @param findings what was found wrong while reading it, such as an input with no answer
 */
@Buildable
public record Suite(
        String name,
        Path origin,
        Path root,
        List<TestCase> cases,
        Settings settings,
        List<ReferenceSolution> referenceSolutions,
        List<Finding> findings,
        ProblemConfig config)
        implements SuiteBuilder.With {

    /** How its outputs are judged: as the settings say, or else as its package does. */
    public CheckerConfig checkerConfig() {
        return config.checkerConfig().under(settings);
    }

    /** Null unless its cases are unit tests. */
    public @Nullable UnitTests unitTests() {
        UnitTests.Test first =
                cases.isEmpty() ? null : cases.get(0).caseConfig().unitTest();
        return first == null ? null : first.tests();
    }

    /** Whether its cases' commands build each submission, so that Assay does not. */
    public boolean buildsInCases() {
        CaseCommand first = cases.isEmpty() ? null : cases.get(0).caseConfig().command();
        return first != null && first.buildsItself();
    }

    /** How to advise its author, in the terms of its format. */
    public FormatAdvice advice() {
        return config.advice();
    }

    /** Whether validation computes its time limit from the reference solutions' times, so that they must run together. */
    public boolean infersTimeLimit() {
        return config.timeRule() != null
                && !cases.isEmpty()
                && settings.get(Setting.TIME_LIMIT).isEmpty();
    }

    /** The inputs and answers of its cases, or its unit tests, and its reference solutions. */
    public List<Path> files() {
        List<Path> files = new ArrayList<>();
        for (TestCase test : cases) {
            files.add(test.input());
            files.add(test.answer());
        }
        UnitTests tests = unitTests();
        if (tests != null) {
            files.addAll(tests.files().values());
        }
        for (ReferenceSolution solution : referenceSolutions) {
            files.add(solution.path());
        }
        return files;
    }

    /** This suite with other contents. */
    public Suite with(List<TestCase> newCases, List<ReferenceSolution> newSolutions, List<Finding> newFindings) {
        return withCases(newCases)
                .withReferenceSolutions(List.copyOf(newSolutions))
                .withFindings(List.copyOf(newFindings));
    }
}
