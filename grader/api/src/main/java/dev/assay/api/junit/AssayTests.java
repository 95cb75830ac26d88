package dev.assay.api.junit;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.assay.api.Assay;
import dev.assay.api.CaseResult;
import dev.assay.api.Finding;
import dev.assay.api.Request;
import dev.assay.api.Results;
import dev.assay.api.Solution;
import dev.assay.api.SolutionResult;
import dev.assay.api.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/**
 * Gives a dynamic test for each case of a suite.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicNode&gt; cases() {
 *     return AssayTests.of(Path.of("tests"), Solution.mainClass(Sum.class));
 * }
 * </pre>
 *
 * <p>All cases are graded in parallel when the factory is called, and each test then reports one result. At least one
 * test fails exactly when {@code assay grade} would fail.
 */
public final class AssayTests {
    private AssayTests() {}

    /** Grades one solution under the suite's own limits. */
    public static Stream<DynamicNode> of(Path suite, Solution solution) {
        return of(Request.of(suite).solution(solution));
    }

    /** Grades a request. If it has several suites or solutions, the tests of each pair are in a container. */
    public static Stream<DynamicNode> of(Request request) {
        Results results = Assay.grade(request).forPublishing();
        List<DynamicNode> nodes = new ArrayList<>();
        boolean explained = false;
        for (Finding finding : results.findings()) {
            if (finding.severity() == Finding.Severity.ERROR) {
                nodes.add(failing(finding.code(), finding.toString()));
                explained = true;
            } else if (finding.severity() == Finding.Severity.WARNING) {
                // A dynamic test has no other way to show a warning without failing.
                nodes.add(skipped("warning: " + finding.code(), finding.toString()));
            }
        }
        for (SolutionResult solution : results.solutions()) {
            explained |= !solution.passed();
            if (results.solutions().size() == 1) {
                nodes.addAll(tests(solution));
            } else {
                nodes.add(dynamicContainer(solution.solution() + " on " + solution.suite(), tests(solution)));
            }
        }
        if (!results.passed() && !explained) {
            nodes.add(failing("the whole run", results.summary()));
        }
        return nodes.stream();
    }

    private static List<DynamicTest> tests(SolutionResult solution) {
        List<CaseResult> cases = solution.cases();
        boolean ran = solution.verdict() != Verdict.CE
                && cases.stream().anyMatch(result -> result.verdict() != Verdict.SKIPPED);
        String reason = solution + solution.message().map(text -> "\n" + text).orElse("");
        if (!ran) {
            return List.of(failing("all cases", reason));
        }
        List<DynamicTest> tests = new ArrayList<>();
        boolean failed = false;
        for (CaseResult result : cases) {
            if (result.verdict() == Verdict.SKIPPED) {
                tests.add(skipped(result.name(), result.toString()));
                continue;
            }
            failed |= result.verdict() != Verdict.AC;
            tests.add(dynamicTest(result.name(), () -> {
                if (result.verdict() != Verdict.AC) {
                    fail(result.toString());
                }
            }));
        }
        if (!solution.passed() && !failed) {
            tests.add(failing("all cases", reason));
        }
        return tests;
    }

    private static DynamicTest failing(String name, String message) {
        return dynamicTest(name, () -> fail(message));
    }

    private static DynamicTest skipped(String name, String reason) {
        return dynamicTest(name, () -> assumeTrue(false, reason));
    }
}
