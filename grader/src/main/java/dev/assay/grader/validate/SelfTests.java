package dev.assay.grader.validate;

import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.JuryProgram;
import dev.assay.grader.suite.ProblemConfig;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.formats.ProgramFinder;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the validators of a suite, and the examples that its validators and its checker must pass or refuse. */
final class SelfTests {
    private SelfTests() {}

    static List<JuryProgram> validators(Suite suite) throws IOException {
        List<JuryProgram> listed = suite.rules().validators();
        return listed != null ? listed : ProgramFinder.validators(suite.root());
    }

    /** A plain suite keeps them beside its cases, in folders named as in a Kattis package. */
    static List<ProblemConfig.SelfTest> of(CheckContext checkContext) throws IOException {
        if (checkContext.isPackage()) {
            return checkContext.suite.rules().selfTests();
        }
        List<ProblemConfig.SelfTest> tests = new ArrayList<>();
        for (String folder : List.of("invalid_input", "invalid_inputs", "invalid_output", "valid_output")) {
            Path directory = checkContext.suite.root().resolve(folder);
            for (Path input : Files.isDirectory(directory) ? FileTrees.list(directory) : List.<Path>of()) {
                String name = FileNames.name(input);
                if (!name.endsWith(".in")) {
                    continue;
                }
                String stem = name.substring(0, name.length() - ".in".length());
                Path answer = directory.resolve(FileNames.path(stem + ".ans"));
                Path output = directory.resolve(FileNames.path(stem + ".out"));
                if (!folder.endsWith("output")) {
                    tests.add(new ProblemConfig.SelfTest(
                            new TestCase(checkContext.name(input), input, input), null, false));
                } else if (Files.isRegularFile(answer) && Files.isRegularFile(output)) {
                    tests.add(new ProblemConfig.SelfTest(
                            new TestCase(checkContext.name(output), input, answer),
                            output,
                            folder.equals("valid_output")));
                } else {
                    checkContext.error(
                            FindingCode.MISSING_OUTPUT,
                            checkContext.name(input),
                            "this example lacks its answer, or the output for the checker to judge",
                            "add " + stem + ".ans and " + stem + ".out");
                }
            }
        }
        return tests;
    }
}
