package dev.assay.grader.suite.discovery;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.suite.ProblemConfig.SelfTest;
import dev.assay.grader.suite.Suite;
import dev.assay.grader.suite.TestCase;
import dev.assay.grader.support.files.FileNames;
import dev.assay.grader.support.files.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds a suite's self-tests: the files that its validators and its checker must accept or reject. A package lists them
 * when it is read. A plain suite keeps them in folders named as in a Kattis package, which only validation needs to open.
 */
public final class SelfTestFinder {
    private SelfTestFinder() {}

    /** The suite's self-tests, among which are its inputs that lack an answer. For each one that lacks a file, an error is added to {@code findings}. */
    public static List<SelfTest> selfTests(Suite suite, List<Finding> findings) throws IOException {
        if (suite.config().isPackage()) {
            return suite.config().selfTests();
        }
        List<SelfTest> tests = new ArrayList<>();
        for (Finding finding : suite.findings()) {
            String path = finding.path();
            if (finding.is(FindingCode.MISSING_ANSWER) && path != null) {
                Path input = suite.root().resolve(FileNames.path(path));
                if (Files.isRegularFile(input)) {
                    tests.add(new SelfTest(new TestCase(path, input, input), null, true));
                }
            }
        }
        for (String folder : List.of("invalid_input", "invalid_inputs", "invalid_output", "valid_output")) {
            Path directory = suite.root().resolve(folder);
            for (Path input : Files.isDirectory(directory) ? FileTrees.list(directory) : List.<Path>of()) {
                String name = FileNames.name(input);
                if (!name.endsWith(".in")) {
                    continue;
                }
                String stem = name.substring(0, name.length() - ".in".length());
                Path answer = directory.resolve(FileNames.path(stem + ".ans"));
                Path output = directory.resolve(FileNames.path(stem + ".out"));
                if (!folder.endsWith("output")) {
                    tests.add(new SelfTest(new TestCase(folder + "/" + name, input, input), null, false));
                } else if (Files.isRegularFile(answer) && Files.isRegularFile(output)) {
                    TestCase test = new TestCase(folder + "/" + stem + ".out", input, answer);
                    tests.add(new SelfTest(test, null, true));
                    tests.add(new SelfTest(test, output, folder.equals("valid_output")));
                } else {
                    findings.add(Finding.error(
                            FindingCode.MISSING_OUTPUT,
                            suite.name(),
                            folder + "/" + name,
                            "this test of the checker lacks its answer, or the output to judge",
                            "add " + stem + ".ans and " + stem + ".out"));
                }
            }
        }
        return tests;
    }
}
