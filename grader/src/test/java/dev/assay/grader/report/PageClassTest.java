package dev.assay.grader.report;

import static dev.assay.grader.report.SampleClass.ANNA;
import static dev.assay.grader.report.SampleClass.ERIK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.grader.model.Finding;
import dev.assay.grader.model.FindingCode;
import dev.assay.grader.model.Results;
import dev.assay.grader.model.SampleRows;
import dev.assay.grader.model.Student;
import dev.assay.grader.report.feedback.FeedbackDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** What a teacher asks of the page of a class. */
class PageClassTest extends BrowserTestBase {
    private static final Results CLASS = SampleClass.ofSixteen().build();

    private static void type(String label, String text) {
        find("input[aria-label='" + label + "']").sendKeys(text);
    }

    @Test
    void theTableHasTheMarksOfTheGradebookAndLeadsToTheirFailures() throws IOException {
        open(CLASS);
        assertThat(Rendered.as(ReportFormat.GRADEBOOK, CLASS).lines())
                .containsSubsequence(
                        '"' + ANNA + "\",150,200,4,5,100,AC,50,WA",
                        '"' + ERIK + "\",133.333333,200,3,5,33.333333,WA,100,AC",
                        "cy,66.666667,200,2,5,66.666667,WA,,SKIPPED",
                        "di,,200,4,5,,JE,100,AC");
        assertThat(browser.texts("#class th small")).containsExactly("of 200", "of 100", "of 100");
        assertThat(browser.texts("#class td.total")).hasSize(16).startsWith("150", "133.33", "66.67", "not judged");
        assertThat(browser.texts("#class td.suite"))
                .startsWith("100AC", "50WA", "33.33WA", "100AC", "66.67WA", "–SKIP", "–JE", "100AC");

        click("#class .item:first-child td.suite + td.suite a");
        assertThat(browser.texts(".inspector header").get(0)).contains("sum", ANNA + " on secret/2");
    }

    @Test
    void filtersOutlastAChangeOfSuiteAndKeepAbsentStudents() throws IOException {
        open(CLASS);
        type("Filter solutions", "cy");
        click("[aria-label=Suite] button:last-child");
        assertThat(browser.texts(".line .name")).containsExactly("cy");
        assertThat(browser.texts(".inspector .command")).containsExactly("assay grade hw --student x");

        type("Filter solutions", Keys.BACK_SPACE.toString().repeat(2));
        choose("Show", "failures");
        assertThat(browser.texts("[aria-label=Suite] [aria-pressed=true] .count"))
                .containsExactly("2 failed", "1 not run");
        assertThat(browser.texts(".line .name")).hasSize(3).contains("cy");
        click("[aria-label=View] button:last-child");
        assertThat(browser.texts("[aria-label=Results] .item .tag")).containsExactly("WA", "SKIP", "WA");
    }

    @Test
    void casesCountTheirFailuresAndFiltersChangeNoVerdictOrOrder() throws IOException {
        open(CLASS, "#result:sort:s5");
        choose("Cases", "most failed first");
        assertThat(browser.texts(".case")).containsExactly("secret/22", "secret/32", "secret/10");

        type("Filter cases", "z");
        assertThat(browser.texts(".inspector").get(0))
                .contains("ACs5", "3 of 3 cases passed", "No case matches")
                .doesNotContain("not run");

        type("Filter cases", Keys.BACK_SPACE.toString());
        click("[aria-label=View] button:last-child");
        click("[aria-label=Results] th:nth-child(4) button");
        type("Filter solutions", "s5");
        assertThat(browser.texts("[aria-label=Results] td:nth-child(4)")).containsExactly("300 ms", "200 ms", "100 ms");
    }

    @Test
    void namesStayApartAndAPhoneShowsThemWithScores() throws IOException {
        String folder = "autumn-term-introduction-to-programming-%s-second-homework-final.py";
        open(
                new SampleClass()
                        .withSuite("sum", 2)
                        .with(ANNA, "AA")
                        .with(ERIK, "AW")
                        .with(folder.formatted("kim"), "AA")
                        .with(folder.formatted("kit"), "AA")
                        .with("exhaustive_search.cpp", "AA")
                        .with(
                                "submission_123",
                                "AW",
                                "student",
                                new Student("Ann Lee", "7", true),
                                "entryPoint",
                                "hw/main.py")
                        .build(),
                "#result:sum:submission_123");
        assertThat(browser.texts(".group .what b")).containsExactly(ERIK, "Ann Lee");
        assertThat(browser.texts(".inspector .remarks").get(0)).contains("submission_123", "started from hw/main.py");
        for (int width : List.of(1280, 390)) {
            browser.resize(width, 720);
            browser.settle();
            assertThat(browser.texts(".line .name"))
                    .satisfiesExactly(
                            name -> assertThat(name).startsWith("Andersson, Anna"),
                            name -> assertThat(name).startsWith("Andersson, Erik"),
                            name -> assertThat(name).contains("kim"),
                            name -> assertThat(name).contains("kit"),
                            name -> assertThat(name).isEqualTo("exhaustive_search.cpp"),
                            name -> assertThat(name).isEqualTo("Ann Lee"));
            assertThat(browser.shownTexts(".line .score")).startsWith("2/2", "1/2");
        }
        assertThat(browser.strings("return [...document.querySelectorAll('.line .name')]"
                        + ".filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"))
                .doesNotContain("exhaustive_search.cpp");
        assertThat(browser.shownTexts("#limits .phone-note")).startsWith("100 / 100", "50 / 100");
        assertThat(browser.texts("#class td.name")).contains("Ann Leelate7");
        assertThat(browser.scrollsSideways()).isFalse();
    }

    @Test
    @Tag("extended")
    void paperGetsEveryStudentAndSaysWhichCasesDoNotFit() throws IOException {
        SampleClass large = new SampleClass();
        for (String suite : List.of("sort", "sum")) {
            int cases = suite.equals("sort") ? 50 : 1;
            large.withSuite(suite, cases);
            IntStream.range(0, 200).forEach(number -> large.with("s" + number, "A".repeat(cases)));
        }
        open(large.build());
        browser.print();
        assertThat(browser.texts("#class .item")).hasSize(200);
        assertThat(browser.texts(".line .name")).hasSize(200).endsWith("s199");
        assertThat(browser.texts(".head .side").get(0)).matches("200 solutions × the first \\d+ of 50 cases");
        assertThat(browser.driver.executeScript("""
                const box = (selector) => document.querySelector(selector).getBoundingClientRect();
                const [last, matrix] = [box('.line:last-child .cell:last-child'), box('.matrix')];
                return last.bottom <= matrix.bottom && last.right <= matrix.right;
                """)).isEqualTo(true);

        browser.driver.executeScript("dispatchEvent(new Event('afterprint'))");
        assertThat(browser.texts(".head .side")).containsExactly("200 solutions × 50 cases");
    }

    @Test
    void aFilterIgnoresAccents() throws IOException {
        open(SampleClass.ofSixteen().with("Seán", "AA").build());
        find("#class input").sendKeys("sean");

        assertThat(browser.texts("#class td.name")).containsExactly("Seán");
    }

    @Test
    void backFromAMarkGivesItTheFocus() throws IOException {
        open(CLASS);
        browser.phone();
        browser.tabTo("#class a.mark");
        browser.press(Keys.ENTER);
        browser.settle();
        assertThat(browser.hasFocus("#class a.mark")).isFalse();

        browser.strings("""
                return new Promise(done => {
                  addEventListener('hashchange', () => requestAnimationFrame(() => done([])));
                  history.back();
                });""");
        assertThat(browser.hasFocus("#class a.mark")).isTrue();
        assertThat(browser.inView(":focus")).isTrue();
    }

    @Test
    void enterOnASuiteTakesTheFocusToIt() throws IOException {
        SampleClass many = new SampleClass();
        for (int i = 0; i < 20; i++) {
            many.withSuite("task" + i, 2).with("cy", "AW");
        }
        open(many.build(), "#results");
        browser.phone();
        find("[aria-label=Suites] button.link").sendKeys(Keys.ENTER);

        assertThat(browser.texts(":focus .suite-heading h3")).containsExactly("task0");
        assertThat(browser.inView(":focus")).isTrue();
    }

    @Test
    void theListKeepsTheMiddleOfAMessage() throws IOException {
        String message =
                "line 1200, token 3 of the output: expected 41 but got 42, which is beyond the tolerance of the suite";
        open(CLASS.withResults(CLASS.results().stream()
                .map(one -> one.verdict().isFailure() ? one.withMessage(message) : one)
                .toList()));
        choose("Show", "failures");
        click("[aria-label=View] button:last-child");

        assertThat(browser.texts("[aria-label=Results] td:last-child")).contains(message);
    }

    @Test
    void aBuildErrorShowsNoEscapedLineBreak() throws IOException {
        Results results = CLASS.withFindings(List.of(Finding.error(
                FindingCode.JUDGE_ERROR, null, null, "make exited with 2:\nmain.c:1: error\n  here", "repair it")));
        open(results);

        assertThat(browser.texts("#summary").get(0)).contains("make exited with 2: main.c:1: error here");
        assertThat(Rendered.as(ReportFormat.MARKDOWN, results)).doesNotContain("\\n");
    }

    @Test
    void aStudentsPageBreaksNoResultOnAPhone(@TempDir Path folder) throws IOException {
        FeedbackDirectory.open(folder, List.of())
                .write(new SampleClass()
                        .withSuite("sort", List.of(SampleRows.input("secret/" + "a_long_name".repeat(8), 4, "1 2\n")))
                        .with("cy", "A")
                        .build());
        browser.open(Files.readString(folder.resolve("cy.html")));
        browser.phone();

        assertThat(browser.scrollsSideways()).isFalse();
        assertThat(browser.strings("""
                return [...document.querySelectorAll('th, td.passed')].map(cell => {
                  const range = document.createRange();
                  range.selectNodeContents(cell);
                  return range.getClientRects().length;
                });""")).containsOnly("1");
    }
}
