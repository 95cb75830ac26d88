package dev.assay.grader.validate;

import dev.assay.grader.suite.Rules;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.suite.Tool;
import dev.assay.grader.suite.packages.Programs;
import dev.assay.grader.support.FileNames;
import dev.assay.grader.support.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the validators of a suite, and the examples that its validators and its checker must pass or refuse. */
final class SelfTests {
    private SelfTests() {}

    static List<Tool> validators(Suite suite) throws IOException {
        List<Tool> listed = suite.rules().validators();
        return listed != null ? listed : Programs.validators(suite.root());
    }

    /** A plain suite keeps them beside its cases, in folders named as in a Kattis package. */
    static List<Rules.SelfTest> of(Inspection inspection) throws IOException {
        if (inspection.isPackage()) {
            return inspection.suite.rules().selfTests();
        }
        List<Rules.SelfTest> tests = new ArrayList<>();
        for (String folder : List.of("invalid_input", "invalid_inputs", "invalid_output", "valid_output")) {
            Path directory = inspection.suite.root().resolve(folder);
            for (Path input : Files.isDirectory(directory) ? FileTrees.list(directory) : List.<Path>of()) {
                String name = FileNames.name(input);
                if (!name.endsWith(".in")) {
                    continue;
                }
                String stem = name.substring(0, name.length() - ".in".length());
                Path answer = directory.resolve(FileNames.path(stem + ".ans"));
                Path output = directory.resolve(FileNames.path(stem + ".out"));
                if (!folder.endsWith("output")) {
                    tests.add(new Rules.SelfTest(new TestCase(inspection.name(input), input, input), null, false));
                } else if (Files.isRegularFile(answer) && Files.isRegularFile(output)) {
                    tests.add(new Rules.SelfTest(
                            new TestCase(inspection.name(output), input, answer),
                            output,
                            folder.equals("valid_output")));
                } else {
                    inspection.error(
                            "missing-output",
                            inspection.name(input),
                            "this example lacks its answer, or the output for the checker to judge",
                            "add " + stem + ".ans and " + stem + ".out");
                }
            }
        }
        return tests;
    }
}
