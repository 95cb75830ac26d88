package dev.assay.grader.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.CaseResult;
import dev.assay.grader.model.Finding;
import dev.assay.grader.model.RecordBuilder;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleResults;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.SuiteInfo;
import dev.assay.grader.model.Validation;
import dev.assay.grader.model.Verdict;
import dev.assay.grader.model.scoring.ExitCode;
import dev.assay.grader.report.view.ReportModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class JunitReportTest {
    private static Element parse(Results results, int maxBytes) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JunitReport.write(ReportModel.of(results, List.of()), out, maxBytes);
        assertThat(out.size()).isLessThanOrEqualTo(maxBytes);
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(out.toByteArray()))
                .getDocumentElement();
    }

    private static Element parse(Results results) throws Exception {
        return parse(results, 1_000_000);
    }

    private static List<Element> all(Element root, String tag) {
        NodeList nodes = root.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    private static List<String> tests(Element root) {
        return all(root, "testcase").stream()
                .map(test -> test.getAttribute("classname") + " " + test.getAttribute("name")
                        + (test.hasChildNodes() ? " " + test.getFirstChild().getNodeName() : ""))
                .toList();
    }

    @Test
    void hasATestForEachResultAndFinding() throws Exception {
        Element root = parse(SampleResults.graded());
        assertThat(tests(root))
                .containsExactly(
                        "sort.merge_c 1",
                        "sort.merge_c 2",
                        "sort.merge_c 10",
                        "sort.off_c 1 failure",
                        "sort.off_c 2",
                        "sort.off_c 10 failure",
                        "sort.slow_c 1",
                        "sort.slow_c 2 failure",
                        "sort.slow_c 10 skipped",
                        "sort.typo_c all cases failure",
                        "sort.findings crlf 2.in system-out",
                        "sort.findings missing-answer 3.in failure");
        assertThat(Stream.of("tests", "failures", "errors", "skipped", "time").map(root::getAttribute))
                .containsExactly("12", "5", "0", "1", "2.153");
    }

    @Test
    void putsTheMessageWhereJenkinsAndGitLabEachLook() throws Exception {
        Element failure = all(parse(SampleResults.graded()), "failure").get(0);
        assertThat(failure.getAttribute("message")).isEqualTo("WA: line 2, token 2: expected 2, got 3");
        assertThat(failure.getTextContent()).isEqualTo("""
                WA: line 2, token 2: expected 2, got 3
                expected:
                  1 | 3
                > 2 | 1 2 3
                got:
                  1 | 3
                > 2 | 1 3\\t2·
                stderr:
                  | swapped
                run it again: assay grade tests/sort -s off.c --cases 1""");
    }

    @Test
    void failsRegressionsAndSkipsWhatIsInconclusive() throws Exception {
        assertThat(tests(parse(SampleResults.gated())))
                .containsExactly(
                        "benchmarks.cpu parse system-out",
                        "benchmarks.cpu sort failure",
                        "benchmarks.cpu merge system-out",
                        "benchmarks.cpu print skipped",
                        "benchmarks.cpu gone failure",
                        "benchmarks.cpu added system-out");
    }

    @Test
    void aWrongSolutionThatFailsAsExpectedIsNoFailure() throws Exception {
        assertThat(tests(parse(SampleResults.validated())))
                .contains(
                        "sort.ac_c large/1",
                        "sort.tle_c does as expected system-out",
                        "sort.wa_c does as expected failure");
    }

    @Test
    void failsExactlyWhenTheRunDoes() throws Exception {
        Results passing = SampleResults.course(2, 2, 0);
        List<Results> runs = new ArrayList<>(List.of(
                passing, SampleResults.validated(), SampleResults.run("grade").build()));
        runs.add(RecordBuilder.from(passing).set("complete", false).build());
        for (boolean strict : List.of(false, true)) {
            SuiteInfo suite = SampleRows.suite(
                    List.of(),
                    "validation",
                    RecordBuilder.of(Validation.class).set("strict", strict).build());
            Finding warning = SampleRows.finding(Finding.Severity.WARNING, "crlf", "1.in", "it has CRLF line ends");
            runs.add(SampleResults.run("validate")
                    .set("suites", List.of(suite))
                    .set("findings", List.of(warning))
                    .build());
        }
        for (Verdict verdict : Verdict.values()) {
            runs.add(SampleResults.run("grade")
                    .set("solutions", List.of(SampleRows.solution("a", verdict, 0, 1)))
                    .build());
        }
        for (Results run : runs) {
            Element root = parse(run);
            assertThat(tests(root)).isNotEmpty();
            assertThat(all(root, "failure").isEmpty() && all(root, "error").isEmpty())
                    .as("%s", run)
                    .isEqualTo(ExitCode.of(run) == ExitCode.OK);
        }
    }

    @Test
    void givesNoTwoTestsOneName() throws Exception {
        List<CaseResult> twins = Stream.of("a.c", "a_c")
                .flatMap(solution ->
                        Stream.of("1", "1 (2)").map(name -> SampleRows.result(solution, name, Verdict.AC, 0.1)))
                .toList();
        assertThat(tests(parse(SampleResults.run("grade").set("results", twins).build())))
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    @Test
    void keepsHostileTextAsText() throws Exception {
        Element root = parse(SampleResults.named(SampleResults.HOSTILE));
        assertThat(all(root, "testcase").get(0).getAttribute("name"))
                .contains("</script><img", "]]>", "\\x1b[2J\\x00\\u{d800}\\n::error");
        assertThat(all(root, "img")).isEmpty();
    }

    @Test
    void givesUpPassedCasesAndThenCasesToStayInSize() throws Exception {
        Results results = SampleResults.course(5, 1000, 0.001);
        int failures = (int) results.results().stream()
                .filter(one -> one.verdict() == Verdict.WA)
                .count();
        Element smaller = parse(results, 250_000);
        assertThat(tests(smaller)).hasSize(failures + 5).contains("sort.student-0_c passed cases system-out");
        assertThat(all(smaller, "failure")).hasSize(failures).isNotEmpty();
        assertThat(tests(parse(results, 5000))).hasSize(5).anyMatch(test -> test.endsWith("all cases failure"));
    }

    @Test
    void aFailureNamesTheEntryPointUnlessTheSolutionsNameDoes() throws Exception {
        Element root = parse(new SampleClass()
                .withSuite("sum", 1)
                .with("ann", "W", "entryPoint", "hw/main.py")
                .with("subs/bob.py", "W", "entryPoint", "bob.py")
                .build());
        assertThat(all(root, "failure"))
                .satisfiesExactly(
                        ann -> assertThat(ann.getTextContent()).contains("\nstarted from hw/main.py\n"),
                        bob -> assertThat(bob.getTextContent()).doesNotContain("started from"));
    }
}
